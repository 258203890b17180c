"""A damaged file is refused with a proper message, or gives puzzles that are sound.

The profile gives the number of examples, so that `make fuzz` can run the properties long.
"""

import io
import json

import numpy as np
from hypothesis import example, given, strategies as st
from PIL import Image

from nonogram_fast import FORMATS, FormatError, dump, dumps, load_all, loads
from nonogram_fast._formats.registry import EXTENSIONS
from tests.nonogram.sample_files import CLEAN, SPELLINGS
from tests.nonogram.samples import COLORED, WIDE

PICTURE_FORMATS = ("grid", "answers", "pbm", "png")
LONGEST_MESSAGE = 400


def image_file(kind, mode):
    file = io.BytesIO()
    Image.fromarray(WIDE.goal < 0).convert(mode).save(file, kind)
    return file.getvalue()


TEXTS = [dumps(puzzle, format) for format, puzzle in CLEAN.values()]
TEXTS += [dumps([COLORED, WIDE], format) for format in ("non", "xml", "json", "jsonl")]
TEXTS += [content for _, content in SPELLINGS if isinstance(content, str)]
IMAGES = [image_file(kind, mode) for kind in ("PNG", "BMP", "GIF") for mode in ("1", "P", "RGB")]
IMAGES += [image_file("PPM", "1"), image_file("XBM", "1")]
PIECES = [*'01#.,;:/"<>[]{}$=-?&| \t\n\r\0é²٣１', "", "rows", "color a ", "null", "99999", "\n\n"]
INSERTIONS = st.sampled_from(PIECES).map(str.encode) | st.binary(max_size=3)


@st.composite
def with_other_bytes(draw, originals):
    """A file in which a few short runs of bytes are replaced."""
    data = draw(st.sampled_from(originals))
    for _ in range(draw(st.integers(1, 4))):
        start = draw(st.integers(0, len(data)))
        end = start + draw(st.integers(0, 12))
        data = data[:start] + draw(INSERTIONS) + data[end:]
    return data


@st.composite
def with_other_lines(draw):
    """A file in which a few lines are lost, or come from another file or another place."""
    lines = draw(st.sampled_from(TEXTS)).splitlines()
    spare = st.sampled_from(lines) | st.sampled_from(draw(st.sampled_from(TEXTS)).splitlines())
    for _ in range(draw(st.integers(1, 3))):
        start = draw(st.integers(0, len(lines)))
        end = start + draw(st.integers(0, 2))
        lines = lines[:start] + draw(st.lists(spare, max_size=2)) + lines[end:]
    return "\n".join(lines).encode()


DAMAGED_TEXTS = with_other_bytes([text.encode() for text in TEXTS]) | with_other_lines()

KEYS = (
    "rows columns cols goal givens palette width title puzzles problem length color version other"
)
JSON_KEYS = st.sampled_from(KEYS.split())
JSON_VALUES = st.recursive(
    st.integers(-1, 3) | st.sampled_from([None, True, 1.5, 2.0, 10**30, "", "1 1", "#.", "#f00"]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(JSON_KEYS, inner, max_size=3),
    max_leaves=12,
)


@st.composite
def with_other_members(draw):
    """Well-formed JSON, in which a few members have any value at all."""
    members = json.loads(dumps(draw(st.sampled_from([WIDE, COLORED])), "json"))
    for key in draw(st.lists(st.sampled_from(list(members)), max_size=3)):
        members.pop(key, None)
    members |= draw(st.dictionaries(JSON_KEYS, JSON_VALUES, max_size=3))
    return json.dumps(members).encode()


def assert_is_proper_refusal(error, data):
    assert error.cause.isprintable()
    assert 0 < len(error.cause) <= LONGEST_MESSAGE
    line_ends = data.count(b"\n") + data.count(b"\r")
    assert error.line is None or 1 <= error.line <= line_ends + 1


def assert_survives_a_round_trip(puzzle):
    back = loads(dumps(puzzle, "json"), "json")
    assert back == puzzle
    assert back.palette == puzzle.palette
    assert back.title == puzzle.title
    assert np.array_equal(back.goal, puzzle.goal)


def checked_reading(data, format, extension=""):
    """The puzzles in a file, or None if it is refused. Any other error fails the test."""
    file = io.BytesIO(data)
    file.name = f"puzzle{extension}"
    try:
        puzzles = load_all(file, format)
    except FormatError as error:
        assert_is_proper_refusal(error, data)
        return None
    assert puzzles
    for puzzle in puzzles:
        assert_survives_a_round_trip(puzzle)
        if format in PICTURE_FORMATS:
            assert puzzle.check(puzzle.goal)
    return puzzles


@given(DAMAGED_TEXTS, st.just("") | st.sampled_from(sorted(EXTENSIONS)))
@example(b"\t\n", "")
def test_a_damaged_file_is_refused_or_reads_as_some_named_format_reads_it(data, extension):
    named_readings = [checked_reading(data, format) for format in FORMATS]
    detected = checked_reading(data, None, extension)
    assert detected is None or detected in named_readings


@given(with_other_members())
def test_json_with_any_values_is_refused_or_sound(data):
    assert checked_reading(data, "json") == checked_reading(data, None)


@given(with_other_bytes(IMAGES))
def test_a_damaged_image_is_refused_or_sound(data):
    checked_reading(data, "png")


def test_an_image_that_is_cut_short_is_refused_or_whole(tmp_path):
    dump(COLORED, tmp_path / "a.png")
    data = (tmp_path / "a.png").read_bytes()
    readings = [checked_reading(data[:end], "png") for end in range(len(data) + 1)]
    first_whole = readings.index([COLORED])
    assert first_whole > data.index(b"IDAT")
    assert all(reading in (None, [COLORED]) for reading in readings)
