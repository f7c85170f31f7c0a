from typing import cast

from ._convert import Format, convert
from ._source import Columns

_LARGEST_DRAWN = 1000


class Placement(Columns):
    """A solution: a tuple of the column of each row's queen. It draws itself in Jupyter.

    Any format of `convert` serves as a format specification.

    >>> board = Placement([1, 3, 0, 2])
    >>> board
    (1, 3, 0, 2)
    >>> f"{board:fen}"
    '1Q2/3Q/Q3/2Q1'
    """

    __slots__ = ()

    def queens(self) -> list[tuple[int, int]]:
        """The row and column of each queen, from the top row down."""
        return list(enumerate(self))

    def rows(self) -> list[str]:
        """Each row as `Q` and `.`, from the top down."""
        return convert(self, "grid").splitlines()

    def __format__(self, format: str) -> str:
        return convert(self, cast(Format, format)).removesuffix("\n") if format else str(self)

    def _repr_svg_(self) -> str | None:
        return f"{self:svg}" if 0 < len(self) <= _LARGEST_DRAWN else None
