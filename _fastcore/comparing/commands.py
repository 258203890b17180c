"""A solver that is another program: a line for the shell, or a list of arguments.

A placeholder such as `{n}` stands for a fact, and one such as `{non}` for a file with the problem
in that format. The program prints its answer, and perhaps its own time on a line `seconds: S`.
"""

import dataclasses
import functools
import re
import shlex
import subprocess
import sys
import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import ClassVar

from _fastcore.comparing.problems import Job, Timed
from _fastcore.comparing.processes import ending

_DECLINED = 77  # the exit status for a problem that is not for it, as in Automake's tests
_MAX_OUTPUT_BYTES = 64 * 2**20  # dozens of the largest grids; a runaway must not fill the memory
_OWN_TIME = re.compile(r"^seconds: *([0-9]*\.?[0-9]+(?:[eE][-+]?[0-9]+)?)\s*$", re.MULTILINE)


@dataclasses.dataclass(eq=False)
class Command:
    """`placeholders` are the names that mean something between braces. Others stay as they are."""

    source: str | Sequence[str]
    placeholders: Sequence[str]
    is_ours: ClassVar[bool] = False
    refusals: ClassVar[tuple[type[Exception], ...]] = (NotImplementedError,)

    def load(self) -> None:
        """A program loads itself, at every call."""

    def asked(self) -> set[str]:
        """The placeholders that it has."""
        line = self.source if isinstance(self.source, str) else " ".join(self.source)
        return {name for name in self.placeholders if f"{{{name}}}" in line}

    def prepare(self, job: Job, folder: Path) -> Callable[[], object]:
        """A call that only does the job. Files go in `folder`, which is a `temporary_folder`."""
        asked = self.asked()
        job.problem.check_fit(asked)
        facts = job.facts()
        values = {
            name: str(facts[name] if name in facts else job.problem.write(name, folder))
            for name in asked
        }
        placeholder = re.compile(rf"\{{({'|'.join(asked)})\}}")

        def filled(found: re.Match[str]) -> str:
            value = values[found[1]]
            is_quoted = found.string.count('"', 0, found.start()) % 2
            if sys.platform == "win32" and isinstance(self.source, str) and not is_quoted:
                return value if value.isdigit() else f'"{value}"'
            return value

        if isinstance(self.source, str):
            return functools.partial(_run, placeholder.sub(filled, self.source))
        return functools.partial(_run, [placeholder.sub(filled, word) for word in self.source])


def temporary_folder() -> tempfile.TemporaryDirectory[str]:
    """A folder whose path is plain text to a POSIX shell, in any kind of quotation or in none."""
    usual = tempfile.gettempdir()
    is_plain = sys.platform == "win32" or shlex.quote(usual) == usual
    return tempfile.TemporaryDirectory(
        dir=usual if is_plain else "/tmp", ignore_cleanup_errors=True
    )


def _run(command: str | list[str]) -> str | Timed:
    """What a program prints. The worker that runs this is ended at the time limit, and it too."""
    process = subprocess.Popen(
        command, shell=isinstance(command, str), stdin=subprocess.DEVNULL, stdout=subprocess.PIPE
    )
    assert process.stdout is not None
    with process:
        printed = process.stdout.read(_MAX_OUTPUT_BYTES + 1)
        if len(printed) > _MAX_OUTPUT_BYTES:
            process.kill()
            raise RuntimeError(f"the command printed more than {_MAX_OUTPUT_BYTES >> 20} MiB")
    if process.returncode == _DECLINED:
        raise NotImplementedError(f"the command declined, with status {_DECLINED}")
    if process.returncode:
        raise RuntimeError(f"the command {ending(process.returncode)}")
    output = printed.decode(errors="replace").replace("\r\n", "\n")
    if own_time := _OWN_TIME.search(output):
        return Timed(_OWN_TIME.sub("", output), float(own_time[1]))
    return output
