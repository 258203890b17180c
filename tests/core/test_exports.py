"""Both libraries import their parts when a name is first used."""

import pytest

import _fastcore
import nonogram_fast
import nqueens_fast
from tests.support import python


@pytest.mark.parametrize("library", [nqueens_fast, nonogram_fast])
def test_every_public_name_is_found_and_no_other(library):
    assert set(library.__all__) <= set(dir(library))
    assert all(getattr(library, name) is not None for name in library.__all__)
    assert library.__version__ == _fastcore.__version__
    with pytest.raises(AttributeError, match="absent"):
        _ = library.absent


def test_a_brief_count_does_not_wait_to_learn_the_quota():
    program = "import sys, nqueens_fast as nq; nq.count(14); print('loky' in sys.modules)"
    assert python("-c", program).stdout == "False\n"


def test_solving_from_a_warm_cache_imports_only_what_it_needs():
    program = """if True:
        import sys, nonogram_fast as nf
        nf.solve(nf.Puzzle([[1]], [[1]]))
        unwanted = ("nonogram_fast._formats", "nonogram_fast._drawing", "numba.np.arraymath")
        print([name for name in unwanted if name in sys.modules])
    """
    python("-c", program)
    assert python("-c", program).stdout == "[]\n"
