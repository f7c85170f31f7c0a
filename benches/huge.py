"""Times `queens find` on huge boards: random ones, beside NQ.c, and a half-filled one.

NQ.c is github.com/FrozenVoid/NQ.c, built as its README says. It is timed without printing its
board, and `queens` with. The seeded boards are then printed again and checked here.
"""

import argparse
import json
import random
import subprocess
import tempfile
from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path

from harness import Command, in_turn, print_header, print_row, require, run


def is_solution(n: int, columns: Iterable[int]) -> bool:
    taken, sums, differences = bytearray(n), bytearray(2 * n), bytearray(2 * n)
    row = -1
    for row, column in enumerate(columns):
        taken[column] = sums[row + column] = differences[row - column + n] = 1
    return row + 1 == taken.count(1) == sums.count(1) == differences.count(1) == n


def printed_columns(command: Command) -> Iterator[int]:
    with subprocess.Popen([str(word) for word in command], stdout=subprocess.PIPE) as process:
        assert process.stdout
        unfinished = b""
        while piece := process.stdout.read(1 << 20):
            whole, _, unfinished = (unfinished + piece).rpartition(b" ")
            yield from map(int, whole.split())
        yield int(unfinished)


def find_random(queens: Path, n: int) -> Command:
    return [queens, "find", n, "--random", "--seed", 1, "--threads", 1, "--quiet"]


def random_boards(queens: Path, nq: Path | None, sizes: list[int], rounds: int) -> None:
    first = f"n = {sizes[0]:,}"
    contenders = {
        f"n = {n:,}": partial(run, find_random(queens, n), keep_output=False) for n in sizes
    }
    if nq:
        contenders[f"NQ.c, {first}"] = partial(run, [nq, sizes[0]])
    runs = in_turn(contenders, rounds)
    print_header("random board", "time", f"÷ queens at {first}", "bytes a row")
    for n, (name, found) in zip([*sizes, sizes[0]], runs.items(), strict=False):
        require(found.status == 0, f"status {found.status} for {name}")
        ratio, per_row = found.seconds / runs[first].seconds, found.peak_mib * 2**20 / n
        print_row(name, f"{found.seconds:.2f} s", f"{ratio:.1f}×", f"{per_row:.1f}")
    for n in sizes:
        require(is_solution(n, printed_columns(find_random(queens, n))), f"the board of n = {n}")


def half_given(queens: Path, n: int) -> None:
    solution = list(printed_columns(find_random(queens, n)))
    given = [(row, solution[row]) for row in random.Random(1).sample(range(n), n // 2)]
    with tempfile.TemporaryDirectory() as scratch:
        path = Path(scratch) / "half.json"
        path.write_text(json.dumps({"n": n, "queens": given}))
        found = run([queens, "find", path, "--threads", 1, "--quiet"])
    columns = [int(word) for word in found.output.split()]
    right = is_solution(n, columns) and all(columns[row] == column for row, column in given)
    require(right, "the half-filled board")
    print_header("half the queens of a random solution given", "time")
    print_row(f"n = {n:,}", f"{found.seconds:.2f} s")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("queens", type=Path, help="the built program")
    parser.add_argument("--nq", type=Path, help="the built NQ.c")
    parser.add_argument("--sizes", type=int, nargs="+", default=[10**7, 10**8])
    parser.add_argument("--rounds", type=int, default=3)
    args = parser.parse_args()
    random_boards(args.queens, args.nq, args.sizes, args.rounds)
    half_given(args.queens, 10**6)


if __name__ == "__main__":
    main()
