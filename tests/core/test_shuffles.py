import numpy as np

from _fastcore.compiler import shuffles, vector
from _fastcore.compiler.jit import kernel
from _fastcore.compiler.lanes import read, write
from _fastcore.compiler.shuffles import COMPRESS_LANES
from _fastcore.compiler.spans import Float32s, Int32s, view
from _fastcore.compiler.structs import Struct


class Rows(Struct):
    numbers: Float32s
    sources: Int32s
    targets: Int32s


@kernel
def pack(values, mask, out):
    chosen = vector.from_bits(mask, COMPRESS_LANES)
    write(out, 0, shuffles.compress(read(values, 0, COMPRESS_LANES), chosen))


@kernel
def move_bits(square, out):
    rows = read(square, 0, 32)
    low, high = shuffles.interleave(shuffles.transpose_bits(rows), vector.reverse_bits(rows))
    write(out, 0, shuffles.concatenate(low, high))


@kernel
def turn(rows):
    vectors = view(rows.numbers, vector.splat(0, np.float32, 4))
    square = shuffles.gather(vectors, rows.sources)
    shuffles.scatter(vectors, rows.targets, shuffles.transpose(square))


@kernel
def add_bytes(sums, gains):
    doubled = vector.convert(read(gains, 0, 4), np.uint16) * 2
    write(sums, 0, vector.add_saturating(read(sums, 0, 4), doubled))


def test_compress_keeps_the_chosen_lanes_in_order():
    values = np.arange(COMPRESS_LANES, dtype=np.uint32) + 50
    out = np.zeros_like(values)
    for mask in [*range(256), *range(256, 2**COMPRESS_LANES, 257)]:
        pack(values, mask, out)
        expected = [50 + lane for lane in range(COMPRESS_LANES) if mask >> lane & 1]
        assert out[: len(expected)].tolist() == expected


def test_bits_are_transposed_reversed_and_interleaved():
    bits = np.random.default_rng(0).integers(0, 2, (32, 32))
    weights = 1 << np.arange(32, dtype=np.int64)
    out = np.zeros(64, np.uint32)
    move_bits((bits @ weights).astype(np.uint32), out)
    in_turn = out.reshape(2, 8, 4).swapaxes(0, 1).reshape(-1)  # from [half, block, lane]
    assert in_turn[0::2].tolist() == (bits.T @ weights).tolist()
    assert in_turn[1::2].tolist() == (bits[:, ::-1] @ weights).tolist()


def test_a_square_is_gathered_transposed_and_scattered():
    rows = Rows(numbers=32, sources=4, targets=4)
    rows.numbers[:] = np.arange(32)
    rows.sources[:] = [3, 0, 2, 1]
    rows.targets[:] = [4, 7, 5, 6]
    table = rows.numbers.reshape(8, 4)
    turn(rows)
    assert table[rows.targets].tolist() == table[rows.sources].T.tolist()


def test_saturating_sums_stay_at_the_top():
    sums = np.array([0, 65_000, 65_100, 65_535], np.uint16)
    add_bytes(sums, np.array([255, 200, 255, 1], np.uint8))
    assert sums.tolist() == [510, 65_400, 65_535, 65_535]
