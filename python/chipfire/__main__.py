"""The `chipfire` command."""

import signal
import sys

from . import _core


def main() -> int:
    """Runs the command line, and returns its exit code."""
    # Python would only note Ctrl-C, and act on it once the program had returned.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _core.main(["chipfire", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
