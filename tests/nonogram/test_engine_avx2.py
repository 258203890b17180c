import pytest

from _fastcore.compiler.target import instruction_set
from tests.support import AVX2, can_run_avx2, python


@pytest.mark.other_target
@pytest.mark.skipif(not can_run_avx2(), reason="this CPU has no AVX2")
@pytest.mark.skipif(instruction_set() == "AVX2", reason="all other tests run on AVX2")
def test_the_solver_on_avx2():
    run = python("-m", "tests.nonogram.engine_tour", env=AVX2)
    assert run.stdout.strip() == "AVX2", run.stderr
