"""Joining the two colors: the weighted sum of one's tallies times the other's.

Each color's lanes are the other's tiers, in the same order. So the tiles meet in *blocks* of
32 x 32, of which the light color's must be transposed. Five perfect shuffles of its tiers do that:
two, two more, and the last one while multiplying.
"""

import numpy as np

from _fastcore.compiler.jit import inline, kernel
from _fastcore.compiler.lanes import UInt16s, multiply_pairs, read, write
from _fastcore.compiler.shuffles import interleave
from _fastcore.compiler.spans import Int64s, Span
from _fastcore.compiler.structs import Struct
from _fastcore.compiler.vector import convert, maximum, splat, total
from nqueens_fast._kernels.split.quarter import PANEL, PANELS, Job, first_lane, tile_of

SIDE = PANEL  # of a block
BLOCK = SIDE * SIDE
LARGEST_FACTOR = 2**15 - 1  # of a product: a light tally, or a heavy one times its weight

_PAIRS = SIDE // 2
_DIGIT_BITS = 16


class Join(Struct):
    """The *light* color has the tiles of all its stripes, and the *heavy* one those of a few."""

    light: Job
    heavy: Job
    weights: UInt16s  # flat: [the light lane's weight, heavy lane], the weight of both together
    weights_at: Int64s  # where each light lane's weights start
    after_two: UInt16s  # the light block, after two shuffles
    after_four: UInt16s
    most_light: UInt16s  # the largest tally that each lane has met
    most_heavy: UInt16s


@inline
def panel_size(tiers: int) -> int:
    """The tallies in a panel: whole blocks, and a spare tier."""
    blocks = (tiers + SIDE - 1) // SIDE
    return blocks * BLOCK + PANEL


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
            _shuffle_twice(block, join.after_two)
            _shuffle_twice(join.after_two, join.after_four)
            for at in range(0, BLOCK // 2, SIDE):
                upper = read(join.after_four, at, SIDE)
                lower = read(join.after_four, at + BLOCK // 2, SIDE)
                for lights in interleave(upper, lower):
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
def _shuffle_twice(source: Span, target: Span) -> None:
    """Two perfect shuffles of the tiers of a block."""
    apart = BLOCK // 4
    to = 0
    for at in range(0, apart, SIDE):
        a, b = read(source, at, SIDE), read(source, at + apart, SIDE)
        c, d = read(source, at + 2 * apart, SIDE), read(source, at + 3 * apart, SIDE)
        ac_low, ac_high = interleave(a, c)
        bd_low, bd_high = interleave(b, d)
        first, second = interleave(ac_low, bd_low)
        third, fourth = interleave(ac_high, bd_high)
        write(target, to, first)
        write(target, to + SIDE, second)
        write(target, to + 2 * SIDE, third)
        write(target, to + 3 * SIDE, fourth)
        to += 4 * SIDE
