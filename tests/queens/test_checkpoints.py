"""Checkpoint files: resuming, damage, refusals, shards and merging."""

import itertools
import shutil
import signal
import subprocess
import sys
import time

import pytest

from _fastcore.budget import Budget
from nqueens_fast import CheckpointError, IncompleteCount, count, count_shard, merge
from nqueens_fast._runs import running
from nqueens_fast._runs.checkpoint import open_checkpoint
from nqueens_fast._runs.piece_index import PieceIndex
from nqueens_fast._runs.records import Finished, Reader, Run, _sealed, header_line, record_line
from tests.queens.helpers import RELEASED
from tests.queens.published import COUNTS
from tests.support import environment, python


@pytest.fixture
def path(tmp_path):
    return tmp_path / "count.ckpt"


@pytest.fixture
def whole(path):
    """The bytes of a finished checkpoint for n = 10, which also stands at `path`."""
    count(10, checkpoint=path)
    return path.read_bytes()


def records(path):
    with path.open("rb") as file:
        found = [record for record in Reader(file, "test", Budget()) if not isinstance(record, Run)]
    return [record[:2] for record in found]  # without runs and times


def assert_each_piece_once(path, n):
    found = [record[0] for record in records(path)]
    assert len(found) == len(set(found)) == len(PieceIndex(n))


def test_a_finished_checkpoint_is_read_not_recounted(path, whole, monkeypatch):
    monkeypatch.setattr(running, "count_task", None)
    assert count(10, checkpoint=str(path)).total == 724
    assert path.read_bytes() == whole


@pytest.mark.parametrize("n", [0, 1, 2, 5])
def test_tiny_boards_have_checkpoints_too(path, n):
    assert count(n, checkpoint=path) == count(n, checkpoint=path) == merge(path) == count(n)


def test_a_file_cut_at_any_byte_resumes(path, whole):
    expected = count(10)
    for size in [*range(140), *range(140, len(whole), 59), len(whole) - 1]:
        path.write_bytes(whole[:size])
        assert count(10, checkpoint=path, threads=1 + size % 2) == expected
        assert_each_piece_once(path, 10)


@pytest.mark.parametrize("zeros", [1, 40, 5000, 200_000])
@pytest.mark.parametrize("written", [0, 1, 39, 40, 150])
def test_zeros_left_by_a_power_cut_are_dropped(path, whole, written, zeros):
    other = path.with_name("other.ckpt")
    other.write_bytes(whole)
    path.write_bytes(whole[:written] + bytes(zeros))
    assert merge([path, other]).total == 724
    assert count(10, checkpoint=path).total == 724
    assert_each_piece_once(path, 10)


@pytest.mark.parametrize("zeros", [1, 22, 150, 70_000])
@pytest.mark.parametrize("start", [0, 20, 39, 40, 100, 200])
def test_zeros_before_later_records_cost_only_the_records_that_they_tear(path, whole, start, zeros):
    end = start + min(zeros, 150)
    lines = whole.splitlines(keepends=True)
    path.write_bytes(whole[:start] + bytes(zeros) + whole[end:])
    assert len(records(path)) >= len(lines) - 3 - whole[start:end].count(b"\n")
    assert count(10, checkpoint=path).total == merge(path).total == 724
    assert_each_piece_once(path, 10)


@pytest.mark.parametrize(
    "copy", [lambda text: text.replace(b"\n", b"\r\n"), lambda text: b"\xef\xbb\xbf" + text + b"\n"]
)
def test_a_file_that_went_through_windows_still_opens(path, whole, copy):
    path.write_bytes(copy(b"".join(whole.splitlines(keepends=True)[:9])))
    assert count(10, checkpoint=path).total == 724
    assert_each_piece_once(path, 10)


@pytest.mark.skipif(sys.platform == "win32", reason="needs SIGKILL")
def test_a_count_killed_again_and_again_counts_nothing_twice(path):
    count(17)
    arguments = ["count", "18", "--threads", "1", "--checkpoint", path]
    command = [sys.executable, "-m", "nqueens_fast", *arguments]
    for size in (500, 3000):
        with subprocess.Popen(command, env=environment()) as process:
            while process.poll() is None and not (path.exists() and path.stat().st_size > size):
                time.sleep(0.001)
            process.kill()
        assert process.returncode in (0, -signal.SIGKILL)
    assert count(18, checkpoint=path).total == COUNTS[18][0]
    assert_each_piece_once(path, 18)


