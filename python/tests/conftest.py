import signal
import subprocess
import sysconfig
from pathlib import Path

import pytest


@pytest.fixture(scope="session", autouse=True)
def interruptible():
    """A shell's background jobs start with Ctrl-C ignored, and so would their children."""
    signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(scope="session")
def program():
    """The command that the wheel installed."""
    return str(Path(sysconfig.get_path("scripts"), "queens"))


@pytest.fixture
def queens(program):
    """Runs the command to its end."""

    def run(*args, stdin=""):
        words = [program, *map(str, args)]
        return subprocess.run(
            words, input=stdin, capture_output=True, text=True, timeout=60, check=False
        )

    return run
