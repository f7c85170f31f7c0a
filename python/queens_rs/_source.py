"""Boards as Python holds them, made into text for the library's reader."""

import io
import itertools
import json
import os
import re
from collections.abc import Iterable, Mapping
from typing import IO, Any, Literal, NamedTuple

from ._options import whole_or_none

Boards = str | bytes | os.PathLike[str] | IO[str] | IO[bytes] | Iterable[Any]
InputFormat = Literal["grid", "columns", "digits", "pairs", "algebraic", "fen"]

# A string with a line end, or with several numbers, is printed output and not a row.
_PRINTED = re.compile(r"\n|\d\W+\w")
# The JSON encoder holds the GIL, and hears no Ctrl-C, until it is done.
_LONGEST_AT_ONCE = 100_000


class Columns(tuple[int, ...]):
    """A board that is known to be columns, counted from 0."""

    __slots__ = ()


class Source(NamedTuple):
    input: bytes | os.PathLike[str]
    size: int | None
    format: str | None
    one_based: bool | None
    queen: str | None


def source(
    boards: Boards, size: int | None, format: str | None, base: int | None, queen: str | None
) -> Source:
    if base not in (None, 0, 1):
        raise ValueError(f"input_base must be 0 or 1, not {base!r}")
    if queen is not None and len(queen) != 1:
        raise ValueError(f"input_queen must be one character, not {queen!r}")
    text: bytes | os.PathLike[str]
    if isinstance(boards, os.PathLike):
        text = boards
    elif isinstance(boards, str | bytes | bytearray):
        text = encoded(boards)
    elif hasattr(boards, "read"):
        text = encoded(boards.read())
    else:
        text, are_columns = _written(boards)
        if are_columns:
            format, base = format or "columns", base or 0
    one_based = None if base is None else base == 1
    return Source(text, whole_or_none("size", size), format, one_based, queen)


def encoded(text: str | bytes | bytearray) -> bytes:
    if isinstance(text, str):
        return text.encode(errors="surrogateescape")
    if isinstance(text, bytes | bytearray):
        return bytes(text)
    raise TypeError(f"expected text, not {type(text).__name__}")


def _written(boards: object) -> tuple[bytes, bool]:
    """JSON with an item on each line, and whether every item is known to be columns."""
    if isinstance(boards, Columns | Mapping):
        boards = [boards]
    if not isinstance(boards, Iterable):
        raise TypeError(f"expected boards, text or a path, not {type(boards).__name__}")
    items = iter(boards)
    head = list(itertools.islice(items, 1))
    items = itertools.chain(head, items)
    if head and isinstance(head[0], str) and _PRINTED.search(head[0]):
        return b"".join(encoded(line).removesuffix(b"\n") + b"\n" for line in items), False
    text, before, are_columns = io.BytesIO(), "", bool(head)
    text.write(b"[")
    # Each item is written as it comes, since a generator may yield one list over and over.
    for item in items:
        are_columns &= isinstance(item, Columns)
        text.write(encoded(before + _json(item)))
        before = ",\n"
    text.write(b"]")
    return text.getvalue(), are_columns


def _json(item: object) -> str:
    if type(item) is int:
        return str(item)
    if isinstance(item, list | tuple) and len(item) > _LONGEST_AT_ONCE:
        starts = range(0, len(item), _LONGEST_AT_ONCE)
        return f"[{','.join(_json(item[at : at + _LONGEST_AT_ONCE])[1:-1] for at in starts)}]"
    return _ENCODER.encode(list(item.items()) if isinstance(item, Mapping) else item)


def _plain(value: Any) -> object:
    """What stands in JSON for NumPy's arrays and numbers, and for sets, ranges and the like."""
    if hasattr(value, "tolist"):
        return value.tolist()
    if isinstance(value, bytes):
        return value.decode(errors="surrogateescape")
    if isinstance(value, Iterable):
        return list(value)
    raise TypeError(f"a board cannot hold {type(value).__name__}")


_ENCODER = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), default=_plain)