@pytest.mark.skipif(sys.platform == "win32", reason="needs a limit on file sizes")
def test_a_full_disk_is_reported_and_loses_nothing(path):
    count(12)
    script = f"""if True:
        import resource, sys
        from nqueens_fast._cli import main
        resource.setrlimit(resource.RLIMIT_FSIZE, (333, 333))
        sys.argv[1:] = ["count", "12", "--checkpoint", {str(path)!r}]
        main()
    """
    process = python("-B", "-c", script)
    assert (process.returncode, path.stat().st_size) == (2, 333)
    assert f"{path}: File too large; the work recorded so far is safe" in process.stderr
    kept = records(path)
    assert count(12, checkpoint=path).total == 14200
    assert records(path)[: len(kept)] == kept != []
    assert_each_piece_once(path, 12)


def replace_line(text, number, line):
    lines = text.splitlines(keepends=True)
    lines[number - 1] = line
    return b"".join(lines)


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda text: b"My notes\n", "is not a checkpoint"),
        (lambda text: bytes(100_000) + b"data", "is not a checkpoint"),
        (lambda text: b"no newline", "is not a checkpoint"),
        (lambda text: bytes(range(256)) * 50, "is not a checkpoint"),
        (lambda text: text.replace(b"n=10", b"n=11"), "line 1, is corrupt: the header is damaged"),
        (
            lambda text: text.replace(b"checkpoint 2", b"checkpoint 3"),
            "format 3, which needs a newer release",
        ),
        (lambda text: text + header_line(10, 3), "format 3, which needs a newer release"),
        (
            lambda text: replace_line(text, 4, b"s 1 0 5 00000000\n"),
            "line 4, is corrupt: its checksum is wrong",
        ),
        (lambda text: text + b"s 1 0 5 00000000\n", "its checksum is wrong"),
        (lambda text: text + _sealed(11, b"s 1 0 5") + b"\n", "its checksum is wrong"),
        (lambda text: text + _sealed(10, b"s 1 9 5") + b"\n", "n = 10 has no piece s 1 9"),
        (lambda text: text + _sealed(10, b"s fff 0 5") + b"\n", "n = 10 has no piece s fff 0"),
        (lambda text: text + _sealed(10, b"x 1") + b"\n", "no known kind of record"),
        (
            lambda text: text + _sealed(10, b"q 0 998") + b"\n",
            "gives 998 for piece q 0, and an earlier line 0",
        ),
    ],
)
def test_a_corrupt_or_foreign_file_is_refused_and_left_alone(path, whole, damage, message):
    path.write_bytes(damage(whole))
    with pytest.raises(CheckpointError, match=message):
        count(10, checkpoint=path)
    assert path.read_bytes() == damage(whole)


def test_no_changed_byte_changes_the_answer(path, whole):
    for place in range(0, len(whole), 5):
        path.write_bytes(whole[:place] + bytes([whole[place] ^ 1]) + whole[place + 1 :])
        try:
            assert merge(path).total == 724
        except (CheckpointError, IncompleteCount):
            continue
        pytest.fail(f"byte {place} is not covered by a checksum")


def test_a_file_for_another_size_is_refused(path, whole):
    with pytest.raises(CheckpointError, match="for n = 10, not for n = 11"):
        count(11, checkpoint=path)
    assert path.read_bytes() == whole


def test_a_file_in_use_is_refused(path, whole):
    with open_checkpoint(path, 10, Budget()):
        process = python("-m", "nqueens_fast", "count", 10, "--checkpoint", path)
        with pytest.raises(CheckpointError, match="in use"):
            count(10, checkpoint=path)
        assert merge(path).total == 724
    assert (process.returncode, process.stderr) == (
        2,
        f"error: {path} is in use by another count\n",
    )
    assert path.read_bytes() == whole


@pytest.mark.parametrize(
    "sample", sorted(RELEASED.glob("format?-n??.ckpt")), ids=lambda sample: sample.stem
)
def test_files_of_every_released_format_resume(path, sample):
    """Each sample is shard 2 of 3, as its format's first release wrote it. Never rewrite them."""
    shutil.copy(sample, path)
    n = int(sample.stem.partition("-n")[2])
    assert count(n, checkpoint=path).total == COUNTS[n][0]
    assert path.read_bytes().startswith(sample.read_bytes())

    path.unlink()
    count_shard(n, 2, 3, checkpoint=path)
    assert set(records(path)) == set(records(sample))


def test_a_finished_file_of_format_1_stays_as_it_is(path):
    sample = RELEASED / "format1-n13-finished.ckpt"
    shutil.copy(sample, path)
    assert count(13, checkpoint=path).total == merge(path, output=path).total == 73712
    assert path.read_bytes() == sample.read_bytes()


