"""A solver that is a Python function. It gets the facts that its parameters name."""

import dataclasses
import functools
import importlib.util
import inspect
import pkgutil
import sys
from collections.abc import Callable, Mapping
from pathlib import Path
from types import ModuleType
from typing import Any

from _fastcore.comparing.problems import Job

_Parameter = inspect.Parameter
_BY_NAME = (_Parameter.POSITIONAL_OR_KEYWORD, _Parameter.KEYWORD_ONLY)


@dataclasses.dataclass(eq=False)
class Function:
    """`source` is a function, or its address as `module:name` or `file.py:name`."""

    source: Callable[..., Any] | str
    keywords: Mapping[str, Any] = dataclasses.field(default_factory=dict)
    is_ours: bool = False
    """It is part of the library, so it leaves the worker as it found it."""
    refusals: tuple[type[Exception], ...] = (NotImplementedError,)
    """The errors with which it declines a problem."""

    def load(self) -> Callable[..., Any]:
        """The function. Its module is imported now, so that no call pays for that."""
        if isinstance(self.source, str):
            self.source = _resolve(self.source)
        return self.source

    def prepare(self, job: Job, folder: Path) -> Callable[[], object]:
        """A call that does the job, and has nothing else left to do."""
        function = self.load()
        parameters = _parameters(function)
        facts = job.facts()
        bound = function.keywords if isinstance(function, functools.partial) else {}
        by_name = [name for name, parameter in parameters.items() if parameter.kind in _BY_NAME]
        keywords = {name: facts[name] for name in by_name if name in facts and name not in bound}

        subject = next(iter(facts))
        in_front = [] if _names_its_first(parameters, facts) or subject in keywords else [subject]
        job.problem.check_fit([*in_front, *keywords])
        arguments = [facts[name] for name in in_front]
        call = functools.partial(function, *arguments, **{**keywords, **self.keywords})
        collect = job.problem.collect
        return lambda: collect(call())


def _parameters(function: Callable[..., Any]) -> Mapping[str, inspect.Parameter]:
    try:
        return inspect.signature(function).parameters
    except ValueError:  # some functions in C have no signature
        return {}


def _names_its_first(parameters: Mapping[str, inspect.Parameter], facts: Mapping[str, Any]) -> bool:
    """If not, as in `lambda size: ...`, the first parameter is for the problem itself."""
    first = next(iter(parameters.values()), None)
    return first is not None and first.kind in _BY_NAME and first.name in facts


def _resolve(address: str) -> Callable[..., Any]:
    path, _, name = address.rpartition(":")
    if path.endswith(".py"):
        return getattr(_import(Path(path).expanduser().resolve()), name)
    return pkgutil.resolve_name(address)


def _import(path: Path) -> ModuleType:
    """A file as a module that can import its neighbors, and that Numba's cache can find again."""
    specification = importlib.util.spec_from_file_location(path.stem, path)
    assert specification is not None and specification.loader is not None
    module = importlib.util.module_from_spec(specification)
    if str(path.parent) not in sys.path:
        sys.path.append(str(path.parent))
    sys.modules.setdefault(path.stem, module)
    specification.loader.exec_module(module)
    return module
