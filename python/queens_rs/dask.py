"""Counting on a Dask cluster. The workers need this package, at the client's version."""

from __future__ import annotations

import os
from collections.abc import Generator
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING

from . import ledger
from ._options import Progress, listener, whole, whole_or_none
from .ledger import Shard

if TYPE_CHECKING:
    from distributed import Client

__all__ = ["count"]

_ENOUGH_FOR_ANY_SIZE = 256 << 20


def count(
    n: int,
    client: Client,
    *,
    folder: str | os.PathLike[str] | None = None,
    shards: int | None = None,
    memory: int | None = None,
    progress: Progress = False,
) -> int:
    """How many solutions there are for `n` queens, counted on the cluster of `client`.

    Each shard is a task for one worker thread, and Dask runs a lost one again.

    - `folder`, on the client's machine, keeps each finished shard as a checkpoint file. The same
      call resumes from it, and `queens merge` and `queens audit` read it.
    - `shards` is how many tasks to make. The default is the folder's own number, or else one
      that suits n and the cluster.
    - `memory` caps each task, in bytes. The default is half of a thread's share of its worker.
    - `progress` is `True` for a percentage on standard error, or a function that is called with
      the fraction done as each shard ends.
    """
    n, memory = whole("n", n), whole_or_none("memory", memory)
    _require_client(client)
    wanted = whole_or_none("shards", shards, least=1)
    split = ledger.shards(n, wanted or _suitable_count(n, client))
    store = _Memory() if folder is None else _Folder(Path(folder))
    with listener(progress) as listen:
        tell = listen or (lambda done: None)
        left = store.left(split, may_adopt=wanted is None)
        total = left[0].count if left else 1
        tell(1 - len(left) / total)
        with closing(_run(client, {shard: store.read(shard) for shard in left}, memory)) as results:
            for done, (shard, file) in enumerate(results, start=total - len(left) + 1):
                store.write(shard, file)
                tell(done / total)
    return store.total()


def _require_client(client: object) -> None:
    try:
        from distributed import Client
    except ModuleNotFoundError as error:
        raise ModuleNotFoundError("this needs Dask: pip install 'dask[distributed]'") from error
    if not isinstance(client, Client):
        raise TypeError(f"client must be a distributed.Client, not {type(client).__name__}")
    if client.asynchronous:
        raise ValueError("the client must not be asynchronous")


def _suitable_count(n: int, client: Client) -> int:
    """Enough for every thread to have several, and for a lost one to cost about a minute.

    The work grows about sevenfold with n, but a scheduler slows with very many tasks.
    """
    threads = sum(client.nthreads().values())
    return int(min(max(8 * threads, 16, 7 ** (min(n, 32) - 20)), 100_000))


def _run(
    client: Client, saved: dict[Shard, bytes], memory: int | None
) -> Generator[tuple[Shard, bytes], None, None]:
    """Each shard and its finished file, as they come. Closing it cancels the rest."""
    from distributed import as_completed

    futures = client.map(_count_shard, list(saved), list(saved.values()), memory=memory, pure=False)
    pending = dict(zip(futures, saved, strict=True))
    try:
        for future in as_completed(futures):
            yield pending[future], future.result()
            del pending[future]
            future.release()
    finally:
        for future in pending:
            future.release()


def _count_shard(shard: Shard, saved: bytes, memory: int | None) -> bytes:
    """The task that runs on a worker."""
    from distributed import get_worker

    worker = get_worker()
    key, limit = worker.get_current_task(), worker.memory_manager.memory_limit

    # Dask cannot stop a running task; it only marks one that nobody wants any more.
    def stop_if_unwanted(_: float) -> None:
        task = worker.state.tasks.get(key)
        if task is not None and task.state == "cancelled":
            raise InterruptedError(f"shard {shard} is no longer wanted")

    if memory is None and limit:
        memory = max(limit // (2 * worker.state.nthreads), _ENOUGH_FOR_ANY_SIZE)
    return ledger.checkpoint_in_memory(
        shard, saved, memory=memory, threads=1, progress=stop_if_unwanted
    )


class _Memory:
    """Results that last only as long as the call."""

    def __init__(self) -> None:
        self._files: list[bytes] = []

    def left(self, split: list[Shard], may_adopt: bool) -> list[Shard]:
        return split

    def read(self, shard: Shard) -> bytes:
        return b""

    def write(self, shard: Shard, file: bytes) -> None:
        self._files.append(file)

    def total(self) -> int:
        return ledger.merge(*self._files).total()


class _Folder:
    """Results as checkpoint files, under the names that the Slurm script gives them."""

    def __init__(self, path: Path) -> None:
        path.mkdir(parents=True, exist_ok=True)
        self._path = path

    def left(self, split: list[Shard], may_adopt: bool) -> list[Shard]:
        """What remains of `split`; or, if it may be adopted, of the split that the files have."""
        merged, n = ledger.merge(self._path), split[0].size
        if merged.size is None:
            return split
        if merged.size != n:
            raise ValueError(f"{self._path} holds a count for n = {merged.size}, not n = {n}")
        if not merged.rerun:
            return []
        theirs = merged.rerun[0].count
        return merged.rerun if theirs == len(split) or may_adopt and theirs > 1 else split

    def read(self, shard: Shard) -> bytes:
        path = self._path_of(shard)
        if not path.exists():
            return b""
        file = path.read_bytes()
        if file and ledger.merge(path).size is None:
            raise ValueError(f"{path}: its header is damaged; move it away to start again")
        return file

    def write(self, shard: Shard, file: bytes) -> None:
        """Puts the whole file in place, or leaves what was there."""
        draft = self._path / f".{os.urandom(8).hex()}.tmp"
        try:
            with draft.open("xb") as out:
                out.write(file)
                out.flush()
                os.fsync(out.fileno())
            draft.replace(self._path_of(shard))
        finally:
            draft.unlink(missing_ok=True)

    def total(self) -> int:
        return ledger.merge(self._path).total()

    def _path_of(self, shard: Shard) -> Path:
        return self._path / f"{shard.size}-{shard.index}-of-{shard.count}.ckpt"
