from nonogram_fast import MAX_SIDE
from nonogram_fast._compiling import _SIDES
from nonogram_fast._kernels.propagation import words_of
from tests.support import kernels_left_out_by_compile


def test_no_kernel_is_left_out():
    narrow_only = "import nonogram_fast._compiling as module; module._SIDES = [2]"
    assert kernels_left_out_by_compile("nonogram_fast", before=narrow_only) == []


def test_every_width_of_a_line_is_rehearsed():
    assert set(map(words_of, _SIDES)) == set(map(words_of, range(1, MAX_SIDE + 1)))
