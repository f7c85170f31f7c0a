"""How many solutions there are."""

from dataclasses import dataclass

from . import _native
from ._options import Method, Progress, duration, job, whole, whole_or_none
from ._puzzle import Puzzle, native


@dataclass(frozen=True)
class Classes:
    """How the solutions of an empty board fall into classes under rotation and reflection."""

    total: int
    """The number of solutions."""
    unique: int
    """The number of classes."""
    of_size: dict[int, int]
    """How many classes have 1, 2, 4 and 8 members."""


@dataclass(frozen=True)
class Estimate:
    """Unbiased estimates, each with one standard error."""

    total: float
    """The number of solutions."""
    total_error: float
    core_seconds: float
    """The time to count them on this machine, summed over all threads."""
    core_seconds_error: float


def total_n_queens(n: int) -> int:
    """How many solutions there are for `n` queens, up to n = 32.

    As in the classic exercise, n = 0 gives 0; `count` counts its one empty solution.

    >>> total_n_queens(8)
    92
    """
    return count(n) if whole("n", n) else 0


def count(
    board: int | Puzzle,
    *,
    unique: bool = False,
    method: Method = "auto",
    memory: int | None = None,
    threads: int | None = None,
    progress: Progress = False,
) -> int:
    """How many solutions `board` has, exactly.

    `unique` counts those that differ only by rotation or reflection as one. `method` picks a
    textbook method instead of the fastest. `memory` is a cap in bytes. For a count that can be
    stopped and resumed, see `queens_rs.ledger.checkpoint`.

    >>> count(8), count(8, unique=True), count(Puzzle(8, queens=[(0, 3)]))
    (92, 12, 18)
    """
    if unique:
        return classes(
            board, method=method, memory=memory, threads=threads, progress=progress
        ).unique
    with job(threads, progress) as options:
        return _native.count(native(board), method, whole_or_none("memory", memory), options)


def classes(
    board: int | Puzzle,
    *,
    method: Method = "auto",
    memory: int | None = None,
    threads: int | None = None,
    progress: Progress = False,
) -> Classes:
    """The count of an empty board, and its symmetry classes. The options are those of `count`.

    >>> classes(8)
    Classes(total=92, unique=12, of_size={1: 0, 2: 0, 4: 1, 8: 11})
    """
    with job(threads, progress) as options:
        cap = whole_or_none("memory", memory)
        return Classes(**_native.classes(native(board), method, cap, options))


def estimate(
    n: int,
    *,
    seconds: float = 5.0,
    seed: int | None = None,
    threads: int | None = None,
    progress: Progress = False,
) -> Estimate:
    """Estimates the count for `n` queens, up to 32, and the time to count it here.

    It samples for about `seconds`. A `seed` draws the same samples on every run, though the clock
    decides how many.
    """
    n, seconds, seed = whole("n", n), duration("seconds", seconds), whole_or_none("seed", seed)
    with job(threads, progress) as options:
        return Estimate(**_native.estimate(n, seconds, seed, options))
