"""The `choque` program: `check`, `render` and `hitbox`."""

import signal
import sys

from ._choque import _run_program


def main() -> int:
    """Runs the command line, and returns the exit status."""
    # Python's own handler would not hear Ctrl-C until the program had finished.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _run_program(["choque", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
