"""A disk cache for kernels that never serves the wrong code.

Numba's own cache notices edits to a function's file only, ignores the bounds-check setting, fails on a damaged file,
and numbers its files through an index that two processes can race on. Here the file name carries the whole key.
"""

import contextlib
import functools
import hashlib
import pickle
import re
import sys
from pathlib import Path
from typing import Any

import numba
from numba.core import caching, serialize

from _fastcore import notice
from _fastcore.files import write_atomically

_IMPORT = re.compile(r"^from ([\w.]+) import (\([^)]*\)|.*)", re.MULTILINE)


def _digest(value: object) -> str:
    return hashlib.sha256(repr(value).encode()).hexdigest()[:16]


@functools.cache
def _source(module: str) -> str:
    path = getattr(sys.modules[module], "__file__", None)
    return Path(path).read_text(encoding="utf-8") if path and path.endswith(".py") else ""


@functools.cache
def fingerprint(module: str) -> str:
    """A digest of the source of `module` and of all the project's modules that it imports, directly or not."""
    project = {module.partition(".")[0], "_fastcore"}
    found = [module]
    for importer in found:
        for origin, names in _IMPORT.findall(_source(importer)):
            if origin.partition(".")[0] in project:
                candidates = [origin, *(f"{origin}.{name}" for name in re.findall(r"\w+", names))]
                found += [name for name in candidates if name in sys.modules and name not in found]
    return _digest(([_source(name) for name in sorted(found)], bool(numba.config.BOUNDSCHECK), numba.__version__))


class KernelCache(caching.FunctionCache):  # type: ignore[misc]
    """One file for each signature and target CPU of a kernel. A file that cannot be used counts as absent."""

    def _path(self, signature: Any, codegen: Any) -> Path:
        key = _digest((signature, [getattr(type_, "types", None) for type_ in signature], codegen.magic_tuple()))
        return Path(self.cache_path, f"{self._impl.filename_base}.{key}.nbc")

    def _load_overload(self, signature: Any, context: Any) -> Any:
        try:
            content = self._path(signature, context.codegen()).read_bytes()
            if content[:32] == hashlib.sha256(content[32:]).digest():
                return self._impl.rebuild(context, pickle.loads(content[32:]))
        except OSError:
            pass
        notice.compiling()
        return None

    def _save_overload(self, signature: Any, compiled: Any) -> None:
        if self._impl.check_cachable(compiled):
            payload = serialize.dumps(self._impl.reduce(compiled))
            with contextlib.suppress(OSError):  # a full disk costs the next process a compilation, no more
                self._impl.locator.ensure_cache_path()
                write_atomically(self._path(signature, compiled.codegen), hashlib.sha256(payload).digest() + payload)
