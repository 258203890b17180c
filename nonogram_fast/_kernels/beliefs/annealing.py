"""The main loop of belief propagation.

A *sweep* updates the messages of the rows and then those of the columns. Plain sweeps soon settle
on a blur of many near-solutions, so each cell also feels an external *field*: slowly varying noise
that fades during an *episode*, and *reinforcement*, a share of its own last marginal, that grows.
Under these the marginals freeze, often into a solution. An episode may also have a *guide*, a
kernel that adds a further term to the field.
"""

import functools
from typing import Any

import numpy as np
from numpy.typing import NDArray

from _fastcore.compiler.jit import compact_kernel, inline
from _fastcore.compiler.pointers import function_pointer
from _fastcore.compiler.scalar import flush_denormals, set_float_mode
from _fastcore.compiler.spans import Span
from _fastcore.compiler.structs import Layout
from _fastcore.compiler.vector import convert, maximum
from nonogram_fast._kernels.beliefs import simd_decimation
from nonogram_fast._kernels.beliefs.automata import build_axis
from nonogram_fast._kernels.beliefs.cell_arrays import read_evidence, transpose_cells
from nonogram_fast._kernels.beliefs.colored import update_colored
from nonogram_fast._kernels.beliefs.decimation import decimate
from nonogram_fast._kernels.beliefs.lanes import LANES, clamp, every, floats, integers
from nonogram_fast._kernels.beliefs.monochrome import VECTORS_PER_PLACE, update_monochrome
from nonogram_fast._kernels.beliefs.state import (
    COLUMNS,
    ROWS,
    TILE,
    Axis,
    Beliefs,
    Profile,
    between,
    log_odds,
)
from nonogram_fast._kernels.board import Board, read_cells, restore
from nonogram_fast._kernels.ticks import DONE, PAUSED, SOLVED, TICKS_PER_CALL

_MAX_FIELD = 12.0  # apart from the evidence; see `MAX_MESSAGE`
_NOISE_MEMORY = 0.77  # the correlation of a cell's noise from one sweep to the next
_NOISE_NOVELTY = (1 - _NOISE_MEMORY**2) ** 0.5 / 2**31  # on a random int32; keeps the variance

# Linear congruential generators: one of 64 bits seeds those of 32 bits in the lanes.
_SEED_MULTIPLIER = 0x5851F42D4C957F2D
_SEED_INCREMENT = 0x14057B7EF767814F
_NOISE_MULTIPLIER = 747796405
_NOISE_INCREMENT = 1442695041


def new_beliefs(board: Board) -> Beliefs:
    """Room for belief propagation on a board. Call `initialize` next."""
    beliefs = _layout(board.height, board.width, board.values, board.stride).build()
    beliefs.board = board
    return beliefs


@functools.lru_cache(64)
def _layout(height: int, width: int, values: int, stride: int) -> Layout[Beliefs]:
    colored = values > 2
    channels = values if colored else 1
    longest = max(height, width)
    cell_array = _padded(height) * _padded(width) * channels
    states_per_cell = 2 if colored else 1  # a gap between two colors needs no cell
    states = states_per_cell * longest + 2 * TILE
    fits_lanes = not colored and longest <= simd_decimation.MAX_SIDE
    update_group = update_colored if colored else update_monochrome
    decimation = simd_decimation.decimate_simd if fits_lanes else decimate
    return Layout(
        Beliefs,
        rows=_axis_layout(0, height, width, states, cell_array),
        columns=_axis_layout(height, width, height, states, cell_array),
        channels=channels,
        update_group=function_pointer(update_group),
        decimate=function_pointer(decimation),
        evidence=cell_array,
        noise=cell_array,
        field=cell_array,
        marginals=cell_array,
        to_rows=cell_array,
        guidance=cell_array,
        picture=(height + 2) * (width + 2) + LANES,
        habits=0 if colored else cell_array,
        row_heat=_padded(height),
        column_heat=_padded(width),
        inputs=cell_array,
        per_place=(longest + 1) * max(VECTORS_PER_PLACE, channels) * LANES,
        trellis=(longest + 2) * states * LANES,
        frontier=states * LANES,
        generators=LANES,
        simd_scratch=simd_decimation.SCRATCH_ROOM,
        root=(height + width) * stride,
    )


def _axis_layout(
    first_line: int, lines: int, length: int, states: int, cell_array: int
) -> Layout[Axis]:
    slots = _padded(lines)
    groups = slots // LANES
    return Layout(
        Axis,
        first_line=first_line,
        lines=lines,
        length=length,
        padded_length=_padded(length),
        states=states,
        order=slots,
        offsets=slots,
        sort_keys=slots,
        labels=slots * states,
        skips=slots * states,
        finals=slots,
        lowest=groups * length,
        highest=groups * length,
        tile_starts=groups * states,
        tile_ends=groups * states,
        messages=cell_array,
        simd_clues=simd_decimation.CLUE_ROOM,
    )


def _padded(count: int) -> int:
    """Rounded up to whole vectors."""
    return count + -count % LANES


@compact_kernel
def initialize(beliefs: Beliefs, seed: int) -> None:
    """Make new beliefs ready. The board must be at the fixed point of line logic."""
    build_axis(beliefs, beliefs.rows)
    build_axis(beliefs, beliefs.columns)
    for lane in range(LANES):
        seed ^= seed >> 29
        seed = seed * _SEED_MULTIPLIER + _SEED_INCREMENT
        beliefs.generators[lane] = seed >> 32


