"""What the benchmarks share: timed runs, taken in turn so that noise falls on all alike."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

Key = TypeVar("Key")
Command = Sequence[str | Path | int]


@dataclass(frozen=True)
class Run:
    seconds: float
    cpu_seconds: float
    peak_mib: float
    status: int
    output: str


def run(command: Command, *, keep_output: bool = True) -> Run:
    """Runs a command once. Without `keep_output`, its output goes to the null device."""
    with tempfile.TemporaryFile() as output:
        started = time.perf_counter()
        sink = output if keep_output else subprocess.DEVNULL
        process = subprocess.Popen([str(word) for word in command], stdout=sink)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - started
        process.returncode = os.waitstatus_to_exitcode(status)
        output.seek(0)
        text = output.read().decode()
    peak_mib = usage.ru_maxrss / (1 << (20 if sys.platform == "darwin" else 10))
    return Run(seconds, usage.ru_utime + usage.ru_stime, peak_mib, process.returncode, text)


def in_turn(contenders: Mapping[Key, Callable[[], Run]], rounds: int) -> dict[Key, Run]:
    """Runs each contender once a round, and gives each one's run of median time."""
    runs: dict[Key, list[Run]] = {name: [] for name in contenders}
    for _ in range(rounds):
        for name, contender in contenders.items():
            runs[name].append(contender())
    return {name: _median(found) for name, found in runs.items()}


def _median(runs: list[Run]) -> Run:
    seconds = statistics.median_low(found.seconds for found in runs)
    return next(found for found in runs if found.seconds == seconds)


def require(holds: bool, complaint: str) -> None:
    """A time for a wrong answer is worth nothing, so stop."""
    if not holds:
        sys.exit(f"wrong answer: {complaint}")


def print_row(*cells: object) -> None:
    """Prints one row of a Markdown table."""
    print("| " + " | ".join(str(cell) for cell in cells) + " |", flush=True)


def print_header(*titles: str) -> None:
    print()
    print_row(*titles)
    print("|" + "---|" * len(titles))
