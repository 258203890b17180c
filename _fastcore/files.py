"""Writing a file: refused before the work if need be, and then whole or not at all."""

import errno
import os
import shutil
from collections.abc import Iterable
from pathlib import Path


def is_device(path: str | os.PathLike[str]) -> bool:
    """Whether `path` is a device or a pipe, such as /dev/null or NUL. Those have no folder."""
    target = Path(path)
    return target.exists() and not target.is_file() and not target.is_dir()


def check_destination(
    path: str | os.PathLike[str], inputs: Iterable[str | os.PathLike[str]] = ()
) -> None:
    """Fail now, and not after the work, if `path` cannot be written or is one of the `inputs`.

    The input "-" is standard input. One that names no file is passed over.
    """
    target = Path(path)
    if is_device(target):  # it has nothing to lose
        return
    folder = target.resolve().parent
    if target.is_dir():
        raise OSError(errno.EISDIR, os.strerror(errno.EISDIR), os.fspath(path))
    if not folder.is_dir():
        raise OSError(errno.ENOENT, "its folder does not exist", os.fspath(path))
    if not all(os.access(place, os.W_OK) for place in (folder, target) if place.exists()):
        raise OSError(errno.EACCES, os.strerror(errno.EACCES), os.fspath(path))
    if any(_is_same_file(target, source) for source in inputs):
        raise ValueError(f"{target} is an input; write to another file")


def _is_same_file(target: Path, source: str | os.PathLike[str]) -> bool:
    try:
        status = os.fstat(0) if os.fspath(source) == "-" else Path(source).stat()
        return os.path.samestat(target.stat(), status)
    except (OSError, ValueError):
        return False


def write_atomically(path: str | os.PathLike[str], content: bytes) -> None:
    """Replace the file at `path`. After any failure, an old file is as it was."""
    target = Path(path)
    if is_device(target):  # it cannot be replaced
        target.write_bytes(content)
        return
    target = target.resolve()
    draft = target.with_name(f".{os.urandom(8).hex()}.tmp")
    try:
        with draft.open("xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as error:
        raise OSError(error.errno, error.strerror, os.fspath(path)) from None
    finally:
        if draft.exists():
            draft.unlink()
