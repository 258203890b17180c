"""The keys of a puzzle's object, as we and other programs spell them."""

import functools
import re
from typing import Any

from nonogram_fast._formats.text import half_width
from nonogram_fast._model.plain import OUR_FORMAT as OUR_FORMAT, OUR_VERSION as OUR_VERSION

_KEYS_OF_FIELD = {
    "rows": "rows rowclues rowhints rowconstraints ver",
    "columns": "columns cols columnclues colclues columnhints colhints columnconstraints hor",
    "height": "height rowcount",
    "width": "width columncount",
    "goal": "goal solution",
    "givens": "givens content",
    "palette": "palette",
    "title": "title name",
    "author": "author by",
    "copyright": "copyright",
    "license": "license",
    "description": "description",
}
_FIELD_OF_KEY = {key: field for field, keys in _KEYS_OF_FIELD.items() for key in keys.split()}
_WORD_BREAK = re.compile(r"[\s_-]")


@functools.lru_cache(maxsize=64)
def plain_key(key: str) -> str:
    """Keys are compared in lower case, without spaces, hyphens and underscores."""
    return _WORD_BREAK.sub("", half_width(key).lower())


def with_plain_keys(members: dict[str, Any]) -> dict[str, Any]:
    return {plain_key(key): value for key, value in members.items()}


def field_of(key: str) -> str | None:
    """Our name for what a key holds, if we know it."""
    return _FIELD_OF_KEY.get(plain_key(key))
