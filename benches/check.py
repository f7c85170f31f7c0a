"""Times `queens check`: against a plain bitmask backtracker in C that writes the boards, and on
one huge board at growing sizes. The boards go to scratch files, up to 630 MB at a time."""

import argparse
import json
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

from harness import Command, Run, in_turn, print_header, print_row, require, run
from published import TOTAL


def save(command: Command, path: Path) -> None:
    with path.open("wb") as file:
        subprocess.run([str(word) for word in command], stdout=file, check=True)


def save_shuffled(queens: Path, n: int, path: Path) -> None:
    """Grids in random order. Another process shuffles, as a child's peak memory starts at ours."""
    shuffle = (
        "import random, sys; a = list(sys.stdin); random.Random(1).shuffle(a); print(*a, sep='')"
    )
    save([queens, "solve", n, "--format", "columns"], path)
    with path.open() as lines, tempfile.NamedTemporaryFile() as shuffled:
        subprocess.run([sys.executable, "-c", shuffle], stdin=lines, stdout=shuffled, check=True)
        save([queens, "convert", shuffled.name, "--quiet"], path)


def check(queens: Path, path: Path, options: Command, expected: dict[str, object]) -> Run:
    found = run([queens, "check", path, "--json", "--quiet", *options])
    report = json.loads(found.output)
    require(expected.items() <= report.items(), f"expected {expected}, got {found.output[:200]}")
    require(found.status == (0 if report["ok"] else 1), f"status {found.status}")
    return found


def all_solutions(args: argparse.Namespace, path: Path) -> None:
    n = args.n
    expected = {"ok": True, "n": n, "boards": TOTAL[n], "missing": "0"}
    produce = [args.baseline, "solve", n]
    print_header(f"check --all, n = {n}", "seconds", "C writes grids in", "ratio", "peak MiB")
    for name in args.formats:
        if name == "shuffled":
            save_shuffled(args.queens, n, path)
        else:
            save(produce if name == "grid" else [args.queens, "solve", n, "--format", name], path)
        runs = in_turn(
            {
                "c": partial(run, produce, keep_output=False),
                "check": partial(check, args.queens, path, ["--all"], expected),
            },
            args.rounds,
        )
        ours, theirs = runs["check"], runs["c"]
        require(theirs.status == 0, f"the backtracker ended with status {theirs.status}")
        times = (ours.seconds, theirs.seconds, ours.seconds / theirs.seconds)
        print_row(name, *(f"{figure:.2f}" for figure in times), f"{ours.peak_mib:.0f}")


def one_board(args: argparse.Namespace, path: Path) -> None:
    print_header("one board as columns, n", "seconds", "ns for each queen", "peak MiB")
    for n in args.sizes:
        save([args.queens, "find", n, "--random", "--seed", 1, "--format", "columns"], path)
        expected = {"ok": True, "n": n, "boards": 1}
        contender = partial(check, args.queens, path, [], expected)
        found = in_turn({n: contender}, args.rounds)[n]
        each = f"{1e9 * found.seconds / n:.0f}"
        print_row(f"{n:,}", f"{found.seconds:.2f}", each, f"{found.peak_mib:.0f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("queens", type=Path, help="the release build")
    parser.add_argument("baseline", type=Path, help="a program whose `solve N` prints all grids")
    parser.add_argument("--n", type=int, choices=TOTAL, default=15)
    parser.add_argument("--formats", nargs="*", default=["grid", "shuffled", "json", "columns"])
    parser.add_argument("--sizes", nargs="*", type=int, default=[10**5, 10**6, 10**7])
    parser.add_argument("--rounds", type=int, default=3)
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        all_solutions(args, Path(folder, "boards"))
        one_board(args, Path(folder, "boards"))


if __name__ == "__main__":
    main()
