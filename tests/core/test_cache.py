"""The kernel cache, seen from fresh processes."""

import ctypes
import os
import sys

import pytest

from tests.support import BOUNDS_CHECKED, python

_CALLER = """
from _fastcore.compiler.jit import kernel
import toy.callee

@kernel
def read(values, at):
    return values[at] + toy.callee.offset()
"""
_CALLEE = """
from _fastcore.compiler.jit import inline

@inline
def offset():
    return {}
"""
_RUN = """
import sys, numpy
from _fastcore.compiler import announce_compiling
from toy.caller import read
announce_compiling()
print(read(numpy.arange(9)[:3], int(sys.argv[1])))
"""


@pytest.fixture
def run(tmp_path):
    """Call a kernel with a helper in another file. Give the output, and whether it was compiled."""
    (tmp_path / "toy").mkdir()
    (tmp_path / "toy" / "caller.py").write_text(_CALLER)
    (tmp_path / "toy" / "callee.py").write_text(_CALLEE.format(10))

    def run(at=2, before=None, **settings):
        env = {"NUMBA_CACHE_DIR": str(tmp_path / "cache"), **settings}
        process = python("-B", "-c", _RUN, at, env=env, cwd=tmp_path, preexec_fn=before)
        return process.stdout.strip() or process.stderr.splitlines()[
            -1
        ], "Compiling" in process.stderr

    return run


def test_a_cached_kernel_is_used_until_it_is_damaged_or_outdated(run, tmp_path):
    assert [run(), run()] == [("12", True), ("12", False)]
    (file,) = tmp_path.glob("cache/**/*.nbc")
    file.write_bytes(file.read_bytes()[:-100])
    assert run() == ("12", True)
    assert run(3, **BOUNDS_CHECKED) == ("IndexError: index is out of bounds", True)
    (tmp_path / "toy" / "callee.py").write_text(_CALLEE.format(20))
    assert run() == ("22", True)


@pytest.mark.parametrize("setting", ["NUMBA_OPT", "NUMBA_LOOP_VECTORIZE"])
def test_code_from_other_settings_is_not_served(run, setting):
    compiled = [run(**{setting: "0"})[1], run()[1], run(NUMBA_NUM_THREADS="1")[1]]
    assert compiled == [True, True, False]


def test_only_our_own_long_unused_files_are_removed(run, tmp_path):
    run()
    (recent,) = tmp_path.glob("cache/**/*.nbc")
    stale = recent.with_name(recent.name.replace("read", "gone"))
    foreign = recent.with_name("caller.read-5.py311.1.nbc")
    for old in (stale, foreign):
        old.write_bytes(b"old")
        os.utime(old, (1e9, 1e9))
    if stale.stat().st_atime > 1e9:
        pytest.skip("the time of a file's last use cannot be set, as under Wine")
    (tmp_path / "toy" / "callee.py").write_text(_CALLEE.format(20))
    assert run() == ("22", True)
    assert [file.exists() for file in (recent, stale, foreign)] == [True, False, True]


def test_kernels_run_where_nothing_can_be_cached(run, tmp_path):
    blocked = tmp_path / "toy" / "__pycache__"
    blocked.touch()
    assert (
        run(NUMBA_CACHE_DIR=str(blocked / "a"), XDG_CACHE_HOME=str(blocked), HOME=str(blocked))[0]
        == "12"
    )
    assert not list(tmp_path.glob("**/*.nbc"))


@pytest.mark.skipif(sys.platform != "linux", reason="root gives up its rights in Linux's way")
def test_a_folder_that_cannot_be_written_is_read(run, tmp_path):
    def heed_permissions():
        drop_from_bounding_set, override_permissions = 24, 1
        ctypes.CDLL(None).prctl(drop_from_bounding_set, override_permissions, 0, 0, 0)

    assert run() == ("12", True)
    for path in tmp_path.glob("cache/**"):
        path.chmod(0o555)
    assert run(before=heed_permissions) == ("12", False)
