"""What the tests share."""

import json
import shlex
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]
COMMAND = str(Path(sys.executable).with_name("chipfire"))


def run(line, stdin=None):
    return subprocess.run(
        [COMMAND, *shlex.split(line)], input=stdin, capture_output=True, text=True, timeout=120
    )


def ask(line, stdin=None):
    """The command line's answer, as JSON."""
    done = run(f"{line} --json", stdin)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def cases(name):
    return json.loads((ROOT / "tests/cases" / name).read_text())
