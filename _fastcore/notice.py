"""The notice that a command gives before it compiles. The libraries stay silent unless a command turns it on."""

import sys

_pending = False


def enable() -> None:
    """Announce the next compilation on standard error."""
    global _pending
    _pending = True


def compiling() -> None:
    """Called before each compilation."""
    global _pending
    if _pending:
        _pending = False
        print("Compiling for this CPU what this job needs. Later runs reuse it.", file=sys.stderr, flush=True)
