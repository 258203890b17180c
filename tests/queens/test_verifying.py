"""`verify` agrees with true checkpoints, and names the lines of false ones."""

import ast
import json
import os
import shutil
from pathlib import Path

import pytest

from _fastcore.budget import Budget
from nqueens_fast import (
    CheckpointError,
    Verification,
    count,
    count_shard,
    merge,
    reference,
    solutions,
    verify,
)
from nqueens_fast._counting import pieces
from nqueens_fast._counting.pieces import SplitPiece, SymmetricPiece
from nqueens_fast._runs.piece_index import PieceIndex
from nqueens_fast._runs.records import Finished, header_line, record_line
from nqueens_fast._verifying import audit, recounting
from tests.queens.helpers import RELEASED, falsify, run
from tests.support import ROOT, interrupted_after


def recounted(n, piece):
    return sum(part.recount(Budget()) for part in recounting.Recounter(n).parts(piece))


@pytest.fixture
def twelve(tmp_path):
    count(12, checkpoint=tmp_path / "12.ckpt")
    return tmp_path / "12.ckpt"


@pytest.mark.parametrize("n", [2, 4, 7, 10, 13])
def test_every_piece_of_a_true_count_passes(n, tmp_path):
    count(n, variant="color-split", checkpoint=tmp_path / "a")
    found = verify(tmp_path / "a", pieces=None)
    assert (found.checked, found.wrong, found.share) == (len(PieceIndex(n)), [], 1)


def test_a_released_checkpoint_with_several_batches_passes():
    found = verify([RELEASED / "format1-n16.ckpt"], pieces=8, seed=3)
    assert (found.n, found.checked, found.wrong) == (16, 8, [])
    assert (found.seed, len(set(found.pieces)), found.sources[0].pieces) == (3, 8, 50)


@pytest.mark.parametrize("n", [5, 8, 9])
def test_the_recount_adds_up_to_the_listed_boards(n):
    boards = list(map(tuple, solutions(n).tolist()))
    index = PieceIndex(n)
    totals = {None: 0, 2: 0, 4: 0}
    for number, group in enumerate(index.groups):
        for place in range(group.size):
            piece = index.piece(number, place)
            totals[getattr(piece, "turn", None)] += recounted(n, piece)
    assert totals[None] == len(boards)
    for turn, quarter_turns in ((2, 2), (4, 1)):
        assert totals[turn] == sum(reference.rotate(b, quarter_turns) == b for b in boards)


