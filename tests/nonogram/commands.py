"""Running `nonogram-fast`, and seeing what it has done to a folder."""

import subprocess
import sys
from pathlib import Path

from tests.support import environment


def folder():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


def started(*arguments, **options):
    """The command in a process of its own, whose output is piped."""
    command = [sys.executable, "-m", "nonogram_fast", *map(str, arguments)]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    return subprocess.Popen(command, env=environment(), text=True, **pipes | options)
