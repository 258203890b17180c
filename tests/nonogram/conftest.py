import io
import os
import shutil
import sys
from typing import NamedTuple

import pytest

from nonogram_fast._cli import main
from tests.nonogram.samples import EXAMPLES


class Run(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    """Runs a command line in a folder with the examples."""
    shutil.copytree(EXAMPLES, tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("_fastcore.command.announce_compiling", lambda: None)
    monkeypatch.setattr(os, "_exit", sys.exit)

    def run(line, stdin=b""):
        monkeypatch.setattr(sys, "argv", ["nonogram-fast", *line.split()])
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin)))
        streams = sys.stdout, sys.stderr
        with pytest.raises(SystemExit) as leaving:
            main()
        sys.stdout, sys.stderr = streams
        return Run(leaving.value.code, *capsys.readouterr())

    return run