@compact_kernel
def anneal(
    beliefs: Beliefs, profile: Profile, sweeps: int, retention: float, solution: NDArray[Any]
) -> int:
    """Run an episode, which starts from `retention` times the old messages. It may pause.

    If the outcome is `SOLVED`, `solution` has been written. The board is left as it was.
    """
    board = beliefs.board
    board.ticks = TICKS_PER_CALL
    float_mode = flush_denormals()
    if not beliefs.running:
        _start_episode(beliefs, retention)
    outcome = PAUSED
    while outcome == PAUSED:
        beliefs.progress = (beliefs.step + 1) / sweeps
        if not _sweep(beliefs, profile):
            break
        beliefs.step += 1
        if beliefs.step % profile.period == 0 and beliefs.decimate(beliefs):
            read_cells(board, solution)
            restore(board, beliefs.root)
            outcome = SOLVED
        elif beliefs.step == sweeps:
            outcome = DONE
    beliefs.running = outcome == PAUSED
    set_float_mode(float_mode)
    return outcome


@inline
def _start_episode(beliefs: Beliefs, retention: float) -> None:
    beliefs.step = 0
    read_evidence(beliefs)
    evidence = floats(beliefs.evidence)
    from_rows = floats(beliefs.rows.messages)
    from_columns = floats(beliefs.columns.messages)
    for at in range(len(evidence)):
        from_rows[at] *= retention
        from_columns[at] *= retention
        floats(beliefs.field)[at] = floats(beliefs.marginals)[at] = evidence[at]
        floats(beliefs.to_rows)[at] = evidence[at] + from_columns[at]


@inline
def _sweep(beliefs: Beliefs, profile: Profile) -> bool:
    """Start a sweep or carry on with it. Returns whether it was finished before ticks ran out."""
    rows, columns = beliefs.rows, beliefs.columns
    exponent = between(profile.first_exponent, profile.last_exponent, beliefs.progress)
    beliefs.gain = (1 - profile.damping) * exponent
    beliefs.damping = profile.damping
    beliefs.threshold = profile.threshold

    if not rows.updated_groups:
        transpose_cells(beliefs.channels, beliefs.to_rows, columns, beliefs.inputs, rows)
    if not _update_messages(beliefs, rows, ROWS):
        return False
    if not columns.updated_groups:
        transpose_cells(beliefs.channels, rows.messages, rows, beliefs.inputs, columns)
        inputs = floats(beliefs.inputs)
        for at in range(len(inputs)):
            inputs[at] += floats(beliefs.field)[at]
    if not _update_messages(beliefs, columns, COLUMNS):
        return False

    _update_marginals(beliefs)
    if beliefs.is_guided:
        ticks = beliefs.guide(beliefs)
        beliefs.board.ticks -= ticks
    _update_field(beliefs, profile)
    beliefs.board.ticks -= len(beliefs.inputs)
    beliefs.sweeps += 1
    rows.updated_groups = columns.updated_groups = 0
    return True


@inline
def _update_messages(beliefs: Beliefs, axis: Axis, axis_number: int) -> bool:
    """Whether the rest of an axis's groups were updated before ticks ran out."""
    while axis.updated_groups < axis.groups:
        if beliefs.board.ticks < 0:
            return False
        ticks = beliefs.update_group(beliefs, axis_number, axis.updated_groups)
        beliefs.board.ticks -= ticks
        axis.updated_groups += 1
    return True


@inline
def _cells_of(beliefs: Beliefs, group: int) -> tuple[int, int]:
    """The range of the vectors of a group of columns in a cell array."""
    start = group * beliefs.columns.padded_length * beliefs.channels
    return start, start + beliefs.columns.length * beliefs.channels


@inline
def _update_marginals(beliefs: Beliefs) -> None:
    channels = beliefs.channels
    marginals = floats(beliefs.marginals)
    for group in range(beliefs.columns.groups):
        start, end = _cells_of(beliefs, group)
        for at in range(start, end):
            marginals[at] = floats(beliefs.inputs)[at] + floats(beliefs.columns.messages)[at]
        if channels > 1:
            for cell in range(start, end, channels):
                _subtract_highest(marginals[cell:], channels)


@inline
def _update_field(beliefs: Beliefs, profile: Profile) -> None:
    """Compute the next field, and with it the messages to the rows."""
    field = floats(beliefs.field)
    noise = floats(beliefs.noise)
    share = between(profile.first_reinforcement, profile.last_reinforcement, beliefs.progress)
    reinforcement = every(share)
    amplitude = every(between(profile.first_noise, profile.last_noise, beliefs.progress))
    random = integers(beliefs.generators)[0]
    for group in range(beliefs.columns.groups):
        start, end = _cells_of(beliefs, group)
        for at in range(start, end):
            random = random * _NOISE_MULTIPLIER + _NOISE_INCREMENT
            draw = convert(random, np.float32)
            noise[at] = every(_NOISE_MEMORY) * noise[at] + every(_NOISE_NOVELTY) * draw
            bias = reinforcement * floats(beliefs.marginals)[at] + amplitude * noise[at]
            if beliefs.is_guided:
                bias += floats(beliefs.guidance)[at]
            field[at] = floats(beliefs.evidence)[at] + clamp(bias, every(_MAX_FIELD))
            floats(beliefs.to_rows)[at] = field[at] + floats(beliefs.columns.messages)[at]
    integers(beliefs.generators)[0] = random


@inline
def _subtract_highest(cell: Span, channels: int) -> None:
    highest = cell[0]
    for channel in range(1, channels):
        highest = maximum(highest, cell[channel])
    for channel in range(channels):
        cell[channel] -= highest


@compact_kernel
def read_log_odds(beliefs: Beliefs, odds: NDArray[Any]) -> None:
    """Write `log_odds` to an array that is indexed by row, column and value."""
    board = beliefs.board
    for row in range(board.height):
        for column in range(board.width):
            for value in range(board.values):
                odds[row, column, value] = log_odds(beliefs, row, column, value)
