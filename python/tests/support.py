"""What the tests share."""

import json
import shlex
import subprocess
import sys
import threading
from contextlib import contextmanager
from pathlib import Path

ROOT = Path(__file__).parents[2]
COMMAND = str(Path(sys.executable).with_name("chipfire"))

# The seconds after which a wait is taken for a hang.
PATIENCE = 300


def run(line, stdin=None):
    return subprocess.run(
        [COMMAND, *shlex.split(line)], input=stdin, capture_output=True, text=True, timeout=PATIENCE
    )


@contextmanager
def started(*line):
    """A program to talk to. It is killed if it hangs, and at the end."""
    with subprocess.Popen(line, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as child:
        watchdog = threading.Timer(PATIENCE, child.kill)
        watchdog.start()
        try:
            yield child
        finally:
            watchdog.cancel()
            child.kill()


def ask(line, stdin=None):
    """The command line's answer, as JSON."""
    done = run(f"{line} --json", stdin)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def cases(name):
    return json.loads((ROOT / "tests/cases" / name).read_text())
