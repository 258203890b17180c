"""Reading puzzle files, and making puzzles of lists."""

import pytest

import nonogram_fast as nonograms

pytestmark = pytest.mark.benchmark(group="reading")

LARGE_FILE_BYTES = 50 * 10**6


@pytest.fixture(scope="module")
def tournament():
    return nonograms.puzzle_set("tournament")


@pytest.mark.parametrize("format", ["non", "xml", "json"])
def test_200_files(benchmark, tournament, format, tmp_path):
    chosen = [puzzle.replace(copyright="© 2026") for puzzle in tournament[::5]]
    paths = [tmp_path / f"{number}.{format}" for number in range(len(chosen))]
    for puzzle, path in zip(chosen, paths, strict=True):
        nonograms.dump(puzzle, path)
    assert benchmark(lambda: list(map(nonograms.load, paths))) == chosen


def test_a_tournament_file(benchmark, tournament, tmp_path):
    nonograms.dump(tournament, tmp_path / "set.txt")
    assert benchmark(nonograms.load_all, tmp_path / "set.txt") == tournament


@pytest.mark.parametrize("blocks", ["lengths", "pairs"])
def test_1000_puzzles_from_lists(benchmark, tournament, blocks):
    def listed(clues):
        if blocks == "pairs":
            return [list(clue) for clue in clues]
        return [[length for length, _ in clue] for clue in clues]

    clues = [(listed(puzzle.row_blocks), listed(puzzle.column_blocks)) for puzzle in tournament]
    assert benchmark(lambda: [nonograms.Puzzle(*both) for both in clues]) == tournament


@pytest.mark.long
@pytest.mark.parametrize("format", ["json", "xml"])
def test_a_large_file(benchmark, tournament, format, tmp_path):
    clues_only = [puzzle.replace(goal=None) for puzzle in tournament]
    copies = LARGE_FILE_BYTES / len(nonograms.dumps(clues_only, format))
    many = (clues_only * int(copies + 1))[: int(copies * len(clues_only))]
    nonograms.dump(many, tmp_path / f"large.{format}")
    assert benchmark.pedantic(nonograms.load_all, (tmp_path / f"large.{format}",)) == many
