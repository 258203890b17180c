"""The state of belief propagation.

Messages and marginals are base-2 logarithms. A cell has one *channel* in black and white, the odds
of black, and in color one for each value. The lines of an *axis*, the rows or the columns, are
sorted into *groups* of `LANES`, which are worked on together.

A *cell array* has a float for each channel of each cell, and is laid out for one axis: the vector
of a group, a place and a channel is at `(group * padded_length + place) * channels + channel`.
"""

from collections.abc import Callable
from typing import Self

from _fastcore.compiler.jit import inline
from _fastcore.compiler.spans import Float32s, Int32s, Int64s
from _fastcore.compiler.structs import Fixed, Struct
from nonogram_fast._kernels.beliefs.lanes import LANES
from nonogram_fast._kernels.board import Board

ROWS, COLUMNS = range(2)
"""The axes as numbers, which is all that a function pointer can take."""

GAP = -1
"""The label of an automaton's state between blocks. It has all bits set, so it is a mask too."""

CERTAIN = 80.0
"""The evidence against a value that is ruled out."""
MAX_MESSAGE = 18.0
"""With the field's limit, this stays far below `CERTAIN`, so that evidence always wins."""

START_WEIGHT = 2.0**40
"""The weight with which a pass starts: high, since weights mostly shrink."""
TINY_WEIGHT = 1e-36
"""This keeps a sum of weights that has underflowed from being zero."""
LEAST_RESCALED = 1e-20
"""Rescaling treats smaller weights as this one, so that its factor does not overflow."""
LONGEST_UNSCALED = 32
"""The weights of a line of up to this many cells stay in a float's range without rescaling."""

TILE = 4
"""The number of states that `monochrome` keeps in registers."""


class Axis(Struct):
    """The rows, or the columns."""

    first_line: Fixed
    lines: Fixed
    length: Fixed  # of a line
    padded_length: Fixed  # rounded up to whole vectors
    states: Fixed  # room for the states of an automaton

    # The groups. Lines are counted within the axis.
    open_lines: int  # those that were not settled at the start; they come first
    groups: int  # those with open lines
    order: Int32s  # for each lane of each group: its line, times `channels`
    offsets: Int32s  # for each line: the index of its first float in a cell array
    sort_keys: Int32s  # scratch

    # The automata.
    labels: Int32s  # for each group and state, a vector: `GAP`, or the color
    skips: Int32s  # likewise: -1 at the start of a block that may touch the one before
    finals: Int32s  # for each group, a vector: the last state
    lowest: Int32s  # for each group and place: the band's first state
    highest: Int32s  # and its last
    tile_starts: Int32s  # for each group and tile: the first place at which it meets the band
    tile_ends: Int32s  # and the place after the last

    messages: Float32s  # a cell array: from these lines to their cells
    updated_groups: int  # in the sweep that is under way

    # The clues as `simd_decimation` lays them out.
    simd_clues: Int32s
    most_blocks: int
    shifts: int


class Continuity(Struct):
    """The weights of the guide `continuity`: what a cell's neighbors add to its log odds."""

    first_strength: float  # a factor on all the others, which changes linearly over an episode
    last_strength: float

    # For each quadrant, by which of its corner and its two sides have the color.
    corner: float
    one_side: float
    corner_and_side: float
    both_sides: float
    square: float  # all three

    straight: float  # for each two opposite sides that have the color
    thin: float  # if no neighbor outside the cell's row has it, and likewise for its column
    isolated: float  # if no neighbor has it


class Frustration(Struct):
    """The weights of the guide `frustration`."""

    tolerance: float  # the part of a conflict that does not count
    half_heat: float  # the sum of a line's conflicts at which its heat tends to one half
    heat_rate: float  # the share by which the heat catches up in a sweep
    habit_rate: float  # likewise
    aversion: float  # the share of a habit that is taken off the field for each unit of heat
    doubt: float  # likewise for the marginal


class Beliefs(Struct):
    """Made by `annealing.new_beliefs`."""

    board: Board
    rows: Axis
    columns: Axis
    channels: Fixed
    update_group: Callable[[Self, int, int], int]  # `update_monochrome` or `update_colored`
    decimate: Callable[[Self], bool]  # `decimate` or `decimate_simd`
    root: Int64s  # the board's domains at the start of the episode

    # Cell arrays for the columns.
    evidence: Float32s  # what the board knows
    noise: Float32s
    field: Float32s  # the external field: evidence, noise and reinforcement
    marginals: Float32s  # in color, less the cell's highest
    to_rows: Float32s  # the messages from the cells to their rows

    # The episode's guide, if it has one.
    guide: Callable[[Self], int]  # `favor_continuity` or `relieve_frustration`
    is_guided: Fixed
    guidance: Float32s  # a cell array for the columns: what the guide adds to the field
    continuity: Continuity
    picture: Float32s
    frustration: Frustration
    habits: Float32s  # a cell array for the columns
    row_heat: Float32s  # by row
    column_heat: Float32s  # a vector for each group

    # Scratch for any pass over a group's automata.
    inputs: Float32s  # a cell array: the messages from the cells to the axis at work
    per_place: Float32s  # a few vectors for each place
    trellis: Float32s  # a vector for each place and state: the forward pass
    frontier: Float32s  # a vector for each state: the weights at one place
    simd_scratch: Int32s

    # The episode.
    running: int  # whether one is under way
    step: int  # its finished sweeps
    progress: float  # the share of its sweeps that the present one completes
    damping: float  # as in its profile
    threshold: float  # likewise
    gain: float  # the factor on the new value of a message

    generators: Int32s  # a vector of random number generators
    sweeps: int  # in all episodes


class Profile(Struct):
    """How an episode runs. A `first_` value changes linearly into its `last_` one."""

    damping: float  # the share of a message that stays
    first_exponent: float  # messages are raised to this power; above 1, that sharpens them
    last_exponent: float
    first_reinforcement: float  # the share of a marginal that feeds back into the field
    last_reinforcement: float
    first_noise: float
    last_noise: float
    threshold: float  # decimation rules out a value whose log odds are below minus this
    period: int  # it runs once in this many sweeps


@inline
def between(first: float, last: float, progress: float) -> float:
    """A value that changes linearly over an episode."""
    return first + (last - first) * progress


@inline
def log_odds(beliefs: Beliefs, row: int, column: int, value: int) -> float:
    """The log odds of a value against the cell's likeliest. For that one they are zero or more."""
    at = beliefs.columns.offsets[column] + row * beliefs.channels * LANES
    if beliefs.channels == 1:
        return float(beliefs.marginals[at] if value else -beliefs.marginals[at])
    return float(beliefs.marginals[at + value * LANES])
