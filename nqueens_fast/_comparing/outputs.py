"""Finding TOTAL and the nodes in what a counter has printed, without a look at the right answer.

A number is TOTAL if the output calls it so: by a label before it, the word "solutions" after it,
or the heading of its column. Failing that, it must be the only whole number besides n, on a line
without words.
"""

import re

_NUMBER = r"(?<![\w,-])(\d{1,3}(?:,\d{3}){1,12}|\d{1,40})(?!\w|,\d)"
_UNIT = r" *([mµun]?s|sec\w*)\b"
_TIME = re.compile(rf"(in )?(?<!\d)(\d+:\d+:[\d.]+|\d*\.\d[\d.e-]*({_UNIT})?|\d+{_UNIT})")
_LABELED = re.compile(rf"([a-z_ \t]*+)[\"':= \t]*+(?:{_NUMBER})?")
_SOLUTIONS = re.compile(rf"{_NUMBER} +(?:total +)?solutions?\b(?![ :=]*\d)")
_NODES = re.compile(rf"\bnodes[\"' \t]*[:=][ \t]*{_NUMBER}(?!\.\d)")

_NAMES = {"total", "solutions", "count", "answer", "result", "found"}
_FILLERS = {"the", "number", "of", "all", "for", "on", "a", "board", "is", "are"}


def totals_in(output: str, n: int) -> set[int]:
    """The numbers that `output` gives as TOTAL. It is clear only if there is exactly one."""
    output = output.lower()
    size = rf"\bn[ \"=:]*{n}\b|\b(q|n?queens)\({n}\)|\b{n}[ -]queens\b|\b{n} ?x ?{n}\b"
    text = _TIME.sub("?", re.sub(size, " ", _NODES.sub("?", output)))
    found = [number for label, number in _LABELED.findall(text) if number and _means_total(label)]
    found += _SOLUTIONS.findall(text)
    found += _in_table(output, n)
    return {int(number.replace(",", "")) for number in found or _alone(text, n)}


def nodes_in(output: str) -> int | None:
    """The number that `output` gives as in "nodes: K", unless there are several."""
    found = {int(number.replace(",", "")) for number in _NODES.findall(output.lower())}
    return found.pop() if len(found) == 1 else None


def _means_total(label: str) -> bool:
    """As "number of solutions" does, and "unique solutions" and "total nodes" do not."""
    words = set(label.replace("_", " ").split()) - _FILLERS
    return bool(words) and words <= _NAMES


def _in_table(output: str, n: int) -> list[str]:
    """What stands under "total" in the rows for n, of a table whose first heading is "n"."""
    found = []
    column = 0
    for line in output.splitlines():
        cells = line.replace(":", " ").split()
        if cells[:1] == ["n"] and "total" in cells and not re.search(r"\d", line):
            column = cells.index("total")
        elif 0 < column < len(cells) and cells[0] == str(n):
            found += re.findall(rf"^{_NUMBER}$", cells[column])
    return found


def _alone(text: str, n: int) -> list[str]:
    numbers = re.findall(_NUMBER, text)
    if len(numbers) == 2 and numbers[0] == str(n):
        del numbers[0]
    wordless = [line for line in text.splitlines() if not re.search("[a-z]", line)]
    is_unlabeled = any(re.findall(_NUMBER, line)[-1:] == numbers for line in wordless)
    return numbers if is_unlabeled else []
