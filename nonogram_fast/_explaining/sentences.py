"""Why each line rule holds, as a clause that names the blocks and cells concerned."""

import itertools

from _fastcore.text import counted
from nonogram_fast._deducing.applier import RuleStep
from nonogram_fast._explaining.line_words import LineWords
from nonogram_fast._explaining.phrases import clause_list, stretches
from nonogram_fast._model import CROSSED, room_needed


class Scene:
    """A rule's step on a line. `places`, `blocks` and `filled` run in the rule's direction."""

    def __init__(self, words: LineWords, before: list[int], step: RuleStep) -> None:
        after = step.cells[: len(before)].tolist()
        self.words = words
        self.before = before
        self.direction = step.direction
        self.places = step.places[:: step.direction]
        self.blocks = step.blocks[:: step.direction]
        self.clue = words.blocks[step.blocks.start : step.blocks.stop][:: step.direction]
        self.lengths = [length for length, _ in self.clue]
        self.slack = len(self.places) - room_needed(self.clue)
        self.filled = [place for place in self.places if before[place] > 0]
        self.changed = [place for place, value in enumerate(after) if value != before[place]]
        self.new_crosses = {place for place in self.changed if after[place] == CROSSED}
        self.remaining = "" if len(self.blocks) == len(words.blocks) else "remaining "
        """The word to put before "block" if some blocks are finished."""

    @property
    def span(self) -> str:
        """The places that the rule looked at, as in "columns 2-9"."""
        return self.at(*self.places)

    @property
    def first_block(self) -> str:
        """As in "the 3"."""
        return self.words.block(self.blocks[0])

    @property
    def starts(self) -> str:
        """What a block does at the end that the rule works from."""
        return "starts" if self.direction > 0 else "ends"

    def at(self, *places: int) -> str:
        """As in "columns 2-3 and 5"."""
        return self.words.places(sorted(places))

    def cell(self, place: int) -> str:
        """As in "the filled cell in column 2"."""
        return f"the {self.words.color(self.before[place])} cell in {self.at(place)}"

    def closed_runs(self, length: int) -> list[range]:
        """The runs of this length that the step puts a cross beside."""
        runs = [run for run in stretches(sorted(self.filled)) if len(run) == length]
        return [run for run in runs if {run.start - 1, run.stop} & self.new_crosses]

    def overlaps(self) -> dict[int, range]:
        """The blocks that gain cells by overlap, with all the places that each must cover."""
        overlaps = {}
        changed = set(self.changed)
        earliest = 0
        previous_color = None
        for block, (length, color) in zip(self.blocks, self.clue, strict=True):
            if color == previous_color:
                earliest += 1
            covered = self.places[earliest + self.slack : earliest + length]
            if changed.intersection(covered):
                overlaps[block] = covered[:: self.direction]
            earliest += length
            previous_color = color
        return overlaps

    def coverage(self, overlaps: dict[int, range]) -> str:
        """As `LineWords.coverage`, but a lone block is "it"."""
        if len(self.blocks) == 1:
            return f"it covers {self.words.places(overlaps[self.blocks[0]])}"
        return self.words.coverage(overlaps)


def finished_line(scene: Scene) -> str:
    blocks = len(scene.words.blocks)
    if blocks == 0:
        return "it has no blocks"
    return "its block is complete" if blocks == 1 else "all its blocks are complete"


def overlap(scene: Scene) -> str:
    is_alone = len(scene.blocks) == 1
    subject = scene.first_block if is_alone else f"the {scene.remaining}blocks"
    if scene.slack == 0:
        return f"{subject} {_exact_fit(scene)}"
    spare = counted(scene.slack, "cell")
    if len(scene.places) < len(scene.before):
        room = f"must lie in {scene.span}, with {spare}"
    else:
        room = f"has {spare}" if is_alone else f"have {spare}"
    covers = scene.coverage(scene.overlaps())
    return f"{subject} {room} to spare. Pushed fully {scene.words.both_ways}, {covers}"


def _exact_fit(scene: Scene) -> str:
    """What blocks without slack do."""
    if len(scene.places) < len(scene.before):
        if len(scene.places) == 1:
            return f"can only lie in {scene.span}"
        return f"must lie in {scene.span}, with no cell to spare"
    whole_line = f"the whole {scene.words.line.kind}"
    if len(scene.blocks) == 1:
        return f"takes up {whole_line}"
    if sum(scene.lengths) < len(scene.places):
        return f"and the spaces between them take up {whole_line}"
    return f"take up {whole_line}"


def block_at_end(scene: Scene) -> str:
    place = scene.places[0]
    cell = scene.cell(place)
    if place in (0, len(scene.before) - 1):
        cause = f"{cell} is at the {scene.words.end(scene.direction)} end"
    else:
        cause = f"everything {scene.words.before(scene.direction)} {cell} is settled"
    return f"{cause}, so {scene.first_block} {scene.starts} there"


def out_of_reach(scene: Scene) -> str:
    length = scene.lengths[0]
    low, high = min(scene.filled), max(scene.filled)
    covered = range(low, high + 1)
    if len(covered) == length:
        limit = "and nothing more"
    else:
        reach = [place for place in scene.places if high - length < place < low + length]
        limit = f"and must stay within {scene.at(*reach)}"
    cause = f"{scene.first_block} is the only {scene.remaining}block"
    return f"{cause}, so it covers {scene.at(*covered)} {limit}"