@pytest.mark.parametrize("n", range(25, 33))
def test_large_boards_have_the_counters_batches(n):
    k = 2 + n % 2
    piece = SplitPiece(int(pieces.even_row_sets(n, k)[0]), 1)
    rows = {part.recount.args[1] for part in recounting.Recounter(n).parts(piece)}
    odd_rows = {sum(1 << row // 2 for row in black if row % 2) for black in rows}
    assert odd_rows == set(pieces.batch_rows(n, piece).tolist())


def test_a_symmetric_piece_may_fix_several_rows():
    boards = solutions(10).tolist()
    turned = [board for board in boards if list(reference.rotate(board, 2)) == board]
    for board in turned:
        alike = sum(other[3:5] == board[3:5] for other in turned)
        assert recounted(10, SymmetricPiece(2, (board[4], board[3]))) == 2 * alike
    assert turned


@pytest.mark.parametrize("start", ["s ", "h ", "q "])
def test_an_error_that_passes_the_check_modulo_8_is_named(twelve, start):
    line = falsify(twelve, 12, start, 8)
    for add_up in (merge, lambda path: count(12, checkpoint=path)):
        with pytest.raises(ArithmeticError, match="differs from the published 14200 and 1787"):
            add_up(twelve)
    (wrong,) = verify(twelve, pieces=None).wrong
    assert (wrong.path, wrong.line, wrong.recorded - wrong.recounted) == (str(twelve), line, 8)
    assert twelve.read_text().splitlines()[line - 1].startswith(f"{wrong.piece} {wrong.recorded} ")


def test_the_seed_chooses_a_sample_with_every_kind(tmp_path):
    path = tmp_path / "all wrong"
    index = PieceIndex(10)
    every = [
        index.piece(number, place)
        for number, group in enumerate(index.groups)
        for place in range(group.size)
    ]

    def sample(order, **options):
        lines = [record_line(10, Finished(piece, 10**6)) for piece in order]
        path.write_bytes(header_line(10) + b"".join(lines))
        found = verify(path, pieces=3, **options)
        assert set(found.pieces) == {wrong.piece for wrong in found.wrong}
        return frozenset(found.pieces)

    samples = {sample(every, seed=seed) for seed in range(6)}
    assert len(samples) > 3
    assert all(sorted(name[0] for name in names) == ["h", "q", "s"] for names in samples)
    assert sample(every, threads=1) == sample(every[::-1], threads=3)


def test_files_that_disagree_are_judged(twelve, tmp_path):
    faulty = Path(shutil.copy(twelve, tmp_path / "faulty"))
    lines = sorted(falsify(faulty, 12, start, 1) for start in ("s ", "h "))
    found = verify([faulty, twelve, faulty], pieces=1)
    assert [(wrong.path, wrong.line) for wrong in found.wrong] == [(str(faulty), n) for n in lines]


def test_the_command(twelve, tmp_path):
    count_shard(12, 1, 2, checkpoint=tmp_path / "half")
    half = (len(PieceIndex(12)) + 1) // 2
    result = run("verify", tmp_path / "half", "--pieces", 2)
    assert result.exit_code == 0
    assert result.stdout.startswith(f"Recounted 2 of {half} recorded pieces for n = 12 (")
    line = falsify(twelve, 12, "s ", 16)
    result = run("verify", twelve, "--all")
    assert result.exit_code == 1
    assert result.stdout.startswith(f"{twelve}, line {line}: piece s ")
    assert "(100%), and found 1 wrong line.\nChecked with seed 0: " in result.stdout
    assert result.stdout.splitlines()[-1].startswith("From fast-puzzles ")
    record = json.loads(run("verify", twelve, "--all", "--json").stdout)
    assert (record["wrong"][0]["line"], record["share"]) == (line, 1)
    assert record == verify(twelve, pieces=None).to_dict()
    assert "not both" in str(run("verify", twelve, "--all", "--pieces", 3).exception)


def test_a_long_recount_can_be_stopped(twelve, tmp_path):
    verify(twelve)  # loads the kernels
    path = tmp_path / "28.ckpt"
    piece = PieceIndex(28).piece(len(PieceIndex(28).groups) // 2, 0)
    assert isinstance(piece, SplitPiece)
    path.write_bytes(header_line(28) + record_line(28, Finished(piece, 8)))
    with pytest.raises(TimeoutError, match=r"time limit.*\nNothing was checked, of 1 recorded "):
        verify(path, timeout=0.2)
    assert interrupted_after(0.2, lambda: verify(path))


def test_a_file_without_pieces_does_not_pass(tmp_path):
    (tmp_path / "a").write_bytes(header_line(12))
    result = run("verify", tmp_path / "a")
    assert result.stdout == "Nothing was checked, of 0 recorded pieces for n = 12.\n"
    assert (result.exit_code, verify(tmp_path / "a").share) == (1, 0)


def test_nearly_all_is_not_rounded_to_all():
    assert "(99.9%)" in Verification(26, 99_999, 100_000, [], 0, [], []).summary


@pytest.mark.skipif(not Path("/dev/fd").is_dir(), reason="pipes have no names")
def test_a_pipe_is_merged_but_does_not_pass_unread(twelve):
    def through_a_pipe(function):
        reading, writing = os.pipe()
        with os.fdopen(reading, "rb"):
            os.write(writing, twelve.read_bytes())
            os.close(writing)
            return function(f"/dev/fd/{reading}")

    assert through_a_pipe(merge).total == 14200
    with pytest.raises(CheckpointError, match="cannot be a pipe"):
        through_a_pipe(verify)


def test_ctrl_c_keeps_the_wrong_lines_that_were_found(twelve, monkeypatch):
    def one_wrong_piece(n, pieces, *_):
        yield pieces[0], 1
        raise KeyboardInterrupt

    monkeypatch.setattr(audit, "_recounted", one_wrong_piece)
    result = run("verify", twelve)
    assert result.exit_code == 130
    assert "the recount gives 1\nRecounted 1 of " in result.stderr


def test_bad_input_is_named(twelve, tmp_path):
    with pytest.raises(ValueError, match="pieces must be a whole number of at least 1, not 0"):
        verify(twelve, pieces=0)
    with pytest.raises(CheckpointError, match="no file was given"):
        verify([])
    with pytest.raises(CheckpointError, match="for n = 16, but"):
        verify([twelve, RELEASED / "format1-n16.ckpt"])
    with pytest.raises(FileNotFoundError):
        verify(tmp_path / "missing")


def test_the_recount_takes_only_the_names_of_pieces_from_the_counter():
    taken = {
        name.name
        for file in ("_verifying/recounting.py", "_kernels/recount.py")
        for node in ast.walk(ast.parse((ROOT / "nqueens_fast" / file).read_text()))
        if isinstance(node, ast.ImportFrom) and node.module.startswith("nqueens_fast")
        for name in node.names
        if node.module != "nqueens_fast._kernels.recount"
    }
    assert taken == {"QUARTER_TURN", "Piece", "SplitPiece", "SymmetricPiece"}
