"""What checkpoints cost, how evenly shards share a count, and how long an audit takes."""

import argparse
import os
import signal
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from harness import Run, in_turn, print_header, print_row, require, run
from published import TOTAL

TURN = 0.05


def counted(queens: Path, n: int, *options: str | Path) -> Run:
    found = run([queens, "count", n, "--quiet", *options])
    require(found.output == f"{TOTAL[n]}\n", f"count {n} gave {found.output!r}")
    return found


def audited(queens: Path, files: Path, *options: str) -> Run:
    found = run([queens, "audit", files, "--quiet", *options])
    require(found.status == 0, found.output)
    return found


def overhead(args: argparse.Namespace, folder: Path) -> None:
    """A count with a checkpoint against one without, and an audit of all its records."""
    file = folder / "count.ckpt"

    def saved() -> Run:
        file.unlink(missing_ok=True)
        return counted(args.queens, args.n, "--checkpoint", file)

    contenders: dict[str, Callable[[], Run]] = {
        "plain": lambda: counted(args.queens, args.n),
        "--checkpoint": saved,
    }
    runs = in_turn(contenders, args.rounds)
    runs["finished file"] = counted(args.queens, args.n, "--checkpoint", file)
    if args.audit:
        runs["audit --all"] = audited(args.queens, file, "--all")
    print_header(f"n = {args.n}", "seconds", "÷ plain", "CPU seconds", "÷ plain")
    plain = runs["plain"]
    for name, found in runs.items():
        wall, cpu = found.seconds, found.cpu_seconds
        print_row(
            name,
            f"{wall:.3f}",
            f"{wall / plain.seconds:.3f}",
            f"{cpu:.3f}",
            f"{cpu / plain.cpu_seconds:.3f}",
        )


def take_turns(commands: list[list[str]]) -> list[float]:
    """The CPU seconds of commands that run one at a time, in short turns.

    A shared machine's speed drifts by more than shards differ. This way it drifts for all alike.
    """
    processes: list[subprocess.Popen[bytes]] = []
    seconds: dict[int, float] = {}
    try:
        for command in commands:
            processes.append(subprocess.Popen(command))
            os.kill(processes[-1].pid, signal.SIGSTOP)
        while waiting := [process for process in processes if process.returncode is None]:
            for process in waiting:
                os.kill(process.pid, signal.SIGCONT)
                time.sleep(TURN)
                os.kill(process.pid, signal.SIGSTOP)
                _, status, usage = os.wait4(process.pid, os.WUNTRACED)
                if not os.WIFSTOPPED(status):
                    process.returncode = os.waitstatus_to_exitcode(status)
                    require(process.returncode == 0, f"{process.args!r} failed")
                    seconds[process.pid] = usage.ru_utime + usage.ru_stime
    finally:
        for process in processes:
            process.kill()
    return [seconds[process.pid] for process in processes]


def balance(args: argparse.Namespace, folder: Path) -> None:
    """The CPU time of each shard against their mean."""
    count = [str(args.queens), "count", str(args.n), "--quiet", "--threads=1"]
    seconds = take_turns(
        [
            [*count, f"--shard={index}/{args.shards}", f"--checkpoint={folder}/{index}.ckpt"]
            for index in range(0, args.shards, args.every)
        ]
    )
    if args.every == 1:
        total = run([args.queens, "merge", folder]).output
        require(total == f"{TOTAL[args.n]}\n", f"merge gave {total!r}")
    else:
        audited(args.queens, folder, "--samples", "10")
    mean = statistics.mean(seconds)
    print_header(
        "n", "shards timed", "mean CPU seconds", "deviation", "least ÷ mean", "most ÷ mean"
    )
    print_row(
        args.n,
        f"{len(seconds)} of {args.shards}",
        f"{mean:.2f}",
        f"{statistics.pstdev(seconds) / mean:.1%}",
        f"{min(seconds) / mean:.3f}",
        f"{max(seconds) / mean:.3f}",
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("queens", type=Path, help="the built command")
    jobs = parser.add_subparsers(required=True)

    job = jobs.add_parser("overhead", help=overhead.__doc__)
    job.add_argument("-n", type=int, default=20)
    job.add_argument("--rounds", type=int, default=5)
    job.add_argument("--audit", action="store_true", help="also time an audit of every record")
    job.set_defaults(job=overhead)

    job = jobs.add_parser("balance", help=balance.__doc__)
    job.add_argument("-n", type=int, default=22)
    job.add_argument("--shards", type=int, default=100)
    job.add_argument("--every", type=int, default=1, help="time only one shard in so many")
    job.set_defaults(job=balance)

    args = parser.parse_args()
    with tempfile.TemporaryDirectory(dir=".") as folder:
        args.job(args, Path(folder))


if __name__ == "__main__":
    main()
