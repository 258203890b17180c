"""Joining the two colors: the weighted sum of one's tallies times the other's.

Each color's lanes are the other's tiers, in the same order. So the tiles meet in *blocks* of
32 x 32, of which the light color's must be transposed.
"""

import numpy as np

from _fastcore.compiler.jit import inline, kernel
from _fastcore.compiler.lanes import UInt16s, multiply_pairs, read, write
from _fastcore.compiler.shuffles import concatenate, interleave
from _fastcore.compiler.spans import Int64s, Span
from _fastcore.compiler.structs import Struct
from _fastcore.compiler.vector import Vector, convert, maximum, reinterpret, splat, total
from nqueens_fast._kernels.split.quarter import PANEL, PANELS, Job, first_lane, tile_of

SIDE = PANEL  # of a block
LARGEST_FACTOR = 2**15 - 1  # of a product: a light tally, or a heavy one times its weight

_PAIRS = SIDE // 2
_DIGIT_BITS = 16
_GROUP = 8  # lanes that are transposed together, in registers


class Join(Struct):
    """The *light* color has the tiles of all its stripes, and the *heavy* one those of a few."""

    light: Job
    heavy: Job
    weights: UInt16s  # flat: [the light lane's weight, heavy lane], the weight of both together
    weights_at: Int64s  # where each light lane's weights start
    most_light: UInt16s  # the largest tally that each lane has met
    most_heavy: UInt16s


@inline
def panel_size(tiers: int) -> int:
    """The tallies in a panel: whole blocks, and a spare tier."""
    blocks = (tiers + SIDE - 1) // SIDE
    return (blocks * SIDE + 1) * PANEL


@kernel
def join_tiles(join: Join, member: int, stripe: int) -> int:
    """What one heavy tile gives. It is right if no factor was too large."""
    light, heavy = join.light, join.heavy
    most_light = read(join.most_light, 0, SIDE)
    most_heavy = read(join.most_heavy, 0, SIDE)
    value = 0
    for panel in range(PANELS):
        heavy_lane = first_lane(heavy, stripe) + panel * PANEL
        if heavy_lane >= heavy.lanes:
            break
        heavy_panel = tile_of(heavy, member, stripe)[panel * heavy.panel_size :]
        weights = join.weights[heavy_lane:]
        # The sums wrap. With those of the products' high digits, they can be restored.
        sums = high_digits = splat(0, np.uint32, _PAIRS)
        for light_panel in range(light.end * PANELS):
            light_lane = first_lane(light, light_panel // PANELS) + (light_panel % PANELS) * PANEL
            if light_lane >= light.lanes:
                break
            block_at = light_panel * light.panel_size + heavy_lane * PANEL
            block = tile_of(light, member, 0)[block_at:]
            for first in range(0, SIDE, _GROUP):
                for lights in _transposed(block[first:]):
                    heavies = read(heavy_panel, light_lane * PANEL, SIDE)
                    weight = read(weights, join.weights_at[light_lane], SIDE)
                    products = multiply_pairs(lights, heavies * weight)
                    sums += products
                    high_digits += products >> _DIGIT_BITS
                    most_light = maximum(most_light, lights)
                    most_heavy = maximum(most_heavy, heavies)
                    light_lane += 1
        value += total(convert(sums - (high_digits << _DIGIT_BITS), np.int64))
        value += total(convert(high_digits, np.int64)) << _DIGIT_BITS
    write(join.most_light, 0, most_light)
    write(join.most_heavy, 0, most_heavy)
    return value


@inline
def _transposed(block: Span) -> tuple[Vector, ...]:
    """The first eight lanes of a block, each as a vector over its tiers."""
    a, b = _interleaved(_every_eighth(block, 0), _every_eighth(block, 1), np.uint16)
    c, d = _interleaved(_every_eighth(block, 2), _every_eighth(block, 3), np.uint16)
    e, f = _interleaved(_every_eighth(block, 4), _every_eighth(block, 5), np.uint16)
    g, h = _interleaved(_every_eighth(block, 6), _every_eighth(block, 7), np.uint16)

    a, c = _interleaved(a, c, np.uint32)
    b, d = _interleaved(b, d, np.uint32)
    e, g = _interleaved(e, g, np.uint32)
    f, h = _interleaved(f, h, np.uint32)

    a, e = _interleaved(a, e, np.uint64)
    c, g = _interleaved(c, g, np.uint64)
    b, f = _interleaved(b, f, np.uint64)
    d, h = _interleaved(d, h, np.uint64)
    return a, e, c, g, b, f, d, h


@inline
def _every_eighth(block: Span, first: int) -> Vector:
    """Eight lanes of every eighth tier."""
    tiers, step = block[first * SIDE :], _GROUP * SIDE
    low = concatenate(read(tiers, 0, _GROUP), read(tiers, step, _GROUP))
    high = concatenate(read(tiers, 2 * step, _GROUP), read(tiers, 3 * step, _GROUP))
    return concatenate(low, high)


@inline
def _interleaved(left: Vector, right: Vector, unit: type) -> tuple[Vector, Vector]:
    low, high = interleave(reinterpret(left, unit), reinterpret(right, unit))
    return reinterpret(low, np.uint16), reinterpret(high, np.uint16)
