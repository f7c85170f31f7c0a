"""The wheel's `queens` command runs inside Python, but must behave as the native one does."""

import importlib.metadata
import os
import signal
import subprocess
import sys
import time
from subprocess import PIPE

import pytest
import queens_rs


def start(*words):
    return subprocess.Popen(words, stdout=PIPE, stderr=PIPE)


def test_output_and_exit_status(queens):
    assert queens("solve", 4, "--format", "csv").stdout == "1,3,0,2\n2,0,3,1\n"
    assert [queens(*args).returncode for args in (["count", 3], ["find", 3], ["find"])] == [0, 1, 2]
    assert subprocess.check_output([sys.executable, "-m", "queens_rs", "count", "8"]) == b"92\n"


def test_the_crate_and_the_package_have_one_version(queens):
    version = queens("--version").stdout.split()[1]
    assert version == queens_rs.__version__ == importlib.metadata.version("queens-rs")


def test_a_closed_pipe_ends_it_quietly(program):
    with start(program, "solve", "24", "--quiet") as process:
        process.stdout.readline()
        process.stdout.close()
        assert (process.wait(30), process.stderr.read()) == (0, b"")


def test_ctrl_c_kills_it_without_a_traceback(program):
    with start(program, "solve", "24", "--quiet") as process:
        process.stdout.readline()
        process.send_signal(signal.SIGINT)
        assert (process.wait(30), process.stderr.read()) == (-signal.SIGINT, b"")


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_saves_the_checkpoint(program, tmp_path, number):
    path = tmp_path / "24.ckpt"
    with start(program, "count", "24", "--checkpoint", path) as process:
        while process.poll() is None and not (path.exists() and path.stat().st_size):
            time.sleep(0.01)
        process.send_signal(number)
        assert process.wait(30) == 128 + number
        assert b"the same command resumes" in process.stderr.read()


def test_a_file_name_need_not_be_utf8(program, tmp_path):
    path = os.fsencode(tmp_path) + b"/caf\xe9"
    subprocess.run([program, "count", "8", "-o", path], check=True)
    with open(path) as file:
        assert file.read() == "92\n"
