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
    """End the descendants of a process that was started `APART`, and then the process itself."""
    import psutil

    with contextlib.suppress(psutil.Error):  # here and below: it has ended already
        for descendant in psutil.Process(leader).children(recursive=True):
            with contextlib.suppress(psutil.Error):
                descendant.kill()
    with contextlib.suppress(OSError):
        if sys.platform == "win32":
            os.kill(leader, signal.SIGTERM)
        else:
            os.killpg(leader, signal.SIGKILL)  # the group still has those whose parent has ended


def ending(status: int) -> str:
    """How a process ended, in words that follow its name."""
    if status < 0:
        return f"was ended by signal {-status} ({signal.strsignal(-status)})"
    return f"ended with status {status}"
