"""Count, list and complete N-Queens boards."""

import importlib
import importlib.util
from typing import Any

_PARTS = ("_counting", "_ladder", "_boards", "_drawing", "_runs")


def __getattr__(name: str) -> Any:
    for part in _PARTS:
        if not name.startswith("_") and importlib.util.find_spec(f"{__name__}.{part}"):
            module = importlib.import_module(f"{__name__}.{part}")
            if name in getattr(module, "__all__", ()):
                return getattr(module, name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
