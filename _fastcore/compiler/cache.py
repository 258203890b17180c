"""A disk cache for kernels that never serves the wrong code.

Numba's own cache notices edits to a function's file only, ignores most settings, fails on a damaged
file, and numbers its files through an index that two processes can race on. Here a file's name
carries the whole key, and its content is a SHA-256 checksum followed by the pickled kernel:

    MODULE.KERNEL_<digest of the source>-LINE.pyXY.<digest of signature, CPU and compiler>.nbc

The folders are Numba's: NUMBA_CACHE_DIR, `__pycache__` and the user's cache. A kernel is saved in
the first that can be written, and looked for up to that one, so a read-only folder serves too.

Installs with other sources, versions or CPUs may share a folder, so a file with another key is not
stale for that reason. It is stale once nothing has used it for a long time.
"""

import contextlib
import functools
import hashlib
import os
import pickle
import re
import sys
import time
from pathlib import Path
from typing import Any

from _fastcore.compiler import fingerprint
from _fastcore.compiler.backend import CompileResult, caching, config, serialize, user_cache_dir
from _fastcore.compiler.notice import about_to_compile
from _fastcore.files import write_atomically

_FOLDER = "fast-puzzles"
_PYTHON = f"py{sys.version_info.major}{sys.version_info.minor}{getattr(sys, 'abiflags', '')}"
_CHECKSUM_BYTES = 32
_DAY = 24 * 60 * 60
_STALE_SECONDS = 30 * _DAY  # less keeps the folder smaller; more spares a rare job its compilation
_OWN_FILE = re.compile(r".+_[0-9a-f]{16}-\d+\.py\w+\.[0-9a-f]{16}\.nbc")
_COMPILER = fingerprint.of_compiler()


class KernelCache(caching.NullCache):  # type: ignore[misc]
    """One file for each signature of a kernel. A file that cannot be used counts as absent."""

    def __init__(self, function: Any) -> None:
        code = function.__code__
        self._source = Path(code.co_filename)
        self._name = f"{self._source.stem}.{function.__qualname__}-{code.co_firstlineno}"

    def load_overload(self, signature: Any, context: Any) -> Any:
        """Numba's own method first loads all that compiling needs, which takes 0.15 s.

        Kernels call nothing from that, since they do without Numba's memory management.
        """
        for path in self._paths(signature, context.codegen()):
            if payload := _read(path):
                return CompileResult._rebuild(context, *pickle.loads(payload))
            if _can_be_written(path.parent):
                break
        about_to_compile()
        return None

    def save_overload(self, signature: Any, compiled: Any) -> None:
        """Where no folder can be written, or the disk is full, the next process compiles again."""
        settings_changed = fingerprint.of_compiler() != _COMPILER  # Numba rereads the environment
        if settings_changed or compiled.library.has_dynamic_globals:
            return
        # Last come the environments of the kernel's callees, which only Python objects need.
        # Loading them would import much of Numba.
        *parts, _ = compiled._reduce()
        payload = serialize.dumps((*parts, ()))
        for path in self._paths(signature, compiled.codegen):
            if _can_be_written(path.parent):
                with contextlib.suppress(OSError):
                    _remove_stale_files(path.parent)
                    write_atomically(path, hashlib.sha256(payload).digest() + payload)
                return

    def _paths(self, signature: Any, codegen: Any) -> list[Path]:
        members = [getattr(argument, "types", None) for argument in signature]  # of named tuples
        key = fingerprint.digest((signature, members, codegen.magic_tuple(), _COMPILER))
        chosen = [Path(config.CACHE_DIR, _FOLDER)] if config.CACHE_DIR else []
        beside_source = self._source.with_name("__pycache__")
        at_home = Path(user_cache_dir("numba", appauthor=False), _FOLDER)
        name = f"{self._name}.{_PYTHON}.{key}.nbc"
        return [folder / name for folder in (*chosen, beside_source, at_home)]


def _can_be_written(folder: Path) -> bool:
    with contextlib.suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
    return os.access(folder, os.W_OK)


def _read(path: Path) -> bytes | None:
    """The payload of a sound file, which is marked as used."""
    try:
        content = path.read_bytes()
    except OSError:
        return None
    checksum, payload = content[:_CHECKSUM_BYTES], content[_CHECKSUM_BYTES:]
    if checksum != hashlib.sha256(payload).digest():
        return None
    with contextlib.suppress(OSError):  # the folder may be read-only
        if time.time() - path.stat().st_mtime > _DAY:  # many file systems record no reads
            os.utime(path)
    return payload


@functools.cache
def _remove_stale_files(folder: Path) -> None:
    for path in folder.iterdir():
        if _OWN_FILE.fullmatch(path.name):
            with contextlib.suppress(OSError):  # it is another user's, or has just been removed
                status = path.stat()
                if time.time() - max(status.st_atime, status.st_mtime) > _STALE_SECONDS:
                    path.unlink()
