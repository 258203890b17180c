"""Writing JSON, with the plainest keys, and a line for each clue and for each row of a grid."""

import json
from collections.abc import Sequence

from nonogram_fast._formats.text import file_text
from nonogram_fast._model import Puzzle

_TABLES = ("rows", "columns", "goal", "givens")


def write(puzzles: Sequence[Puzzle]) -> str:
    objects = ",\n".join(map(_object_text, puzzles))
    return f"{objects}\n" if len(puzzles) == 1 else f"[\n{objects}\n]\n"


def write_lines(puzzles: Sequence[Puzzle]) -> str:
    """JSON Lines. They are in ASCII, so that no program finds a line end in a title."""
    objects = (puzzle.to_dict() for puzzle in puzzles)
    return file_text(json.dumps(members, separators=(",", ":")) for members in objects)


def _object_text(puzzle: Puzzle) -> str:
    members = []
    for key, value in puzzle.to_dict().items():
        if key in _TABLES:
            rows = ",\n".join(f"    {json.dumps(row)}" for row in value)
            members.append(f'  "{key}": [\n{rows}\n  ]')
        else:
            members.append(f'  "{key}": {json.dumps(value, ensure_ascii=False)}')
    return "{\n" + ",\n".join(members) + "\n}"
