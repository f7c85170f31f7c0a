"""The `queens` command, in a process set up as a native program's is."""

import os
import signal
import sys

from . import _native


def main() -> None:
    # Python's handler only sets a flag, which nothing would read until the command was over.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    # SIGPIPE is ignored already, as in any Rust program: a closed pipe is an error to write to.

    # Fill any closed standard stream, or the next file opened would receive its output.
    while (descriptor := os.open(os.devnull, os.O_RDWR)) <= 2:
        pass
    os.close(descriptor)

    sys.exit(_native.command(sys.argv))


if __name__ == "__main__":
    main()
