"""The published counts (OEIS A000170) that the benchmarks check their answers against."""

from pathlib import Path

_LINES = (Path(__file__).parent.parent / "tests" / "published.txt").read_text().splitlines()
_ROWS = [[int(word) for word in line.split()] for line in _LINES if not line.startswith("#")]

TOTAL = {row[0]: row[1] for row in _ROWS}
UNIQUE = {row[0]: row[2] for row in _ROWS}
