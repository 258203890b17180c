"""What a group of lines tells its cells: the forward-backward algorithm on their automata.

The inputs give each plane of each cell a weight, and a placement weighs the product over its cells. A line's message to
a cell is the total weight of its placements for each plane of that cell, leaving out the cell's own weight.

Going forward, `forward` gets a row for each position: for each state of the band, the weight of all ways to get there.
Zeros separate the rows, and stand for the states outside the band. Going backward, `backward` holds the weight of all
ways to go on from each state.
"""

import numpy as np

from _fastcore.jit import inline, kernel
from _fastcore.vector import Vector, maximum, minimum, select, splat
from nonogram_fast._kernels.beliefs.automata import GAP
from nonogram_fast._kernels.beliefs.lanes import LANES, clamp, every, exp2, floats, integers, log2, masked
from nonogram_fast._kernels.beliefs.state import Beliefs, Side
from nonogram_fast._kernels.structs import Span
from nonogram_fast._kernels.words import Format

_START = 2.0**40  # weights start high, as they mostly shrink
_TINY = 1e-36  # keeps a sum that has underflowed from being zero
_LONGEST_UNSCALED = 32
_RESCALE_MASK = 7  # longer lines are brought back to `_START` every eight cells


@inline
def _rescaling(side: Side, position: int, row: Span, count: int) -> Vector:
    """The factor for the weights of the next cell."""
    if side.size <= _LONGEST_UNSCALED or position & _RESCALE_MASK != _RESCALE_MASK:
        return every(1)
    highest = every(1e-20)
    for index in range(count):
        highest = maximum(highest, row[index])
    return _START / highest


@inline
def _start_backward(backward: Span, side: Side, group: int) -> None:
    finals = integers(side.finals)[group]
    for state in range(side.highest[(group + 1) * side.size - 1] + 3):
        backward[state] = select(finals == state, every(_START), 0)


@kernel
def two_tone_pass(beliefs: Beliefs, down: int, group: int, _: Format) -> int:
    """Update the messages of a group of rows, or of columns if `down`. Returns the number of states visited."""
    side = beliefs.columns if down else beliefs.rows
    inputs, messages = floats(beliefs.inputs)[group * side.span :], floats(side.messages)[group * side.span :]
    lowest, highest = side.lowest[group * side.size :], side.highest[group * side.size :]
    kinds = integers(side.kinds)[group * side.states :]
    forward, backward, weights = floats(beliefs.forward), floats(beliefs.backward), floats(beliefs.weights)

    for position in range(side.size):
        odds = exp2(inputs[position])
        black = minimum(odds, 1)
        weights[2 * position], weights[2 * position + 1] = black, black / odds

    forward[0], forward[1], forward[2] = every(0), every(_START), every(0)
    last, end, scale = 1, 3, every(1)  # where state 0 would be in the last row, and where the next row begins
    for position in range(side.size):
        low, high = lowest[position], highest[position] + 1
        black, white = weights[2 * position] * scale, weights[2 * position + 1] * scale
        before, row = forward[last + low - 1], end - low
        for state in range(low, high):
            same, gap = forward[last + state], kinds[state] >> 31
            forward[row + state] = (before + masked(same, gap)) * select(gap < 0, white, black)
            before = same
        forward[row + high] = every(0)
        scale = _rescaling(side, position, forward[end:], high - low)
        last, end = row, row + high + 1

    visited, scale = end, every(1)
    damping, gain, cap = every(beliefs.damping), every(beliefs.gain), every(beliefs.cap)
    _start_backward(backward, side, group)
    for position in range(side.size - 1, -1, -1):
        low, high = lowest[position], highest[position] + 1
        black, white = weights[2 * position], weights[2 * position + 1]
        if_black, if_white, own = every(_TINY), every(_TINY), white / black
        black, white = black * scale, white * scale
        same, row = backward[low], end - 1 - high
        for state in range(low, high):
            after, gap = backward[state + 1], kinds[state] >> 31
            onward = after + masked(same, gap)
            backward[state] = onward * select(gap < 0, white, black)
            through = onward * forward[row + state]
            if_white += masked(through, gap)
            if_black += masked(through, ~gap)
            same = after
        backward[high] = every(0)
        scale = _rescaling(side, position, backward[low:], high - low)
        messages[position] = damping * messages[position] + gain * clamp(log2(if_black / if_white * own), cap)
        end = row + low
    return visited


@inline
def _weight(weights: Span, planes: int, kind: Vector) -> Vector:
    weight = weights[0]
    for color in range(1, planes):
        weight = select(kind == color, weights[color], weight)
    return weight


@kernel
def colored_pass(beliefs: Beliefs, down: int, group: int, _: Format) -> int:
    """The same as `two_tone_pass`, for any number of colors."""
    side, planes = beliefs.columns if down else beliefs.rows, beliefs.channels
    start = group * side.span * planes
    inputs, messages = floats(beliefs.inputs)[start:], floats(side.messages)[start:]
    lowest, highest = side.lowest[group * side.size :], side.highest[group * side.size :]
    kinds, skips = integers(side.kinds)[group * side.states :], integers(side.skips)[group * side.states :]
    forward, backward, weights = floats(beliefs.forward), floats(beliefs.backward), floats(beliefs.weights)

    for cell in range(0, side.size * planes, planes):
        best = inputs[cell]
        for plane in range(1, planes):
            best = maximum(best, inputs[cell + plane])
        for plane in range(planes):
            weights[cell + plane] = exp2(maximum(inputs[cell + plane] - best, -120))

    for index in range(5):
        forward[index] = every(_START if index == 2 else 0)
    last, end, scale = 2, 5, every(1)
    for position in range(side.size):
        low, high = lowest[position], highest[position] + 1
        row = end - low
        for state in range(low, high):
            ways = forward[last + state - 1] + masked(forward[last + state], kinds[state] >> 31)
            ways += masked(forward[last + state - 2], skips[state])
            forward[row + state] = ways * scale * _weight(weights[position * planes :], planes, kinds[state])
        forward[row + high] = forward[row + high + 1] = every(0)
        scale = _rescaling(side, position, forward[end:], high - low)
        last, end = row, row + high + 2

    visited, scale = end, every(1)
    damping, gain, cap = every(beliefs.damping), every(beliefs.gain), every(beliefs.cap)
    _start_backward(backward, side, group)
    for position in range(side.size - 1, -1, -1):
        low, high = lowest[position], highest[position] + 1
        row, own = end - 2 - high, weights[position * planes :]
        for state in range(low, high):
            onward = backward[state + 1] + masked(backward[state], kinds[state] >> 31)
            onward += masked(backward[state + 2], skips[state + 2])
            backward[state] = onward * scale * _weight(own, planes, kinds[state])
            forward[row + state] *= onward
        backward[high] = backward[high + 1] = every(0)
        scale = _rescaling(side, position, backward[low:], high - low)
        best = every(-1000)
        for plane in range(planes):
            total, wanted = every(_TINY), splat(plane if plane else GAP, np.int32, LANES)
            for state in range(low, high):
                total += select(kinds[state] == wanted, forward[row + state], 0)
            ruled_out = own[plane] < 2.0**-50
            own[plane] = select(ruled_out, every(-1000), log2(total) - log2(own[plane]))
            best = maximum(best, own[plane])
        for plane in range(planes):
            at = position * planes + plane
            messages[at] = damping * messages[at] + gain * maximum(own[plane] - best, -cap)
        end = row + low
    return visited * planes
