"""A damaged file is refused with a proper message, or gives puzzles that are sound."""

import io

import numpy as np
from hypothesis import given, settings, strategies as st

from nonogram_fast import FORMATS, FormatError, dump, dumps, load_all, loads
from tests.nonogram.sample_files import CLEAN, SPELLINGS
from tests.nonogram.samples import COLORED

ORIGINALS = [dumps(puzzle, format) for format, puzzle in CLEAN.values()]
ORIGINALS += [content for _, content in SPELLINGS]
PICTURE_FORMATS = ("grid", "answers", "pbm", "png")
PIECES = [*'01#.,;:/"<>[]{}$=-?& \t\n\0é²٣', "", "rows", "color a ", "null", "99999", "\n\n"]
INSERTIONS = st.sampled_from(PIECES).map(str.encode) | st.binary(max_size=3)
LONGEST_MESSAGE = 400


@st.composite
def damaged_files(draw):
    """A file in which a few short runs of bytes are replaced."""
    content = draw(st.sampled_from(ORIGINALS))
    data = content.encode() if isinstance(content, str) else content
    for _ in range(draw(st.integers(1, 4))):
        start = draw(st.integers(0, len(data)))
        end = start + draw(st.integers(0, 12))
        data = data[:start] + draw(INSERTIONS) + data[end:]
    return data


def assert_is_proper_refusal(error, data):
    assert error.cause.isprintable()
    assert 0 < len(error.cause) <= LONGEST_MESSAGE
    line_ends = data.count(b"\n") + data.count(b"\r")
    assert error.line is None or 1 <= error.line <= line_ends + 1


def assert_survives_a_round_trip(puzzle):
    back = loads(dumps(puzzle, "json"))
    assert back == puzzle
    assert back.palette == puzzle.palette
    assert back.title == puzzle.title
    assert np.array_equal(back.goal, puzzle.goal)


def checked_reading(data, format):
    """The puzzles in a file, or None if it is refused. Any other error fails the test."""
    try:
        puzzles = load_all(io.BytesIO(data), format)
    except FormatError as error:
        assert_is_proper_refusal(error, data)
        return None
    assert puzzles
    for puzzle in puzzles:
        assert_survives_a_round_trip(puzzle)
        if format in PICTURE_FORMATS:
            assert puzzle.check(puzzle.goal)
    return puzzles


@settings(max_examples=200)
@given(damaged_files())
def test_a_damaged_file_is_refused_or_reads_as_some_named_format_reads_it(data):

    named_readings = [checked_reading(data, format) for format in FORMATS]
    detected = checked_reading(data, None)
    assert detected is None or detected in named_readings


def test_an_image_that_is_cut_short_is_refused_or_whole(tmp_path):
    dump(COLORED, tmp_path / "a.png")
    data = (tmp_path / "a.png").read_bytes()
    readings = [checked_reading(data[:end], "png") for end in range(len(data) + 1)]
    first_whole = readings.index([COLORED])
    assert first_whole > data.index(b"IDAT")
    assert all(reading in (None, [COLORED]) for reading in readings)
