from typing import Literal

from . import _native
from ._source import Boards, InputFormat, source

Format = Literal["grid", "json", "columns", "csv", "algebraic", "fen", "pretty", "svg"]


def convert(
    boards: Boards,
    format: Format = "grid",
    *,
    one_based: bool = False,
    size: int | None = None,
    input_format: InputFormat | None = None,
    input_base: Literal[0, 1] | None = None,
    input_queen: str | None = None,
) -> str:
    """`boards`, right or wrong, as the text that the `queens` command prints in `format`.

    `one_based` numbers rows and columns from 1. See `check` for `boards` and the other options.

    >>> convert([[1, 3, 0, 2], [2, 0, 3, 1]], "algebraic")
    'b4 d3 a2 c1\\nc4 a3 d2 b1\\n'
    """
    text = source(boards, size, input_format, input_base, input_queen)
    return _native.convert(text, format, bool(one_based)).decode()
