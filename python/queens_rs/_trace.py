"""The textbook search, as events."""

from typing import Any, Literal, NamedTuple

from . import _native
from ._options import Method, whole
from ._puzzle import Square


class TraceEvent(NamedTuple):
    """One thing that backtracking does. Each `try` is followed by a `reject` or a `place`."""

    kind: Literal["try", "reject", "place", "take_back", "solution"]
    square: Square | None
    """The square concerned. A solution has none."""
    by: Square | None
    """The nearest queen that attacks a rejected square."""


class Trace:
    """Backtracking on an empty board of n ≤ 32: an iterator of events that can also step back.

    Its properties describe the search just after the latest event. Every method gives the same
    events; they differ in their `state`.

    >>> trace = Trace(8)
    >>> next(event for event in trace if event.kind == "reject")
    TraceEvent(kind='reject', square=(1, 0), by=(0, 0))
    >>> trace.tried, trace.queens
    (2, [(0, 0)])
    """

    def __init__(self, n: int, method: Method = "marks") -> None:
        self._native = _native.Trace(whole("n", n), method)

    def __iter__(self) -> "Trace":
        return self

    def __next__(self) -> TraceEvent:
        event = self._native.step()
        if event is None:
            raise StopIteration
        return TraceEvent(*event)

    def step_back(self) -> TraceEvent | None:
        """Undoes the latest event and returns it, or returns `None` at the start."""
        event = self._native.step_back()
        return None if event is None else TraceEvent(*event)

    @property
    def queens(self) -> list[Square]:
        """The queens on the board, from the top row down."""
        return self._native.queens()

    @property
    def state(self) -> dict[str, Any]:
        """What the method remembers of those queens, under the names in `queens trace --json`."""
        return self._native.state()

    @property
    def tried(self) -> int:
        """How many squares have been tried."""
        return self._native.counts()[0]

    @property
    def rejected(self) -> int:
        """How many of them were rejected."""
        return self._native.counts()[1]

    @property
    def placed(self) -> int:
        """How many times a queen has been placed."""
        return self._native.counts()[2]

    @property
    def taken_back(self) -> int:
        """How many times a queen has been taken back."""
        return self._native.counts()[3]

    @property
    def solutions(self) -> int:
        """How many solutions have been found."""
        return self._native.counts()[4]
