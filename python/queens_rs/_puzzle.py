import os
from collections.abc import Iterable
from typing import IO, Any, SupportsIndex

from . import _native
from ._options import whole
from ._source import encoded

Square = tuple[int, int]


class Puzzle:
    """A board to fill, perhaps with queens already placed and squares blocked.

    A square is a row and a column. One that is off the board raises `ValueError`. Queens that
    attack each other make a valid puzzle with no solution.

    >>> puzzle = Puzzle(8, queens=[(0, 3)]).block(1, 0)
    >>> puzzle.size, puzzle.queens, puzzle.is_blocked(1, 0)
    (8, [(0, 3)], True)
    """

    def __init__(
        self, size: int, queens: Iterable[Square] = (), blocked: Iterable[Square] = ()
    ) -> None:
        self._start(whole("size", size))
        for row, column in queens:
            self.place(row, column)
        for row, column in blocked:
            self.block(row, column)

    @classmethod
    def parse(cls, text: str | bytes) -> "Puzzle":
        """The puzzle in `text`: a grid, a JSON object, or any of CSPLib's three kinds.

        >>> Puzzle.parse(".Q.\\n...\\nx..") == Puzzle(3, queens=[(0, 1)], blocked=[(2, 0)])
        True
        """
        puzzle = cls.__new__(cls)
        puzzle._start(encoded(text))
        return puzzle

    @classmethod
    def read(cls, file: str | os.PathLike[str] | IO[str] | IO[bytes]) -> "Puzzle":
        """The puzzle in a file, given by its path or already open. See `parse` for the kinds."""
        if isinstance(file, str | os.PathLike):
            with open(file, "rb") as opened:
                return cls.read(opened)
        # The library refuses more than 1 GiB, so there is no need to read it all.
        chunks: list[bytes] = []
        while len(chunks) <= 1024 and (chunk := file.read(1 << 20)):
            chunks.append(encoded(chunk))
        return cls.parse(b"".join(chunks))

    def place(self, row: int, column: int) -> "Puzzle":
        """Puts a queen on a square, and returns this puzzle."""
        return self._change("place", whole("row", row), whole("column", column))

    def block(self, row: int, column: int) -> "Puzzle":
        """Forbids a queen on a square, and returns this puzzle."""
        return self._change("block", whole("row", row), whole("column", column))

    def keep_diagonals(self, count: int) -> "Puzzle":
        """Keeps the first `count` diagonals of an excluded-diagonals file; returns this puzzle."""
        return self._change("keep_diagonals", whole("count", count))

    @property
    def size(self) -> int:
        """The board's side, n."""
        return self._native.size()

    @property
    def queens(self) -> list[Square]:
        """The placed queens, from the top row down."""
        return self._native.queens()

    def is_blocked(self, row: int, column: int) -> bool:
        """Whether a square is blocked, or on an excluded diagonal."""
        return self._native.is_blocked(whole("row", row), whole("column", column))

    def obstacle(self) -> str | None:
        """A reason, seen without a search, why there is no solution. `None` proves nothing.

        >>> Puzzle(8, queens=[(0, 0), (5, 5)]).obstacle()
        'the queens on 0,0 and 5,5 attack each other'
        """
        return self._native.obstacle()

    def __eq__(self, other: object) -> bool:
        return self._native == other._native if isinstance(other, Puzzle) else NotImplemented

    def __repr__(self) -> str:
        return f"<Puzzle of size {self.size} with {len(self.queens)} placed>"

    # Pickle and copy rebuild a puzzle from its origin and the changes since.

    def __getstate__(self) -> tuple[int | bytes, list[tuple[Any, ...]]]:
        return self._origin, self._changes

    def __setstate__(self, state: tuple[int | bytes, list[tuple[Any, ...]]]) -> None:
        origin, changes = state
        self._start(origin)
        for change in changes:
            self._change(*change)

    def _start(self, origin: int | bytes) -> None:
        if isinstance(origin, int):
            self._native = _native.Puzzle(origin)
        else:
            self._native = _native.Puzzle.read(origin)
        self._origin = origin
        self._changes: list[tuple[Any, ...]] = []

    def _change(self, method: str, *numbers: int) -> "Puzzle":
        getattr(self._native, method)(*numbers)
        self._changes.append((method, *numbers))
        return self


def native(board: SupportsIndex | Puzzle) -> _native.Puzzle:
    if isinstance(board, Puzzle):
        return board._native
    if not isinstance(board, SupportsIndex):
        raise TypeError(f"the board must be an integer or a Puzzle, not {type(board).__name__}")
    return _native.Puzzle(whole("n", board))
