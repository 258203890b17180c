import numpy as np
import pytest

from _fastcore.compiler import vector
from _fastcore.compiler.jit import inline, kernel
from _fastcore.compiler.lanes import read, write
from _fastcore.compiler.scalar import bit_count, bit_length, lowest_bit
from _fastcore.compiler.structs import aligned_zeros

LANES = 16


@inline
def clamp(values, limit):
    return vector.minimum(vector.maximum(values, -limit), limit)


@kernel
def integer_lanes(x, y, out):
    a, b = read(x, 0, LANES), read(y, 0, LANES)
    a ^= 5
    write(out, 0, (a + b) * 3 - (~a & b | a << 2) + (b >> 3) - (1 - a))
    write(out, LANES, vector.select(a < b, vector.popcount(a), 7))
    write(out, 2 * LANES, vector.select(vector.from_bits(0x0F0F, LANES) & ~(a == b), a, -b))
    return vector.to_bits(a >= b), vector.total(vector.convert(a, np.int64))


@kernel
def float_lanes(x, out, bits):
    a = read(x, 0, LANES)
    write(out, 0, clamp(a * 2 + vector.splat(0.5, np.float32, LANES), 3) / 4)
    write(bits, 0, vector.reinterpret(-a, np.int32) + vector.convert(a, np.int32))


@kernel
def bit_facts(word):
    return bit_count(word), lowest_bit(word), bit_length(word)


@pytest.mark.parametrize("dtype", [np.uint16, np.int32])
def test_integer_lanes_agree_with_numpy(dtype):
    x, b = np.random.default_rng(1).integers(-(2**15), 2**15, (2, LANES)).astype(dtype)
    out = np.zeros((3, LANES), dtype)
    bits, total = integer_lanes(x, b, out)
    a = x ^ 5
    assert (out[0] == (a + b) * 3 - (~a & b | a << 2) + (b >> 3) - (1 - a)).all()
    assert (out[1] == np.where(a < b, np.bitwise_count(a.view(f"u{a.itemsize}")), 7)).all()
    assert (out[2] == np.where((np.arange(LANES) % 8 < 4) & (a != b), a, -b)).all()
    assert bits == sum(1 << i for i in range(LANES) if a[i] >= b[i])
    assert total == a.sum(dtype=np.int64)


def test_float_lanes_agree_with_numpy():
    x = np.linspace(-4, 4, LANES, dtype=np.float32)
    out, bits = np.zeros(LANES, np.float32), np.zeros(LANES, np.int32)
    float_lanes(x, out, bits)
    assert out == pytest.approx(np.clip(x * 2 + 0.5, -3, 3) / 4)
    assert (bits == (-x).view(np.int32) + x.astype(np.int32)).all()


@pytest.mark.parametrize(
    ("word", "facts"), [(0, (0, 64, 0)), (0b101000, (2, 3, 6)), (-1, (64, 0, 64))]
)
def test_bit_facts(word, facts):
    assert bit_facts(word) == facts


def test_aligned_zeros_start_on_a_cache_line():
    array = aligned_zeros((3, 5), np.float32)
    assert array.ctypes.data % 64 == 0
    assert array.shape == (3, 5)
    assert not array.any()
