"""Solutions: all of them, or just one."""

import os
from collections.abc import Iterator
from contextlib import closing
from typing import TYPE_CHECKING, Any, NamedTuple

from . import _native
from ._options import Method, Progress, duration, job, thread_count, whole, whole_or_none
from ._placement import Placement
from ._puzzle import Puzzle, native

if TYPE_CHECKING:
    import numpy
    from numpy.typing import NDArray


class Request(NamedTuple):
    puzzle: _native.Puzzle
    limit: int | None = None
    unique: bool = False
    method: str = "auto"


def solve_n_queens(n: int) -> list[list[str]]:
    """Every solution for `n` queens, as rows of `Q` and `.`, in ascending order.

    As in the classic exercise, n = 0 gives no boards. It raises `ValueError` if the boards could
    not fit in memory, which for most machines is from n = 17; `solutions` has no such limit.

    >>> solve_n_queens(4)
    [['.Q..', '...Q', 'Q...', '..Q.'], ['..Q.', 'Q...', '...Q', '.Q..']]
    """
    n = whole("n", n)
    if n == 0:
        return []
    # All boards share the n possible rows, so each costs only a list.
    _native.require_room_for_solutions(n, min(96 + 10 * n, 1 << 32))
    rows = Placement(range(n)).rows()
    batches = _batches(_native.Listing(Request(native(n)), thread_count(None)))
    return [[rows[column] for column in columns] for batch in batches for columns in batch]


def solutions(
    board: int | Puzzle,
    *,
    limit: int | None = None,
    unique: bool = False,
    method: Method = "auto",
    threads: int | None = None,
) -> Iterator[Placement]:
    """The solutions of `board` as tuples of columns, found only a little ahead of their use.

    On an empty board of n ≤ 32, and on a puzzle with at most 16 open rows, they come in ascending
    order. `unique` keeps the least of each class under rotation and reflection. `method` picks a
    textbook method instead of the fastest. The search ends when the iterator is dropped.

    >>> list(solutions(4))
    [(1, 3, 0, 2), (2, 0, 3, 1)]
    """
    request = Request(native(board), whole_or_none("limit", limit), bool(unique), method)
    batches = _batches(_native.Listing(request, thread_count(threads)))
    return (Placement(columns) for batch in batches for columns in batch)


def _batches(listing: _native.Listing) -> Iterator[list[list[int]]]:
    # A traceback may keep the listing alive, and its threads must not outlive an interruption.
    with closing(listing):
        while batch := listing.next_batch():
            yield batch


def solutions_array(
    board: int | Puzzle,
    *,
    limit: int | None = None,
    unique: bool = False,
    method: Method = "auto",
    threads: int | None = None,
    progress: Progress = False,
) -> "NDArray[numpy.signedinteger[Any]]":
    """What `solutions` yields, as a NumPy array with a row for each solution.

    No Python object is made for a board. The type is `int8` up to n = 64, and `int32` above.
    It raises `ValueError` if the array cannot fit in memory.

    >>> solutions_array(4)
    array([[1, 3, 0, 2],
           [2, 0, 3, 1]], dtype=int8)
    """
    try:
        import numpy
    except ModuleNotFoundError as error:
        raise ModuleNotFoundError("solutions_array needs NumPy: pip install numpy") from error
    request = Request(native(board), whole_or_none("limit", limit), bool(unique), method)
    with job(threads, progress) as options:
        return numpy.asarray(_native.Table(request, options))


def find(
    board: int | Puzzle,
    *,
    random: bool = False,
    seed: int | None = None,
    timeout: float | None = None,
    threads: int | None = None,
    progress: Progress = False,
) -> Placement | None:
    """One solution of `board`, or `None` once it is proved that there is none.

    `random` picks one at random, though not uniformly. A `seed` implies it, and gives the same
    solution on every machine, within one version. After `timeout` seconds of search it raises
    `TimeoutError`, and nothing is proved.

    >>> len(find(100_000))
    100000
    >>> find(3) is None
    True
    """
    if random and seed is None:
        seed = int.from_bytes(os.urandom(8), "little")
    seconds = None if timeout is None else duration("timeout", timeout)
    with job(threads, progress) as options:
        columns = _native.find(native(board), whole_or_none("seed", seed), seconds, options)
    return None if columns is None else Placement(columns)
