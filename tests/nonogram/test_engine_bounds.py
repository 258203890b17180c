import pytest

from tests.support import BOUNDS_CHECKED, python


@pytest.mark.other_target
def test_the_solver_stays_within_its_arrays():
    run = python("-m", "tests.nonogram.engine_tour", env=BOUNDS_CHECKED)
    assert run.returncode == 0, run.stderr
