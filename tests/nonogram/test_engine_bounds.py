import platform

import pytest

from tests.support import BOUNDS_CHECKED, GENERIC, python

pytestmark = [pytest.mark.other_target, pytest.mark.xdist_group("bounds")]  # they share kernels


def test_the_solver_stays_within_its_arrays_on_the_oldest_cpu():
    """One run serves both ends, because compiling takes most of its time."""
    run = python("-m", "tests.nonogram.engine_tour", "--scalar", env=BOUNDS_CHECKED | GENERIC)
    assert run.returncode == 0, run.stderr
    if platform.machine() in ("x86_64", "AMD64"):
        assert run.stdout.strip() == "SSE2"


def test_rules_diagnoses_and_repairs_stay_within_their_arrays():
    run = python("-m", "tests.nonogram.rules_tour", env=BOUNDS_CHECKED | GENERIC)
    assert run.returncode == 0, run.stderr
