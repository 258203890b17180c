"""What Jupyter shows for the library's objects, which lie below the code that draws them."""

import pkgutil
from typing import Any

DISPLAYS: dict[str, str] = {}
"""A "module:function" for each kind of object. The library's `__init__` fills this."""


def display_of(kind: str, item: object) -> Any:
    return pkgutil.resolve_name(DISPLAYS[kind])(item)
