"""The annotations of the public names. `user_program.py` is the type checkers' side of this."""

import inspect
import typing
from typing import Any, get_args, get_origin

import numpy as np
import pytest

import nonogram_fast
import nqueens_fast
from nonogram_fast._comparing.generating import SETS, SetName
from nonogram_fast._drawing.pages import PAPERS
from nonogram_fast._formats.registry import REGISTRY
from nqueens_fast._tracing.recording import TWINS, TracedName

# Types of optional libraries, which only type checkers import.
OPTIONAL = dict.fromkeys(["DataFrame", "Figure", "Image", "ImageLike"], object)


def public(module):
    """Each function, overload, class, method and property."""
    for value in (getattr(module, name) for name in module.__all__):
        if inspect.ismodule(value):
            yield from public(value)
        elif inspect.isclass(value):
            yield value
            members = (getattr(value, name) for name in vars(value) if not name.startswith("_"))
            yield from functions(getattr(member, "fget", member) for member in members)
        else:
            yield from functions([inspect.unwrap(value)])


def functions(values):
    for value in values:
        if inspect.isfunction(value) or inspect.ismethod(value):
            yield from typing.get_overloads(value) or [value]


def has_any(hint):
    """The values of a JSON object may be of any type, and an array may have any shape."""
    if hint == dict[str, Any]:
        return False
    if get_origin(hint) in (np.ndarray, np.typing.NDArray):
        return has_any(get_args(hint)[-1])
    return hint is Any or any(map(has_any, get_args(hint)))


@pytest.mark.parametrize("library", [nqueens_fast, nonogram_fast])
def test_nothing_public_gives_any_or_refuses_numpy_numbers(library):
    faults = []
    for item in public(library):
        hints = typing.get_type_hints(item, localns=OPTIONAL)
        if inspect.isclass(item):
            faults += [(item, name) for name in hints if name[0] != "_" and has_any(hints[name])]
            continue
        if has_any(hints.pop("return", Any)):
            faults.append((item, "return"))
        plain = (int, float, int | None, float | None)
        faults += [(item, name) for name, hint in hints.items() if hint in plain]
    assert faults == []


def test_any_is_found_at_any_depth():
    assert all(map(has_any, [Any, list[Any] | None, np.typing.NDArray[Any]]))


@pytest.mark.parametrize(
    ("literal", "names"),
    [
        (nqueens_fast.VariantName, [*nqueens_fast.VARIANTS, "auto"]),
        (nonogram_fast.VariantName, nonogram_fast.VARIANTS),
        (nonogram_fast.FormatName, [format.name for format in REGISTRY]),
        (nonogram_fast.booklet.__annotations__["paper"], PAPERS),
        (SetName, SETS),
        (TracedName, TWINS),
    ],
)
def test_a_literal_has_just_the_names_that_are_taken(literal, names):
    assert set(get_args(literal)) == set(names)


def test_the_references_take_numpy_integers_and_any_pairs():
    blocked = [[np.int8(0), 1]]
    assert nqueens_fast.reference.count_completions(np.int8(4), blocked=blocked) == 1
    assert nqueens_fast.reference.decode(np.int64(114), np.int8(4)) == (1, 3, 0, 2)
