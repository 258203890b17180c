"""Making a struct from arrays that a wrapper has already."""

from typing import Any, TypeVar

import numpy as np

from _fastcore.compiler.structs import Struct

State = TypeVar("State", bound=Struct)


def holding(declaration: type[State], **values: Any) -> State:
    """Each array becomes a flat span. One of the field's type is shared, not copied."""
    state = declaration()
    for name, value in values.items():
        setattr(state, name, value.ravel() if isinstance(value, np.ndarray) else value)
    return state
