"""Ending a process with all that it has started."""

import contextlib
import os
import signal
import subprocess
import sys
from typing import Any

APART: dict[str, Any] = {"start_new_session": True}
"""The options of `Popen` for a process that `kill_tree` can end, and that Ctrl-C does not reach."""
if sys.platform == "win32":
    APART = {"creationflags": subprocess.CREATE_NEW_PROCESS_GROUP}


def kill_tree(leader: int) -> None:
    """End a process that was started `APART`, and its descendants."""
    import psutil

    if sys.platform == "win32":
        with contextlib.suppress(psutil.Error):  # here and below: it has ended already
            process = psutil.Process(leader)
            for member in [*process.children(recursive=True), process]:
                with contextlib.suppress(psutil.Error):
                    member.kill()
    else:  # a session also holds the programs whose parents have ended
        for pid in filter(None, psutil.pids()):  # to `getsid`, 0 means the caller
            with contextlib.suppress(OSError):
                if os.getsid(pid) == leader != os.getpgid(pid):
                    os.killpg(os.getpgid(pid), signal.SIGKILL)
        with contextlib.suppress(OSError):
            os.killpg(leader, signal.SIGKILL)  # last, since the caller may be the leader


def ending(status: int) -> str:
    """How a process ended, in words that follow its name."""
    if status < 0:
        return f"was ended by signal {-status} ({signal.strsignal(-status)})"
    return f"ended with status {status}"
