"""Write docs/api.md from the docstrings of the public names: `make docs`."""

import enum
import inspect
import re
from collections.abc import Iterator
from pathlib import Path
from types import ModuleType
from typing import Any, Literal, get_args, get_origin

import nonogram_fast
import nqueens_fast

PAGE = Path(__file__).parents[1] / "docs" / "api.md"

_ALIASES = {nqueens_fast: "queens", nonogram_fast: "nonograms"}
_EXAMPLE = re.compile(r"^>>> .*(\n.+)*", re.MULTILINE)
_INTRODUCTION = """\
# API reference

`make docs` writes this page from the docstrings. The examples follow these imports:

```pycon
>>> import numpy as np
>>> import nqueens_fast as queens
>>> import nonogram_fast as nonograms
```"""


def page() -> str:
    paragraphs = [_INTRODUCTION]
    for library, alias in _ALIASES.items():
        paragraphs += _module(library, alias)
    return "\n\n".join(filter(None, paragraphs)) + "\n"


def _module(module: ModuleType, alias: str) -> Iterator[str]:
    members = {name: getattr(module, name) for name in sorted(module.__all__, key=str.lower)}
    yield f"## `{module.__name__}`"
    yield _description(module)
    constants = [_constant(name, value) for name, value in members.items() if name.isupper()]
    constants += [
        _constant(name, get_args(value)).replace("`: ", "`: the type of the names ", 1)
        for name, value in members.items()
        if get_origin(value) is Literal
    ]
    yield "\n".join(constants)
    functions = {name: value for name, value in members.items() if inspect.isfunction(value)}
    if module in _ALIASES:
        for name, function in functions.items():
            yield f"### `{alias}.{name}`"
            yield from _function(name, function)
    else:  # a line each is enough for twins and rules
        yield "\n".join(_bullet(name, function) for name, function in functions.items())
    for name, value in members.items():
        if inspect.isclass(value):
            yield f"### `{alias}.{name}`"
            yield from _class(name, value)
    for name, value in members.items():
        if inspect.ismodule(value):
            yield from _module(value, f"{alias}.{name}")


def _constant(name: str, value: Any) -> str:
    if isinstance(value, int):
        return f"- `{name}`: {value:,}"
    items = (f"`{getattr(item, '__name__', item)}`" for item in value)
    return f"- `{name}`: {', '.join(items)}"


def _function(name: str, function: Any) -> Iterator[str]:
    yield f"`{name}{_parameters(function)}`"
    yield _description(function)


def _class(name: str, cls: type) -> Iterator[str]:
    if issubclass(cls, BaseException):
        base = next(base for base in cls.__mro__ if base.__module__ == "builtins")
        yield f"A kind of `{base.__name__}`."
    elif issubclass(cls, enum.Enum):
        yield "One of " + ", ".join(f"`{member.name}`" for member in cls) + "."
    else:
        yield f"`{name}{_parameters(cls)}`"
    yield _description(cls)
    yield "\n".join(_members(cls))


def _members(cls: type) -> Iterator[str]:
    """A line for each public method and property."""
    for name, member in vars(cls).items():
        if name.startswith("_"):
            continue
        if inspect.isroutine(member) and inspect.isroutine(method := getattr(cls, name)):
            yield _bullet(name, method)
        elif isinstance(member, property):
            yield f"- `{name}`{_gloss(member)}"


def _bullet(name: str, function: Any) -> str:
    return f"- `{name}{_parameters(function)}`{_gloss(function)}"


def _gloss(member: Any) -> str:
    text = " ".join(_EXAMPLE.sub("", inspect.getdoc(member) or "").split())
    return f": {text}" if text else ""


def _parameters(function: Any) -> str:
    """A signature without its types, whose names are private and vary with NumPy's version."""
    parameters = [
        parameter.replace(annotation=parameter.empty)
        for parameter in inspect.signature(function).parameters.values()
        if parameter.name != "self" and not parameter.name.startswith("_")
    ]
    return str(inspect.Signature(parameters))


def _description(member: Any) -> str:
    return _EXAMPLE.sub(r"```pycon\n\g<0>\n```", inspect.cleandoc(member.__doc__ or ""))


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