def split_at_crosses(scene: Scene) -> str:
    gap = f"the gap in {scene.span}"
    if not scene.blocks:
        return _empty_gap(scene, gap)
    home = f"{gap} must hold {scene.words.block_list(sorted(scene.blocks))} and nothing else"
    if scene.slack == 0:
        return f"{home}, with no cell to spare"
    detail = "; ".join(_limits_in_gap(scene))
    return f"{home}. {detail[0].upper()}{detail[1:]}"


def _empty_gap(scene: Scene, gap: str) -> str:
    blocks = scene.words.blocks
    fitting = [block for block, (length, _) in enumerate(blocks) if length <= len(scene.places)]
    if not fitting:
        return f"{gap} is too short for {'the block' if len(blocks) == 1 else 'any block'}"
    if len(fitting) == 1:
        block = scene.words.block(fitting[0])
        return f"only {block} is short enough for {gap}, and it has to lie elsewhere"
    return f"every block that is short enough for {gap} has to lie elsewhere"


def _limits_in_gap(scene: Scene) -> list[str]:
    """What rules 2, 3 and 1 say about the blocks of a gap."""
    limits = []
    overlaps = scene.overlaps()
    if scene.places[0] in scene.filled:
        limits.append(f"{scene.first_block} {scene.starts} at {scene.cell(scene.places[0])}")
        overlaps.pop(scene.blocks[0], None)
    elif scene.new_crosses:
        limits.append(f"{scene.first_block} cannot reach far from {scene.cell(scene.filled[0])}")
    if overlaps:
        limits.append(f"pushed fully {scene.words.both_ways}, {scene.coverage(overlaps)}")
    return limits


def push_from_end(scene: Scene) -> str:
    side = scene.words.before(scene.direction)
    cause = f"{scene.first_block} does not fit {side} {scene.cell(scene.filled[0])}"
    reach = scene.at(scene.places[scene.lengths[0] - 1])
    return f"{cause}, so it covers that cell and reaches at least {reach}"


def longest_block(scene: Scene) -> str:
    length = max(scene.lengths)
    effect = _are_whole_blocks(scene, scene.closed_runs(length))
    return f"no {scene.remaining}block is longer than {length}, so {effect}"


def one_past_first_block(scene: Scene) -> str:
    started = "started" if scene.direction > 0 else "ended"
    assumption = f"if {scene.first_block} {started} in {scene.at(scene.places[0])}"
    obstacle = scene.cell(scene.places[scene.lengths[0]])
    return f"{assumption}, it would touch {obstacle} and grow too long"


def leading_ones(scene: Scene) -> str:
    ones = list(itertools.takewhile(lambda length: length == 1, scene.lengths))
    reach = scene.places[: 2 * len(ones)]
    runs = [run for run in scene.closed_runs(1) if run.start in reach]
    return f"only a 1 can lie in {scene.at(*reach)}, so {_are_whole_blocks(scene, runs)}"


def leading_ones_and_twos(scene: Scene) -> str:
    cells = scene.at(*scene.changed)
    if len(scene.changed) > 1:
        cells = f"any of {cells}"
    if max(scene.lengths) <= 2:
        limit = "is that long"
    else:
        limit = f"that long can lie so far toward the {scene.words.end(scene.direction)}"
    return f"filling {cells} would make a run of 3 or more, and no {scene.remaining}block {limit}"


def identify_run(scene: Scene) -> str:
    length = len(scene.places)
    run = _run_words(scene, scene.places)
    if not scene.blocks:
        return f"every block that can cover {run} is a {length}, so it is a whole block"
    covered = {*scene.places, *scene.changed} - scene.new_crosses
    low, high = min(covered), max(covered)
    if scene.lengths[0] == length:
        identity = f"{run} can only be {scene.first_block}"
    else:
        identity = f"{run} can only be part of {scene.first_block}"
        if len(covered) > length:
            identity += f", which covers {scene.at(*range(low, high + 1))} however it slides"
    parts = [identity]
    # A cross that merely closes the block needs no further reason.
    if any(place < low - 1 for place in scene.new_crosses):
        parts.append(f"no block remains to be placed {scene.words.before(1)} it")
    if any(place > high + 1 for place in scene.new_crosses):
        parts.append(f"no block remains to be placed {scene.words.before(-1)} it")
    return clause_list(parts)


def _run_words(scene: Scene, run: range) -> str:
    return scene.cell(run[0]) if len(run) == 1 else f"the run in {scene.at(*run)}"


def _are_whole_blocks(scene: Scene, runs: list[range]) -> str:
    if len(runs) > 1:
        return f"the runs in {scene.at(*itertools.chain(*runs))} are whole blocks"
    return f"{_run_words(scene, runs[0])} is a whole block"


REASONS = (
    finished_line,
    overlap,
    block_at_end,
    out_of_reach,
    split_at_crosses,
    push_from_end,
    longest_block,
    one_past_first_block,
    leading_ones,
    leading_ones_and_twos,
    identify_run,
)
"""By the rules' numbers."""