def test_resuming_format_1_keeps_its_records_wherever_it_is_cut_short(path):
    sample = RELEASED / "format1-n13-unfinished.ckpt"
    old = sample.read_bytes().rpartition(b"\n")[0] + b"\n"  # a full disk tore its last line
    shutil.copy(sample, path)
    assert count(13, checkpoint=path).total == 73712
    resumed = path.read_bytes()
    assert resumed.startswith(old + header_line(13) + b"run ")
    for size in range(len(old), len(old) + 160, 9):
        for rest in (b"", bytes(30) + resumed[size + 30 :]):
            path.write_bytes(resumed[:size] + rest)
            assert count(13, checkpoint=path).total == 73712
            assert path.read_bytes().startswith(old)
            assert merge(path).sources[0].pieces == 27
            assert_each_piece_once(path, 13)


def test_both_formats_merge_and_keep_their_sources(tmp_path, path):
    old = RELEASED / "format1-n13-sharded.ckpt"
    files = [old, *shards(tmp_path, 13, [2, 3], 3)]
    merged = merge(files, output=path)
    assert merged == count(13)
    assert [(source.pieces, source.date) for source in merged.sources[:1]] == [(28, None)]
    assert sorted(source.pieces for source in merged.sources[1:]) == [27, 28]
    gathered = path.read_bytes()
    assert merge(path).sources == merge([path, *files], output=path).sources == merged.sources
    assert path.read_bytes() == gathered


def shards(folder, n, numbers, of):
    paths = [folder / f"{number}-of-{of}.ckpt" for number in numbers]
    for number, path in zip(numbers, paths, strict=True):
        count_shard(n, number, of, checkpoint=path)
    return paths


@pytest.mark.parametrize(("n", "of"), [(4, 40), (13, 3), (16, 5)])
def test_shards_merge_into_the_counts(tmp_path, n, of):
    assert merge(shards(tmp_path, n, range(1, of + 1), of)) == count(n)


def test_files_may_overlap(tmp_path):
    files = shards(tmp_path, 12, [1], 2) + shards(tmp_path, 12, [1, 2, 4], 4)
    assert merge(files + files) == count(12)


def test_merge_says_what_is_missing_and_its_output_resumes(tmp_path, path):
    files = shards(tmp_path, 12, [1, 3], 3)
    files[1].write_bytes(b"".join(files[1].read_bytes().splitlines(keepends=True)[:-2]))
    with pytest.raises(IncompleteCount) as raised:
        merge(files, output=path)
    missing = list(raised.value.missing())
    assert f"lacks {len(missing)} of its {len(PieceIndex(12))} pieces" in str(raised.value)
    assert f"shard 2/3 has no file: {len(missing) - 2} pieces missing" in str(raised.value)
    assert "shard 3/3 is unfinished: 2 pieces missing" in str(raised.value)

    before = path.read_text()
    assert count(12, checkpoint=path).total == 14200
    added = path.read_text().removeprefix(before).splitlines()
    assert sorted(line.rsplit(" ", 4)[0] for line in added[1:]) == sorted(missing)


def test_merge_names_both_sides_of_a_conflict(tmp_path, path, whole):
    piece, value = records(path)[1]
    other = tmp_path / "other.ckpt"
    header = whole.splitlines(keepends=True)[0]
    other.write_bytes(header + record_line(10, Finished(piece, value + 8)))
    with pytest.raises(CheckpointError, match="disagree on 1 piece") as raised:
        merge([path, other], output=tmp_path / "out.ckpt")
    assert f"{value} in {path}, line 4; {value + 8} in {other}, line 2" in str(raised.value)
    assert not (tmp_path / "out.ckpt").exists()


def test_merge_refuses_before_it_reads_the_records(tmp_path, path, whole):
    """With no time at all, reading a record would raise `TimeoutError`."""
    with pytest.raises(FileNotFoundError):
        merge([path, tmp_path / "absent"], timeout=0)
    with pytest.raises(FileNotFoundError):
        merge(path, output=tmp_path / "absent" / "all", timeout=0)
    with pytest.raises(CheckpointError, match="for n = 16, but"):
        merge([path, RELEASED / "format1-n16.ckpt"], timeout=0)
    with open_checkpoint(path, 10, Budget()), pytest.raises(CheckpointError, match="in use"):
        merge(path, output=path, timeout=0)


def test_merge_into_one_of_its_files_only_adds_to_it(tmp_path):
    one, two = shards(tmp_path, 10, [1, 2], 2)
    before = one.read_bytes()
    assert merge([one, two], output=one) == merge(one) == count(10)
    assert one.read_bytes().startswith(before)


def test_merge_refuses_mixed_sizes_and_nothing(tmp_path, path, whole):
    with pytest.raises(CheckpointError, match=r"for n = 9, but .* is for n = 10"):
        merge(itertools.chain([path], shards(tmp_path, 9, [1], 2)))
    with pytest.raises(CheckpointError, match="no file was given"):
        merge([])
    with pytest.raises(ValueError, match="the shard must be a whole number from 1 to 3, not 0"):
        count_shard(10, 0, 3, checkpoint=path)
