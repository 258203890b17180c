"""Showing and saving a comparison. Users' labels must stay text everywhere."""

import csv
import functools
import json
import re
import sys
from xml.etree import ElementTree

import pytest

import nonogram_fast
import nqueens_fast
from _fastcore.comparing.comparison import Comparison
from _fastcore.comparing.problems import Outcome
from _fastcore.comparing.rows import as_row
from _fastcore.comparing.tables import duration
from tests.support import ROOT

ODD = "_a|<b> $^$\x1b"
HUGE = 234_907_967_154_122_529  # no float holds it


def row(solver, problem, status="ok", seconds=None, reason="", solutions=None, nodes=None):
    outcome = Outcome(status, reason, seconds, solutions, {"nodes": nodes})
    return as_row(solver, problem, outcome, ["nodes"], {})


SIZES = Comparison(
    [
        row("mirror", 8, seconds=0.002, solutions=92, nodes=1028),
        row("mirror", 9, seconds=0.01, solutions=HUGE, nodes=4197),
        row("reference:mirror", 8, seconds=1.5, nodes=1028),
        row("reference:mirror", 9, "timeout", reason="no answer within 2 s"),
        row(ODD, 8, "error", reason="=1+1"),
        row(ODD, 9, "error", reason="again"),
    ]
)
PUZZLES = Comparison(
    [
        row("=cmd()", "b", seconds=3.0, nodes=5),
        row("=cmd()", '-a,"\n', seconds=1.0, nodes=6),
        row("other", "b", "undecided", nodes=7),
        row("other", '-a,"\n', seconds=0.5),
    ]
)


def test_sizes_print_as_times_work_and_reasons():
    assert str(SIZES).splitlines() == [
        "Time at n =           8        9",
        "mirror             2 ms    10 ms",
        "reference:mirror  1.5 s  timeout",
        r"_a|<b> $^$\x1b    error    error",
        "",
        "Nodes at n =          8      9",
        "mirror            1,028  4,197",
        "reference:mirror  1,028",
        "",
        "Solver          Status  Problems      Reason",
        r"_a|<b> $^$\x1b  error   8 and 1 more  =1+1",
    ]


def test_puzzles_print_with_totals_of_right_answers():
    assert str(PUZZLES).splitlines()[-3:] == [
        "Solver  ok  undecided  time when ok  nodes",
        "=cmd()   2          0           4 s     11",
        "other    1          1        500 ms",
    ]


def test_markdown_and_html_are_escaped(tmp_path):
    SIZES.save(tmp_path / "table.MD")
    lines = (tmp_path / "table.MD").read_text(encoding="utf-8").splitlines()
    assert r"| \_a\|\<b> \$^\$\\x1b | error | error |" in lines
    page = ElementTree.fromstring(f"<div>{SIZES._repr_html_()}</div>")
    assert r"_a|<b> $^$\x1b" in [cell.text for cell in page.iter("td")]


def test_csv_has_no_formulas_and_json_has_the_rows(tmp_path):
    PUZZLES.save(tmp_path / "rows.csv")
    with (tmp_path / "rows.csv").open(newline="", encoding="utf-8") as file:
        header, _, second, *_ = csv.reader(file)
    assert header == ["solver", "problem", "status", "seconds", "solutions", "nodes", "reason"]
    assert second == ["'=cmd()", "'-a,\"\\n", "ok", "1.0", "", "6", ""]
    SIZES.save(tmp_path / "rows.json")
    assert json.loads((tmp_path / "rows.json").read_text()) == SIZES.rows


@pytest.mark.parametrize("suffix", ["csv", "json", "md", "svg"])
def test_a_saved_file_says_what_it_rests_on_also_beside_older_rows(suffix, tmp_path):
    setting = {
        "release": "7.1",
        "cpu": "m9",
        "instruction_set": "NEON",
        "threads": 3,
        "date": "2031",
    }
    Comparison([*SIZES.rows, row("new", 8, seconds=1.0) | setting]).save(tmp_path / f"a.{suffix}")
    saved = (tmp_path / f"a.{suffix}").read_text(encoding="utf-8")
    assert re.search(r"7\.1.*m9.*NEON.*3.*2031", saved)


@pytest.mark.parametrize("suffix", ["csv", "json", "md", "svg"])
def test_no_saved_file_has_a_control_character(suffix, tmp_path):
    text = "a\x1b[2J\x00\u202e\ud800\uffff"
    Comparison([row(text, text, "error", reason=text)]).save(tmp_path / f"saved.{suffix}")
    saved = (tmp_path / f"saved.{suffix}").read_text(encoding="utf-8")
    assert "[2J" in saved
    assert all(line.isprintable() for line in saved.split("\n"))


def test_a_frame_keeps_counts_exact():
    frame = SIZES.to_frame()
    assert list(frame.columns) == list(SIZES.rows[0])
    assert int(frame.solutions[1]) == HUGE
    assert frame.seconds.sum() == pytest.approx(1.512)
    assert frame.problem.dtype.kind == "i"


def points(figure):
    return [curve.get_xydata().tolist() for curve in figure.axes[0].lines]


def test_a_plot_has_a_curve_for_each_solver_and_a_twin_shares_its_color():
    figure = SIZES.plot()
    assert points(figure) == [[[8, 0.002], [9, 0.01]], [[8, 1.5]], []]
    variant, twin, other = figure.axes[0].lines
    assert variant.get_color() == twin.get_color() != other.get_color()
    assert variant.get_linestyle() != twin.get_linestyle()
    assert figure.legends[0].get_texts()[2].get_text() == r"_a|<b> $^$\x1b"
    assert figure._repr_png_().startswith(b"\x89PNG")


def marks(figure):
    return [mark.get_offsets()[0, 0] for mark in figure.axes[0].collections]


def test_a_plot_marks_wrong_answers_and_the_first_of_some_timeouts():
    statuses = ["ok", "wrong", "unsupported", "timeout", "timeout", "wrong"]
    rows = [row("mine", n, status, seconds=1) for n, status in enumerate(statuses, 4)]
    figure = Comparison(rows).plot()
    assert marks(figure) == [5, 7, 9]
    assert 9 < figure.axes[0].get_xlim()[1] < 10
    assert [text.get_text() for text in figure.legends[0].texts] == ["mine", "timeout", "wrong"]
    assert marks(Comparison([*PUZZLES.rows, row("other", "c", "timeout")]).plot()) == [1]


def test_a_cactus_plot_adds_up_the_easiest_puzzles():
    assert points(PUZZLES.plot()) == [[[1, 1], [2, 4]], [[1, 0.5]]]
    assert points(PUZZLES.plot("nodes")) == [[[1, 5], [2, 11]], []]
    with pytest.raises(ValueError, match="seconds, nodes, not 'reason'"):
        PUZZLES.plot("reason")


@pytest.mark.filterwarnings("error")
def test_a_comparison_without_a_right_answer_still_has_a_plot(tmp_path):
    Comparison(SIZES.rows[-2:]).save(tmp_path / "plot.svg")
    assert ElementTree.parse(tmp_path / "plot.svg").getroot().tag.endswith("svg")


@pytest.mark.parametrize(("module", "method"), [("pandas", "to_frame"), ("matplotlib", "plot")])
def test_a_missing_library_names_the_extra(module, method, monkeypatch):
    monkeypatch.setitem(sys.modules, module, None)
    with pytest.raises(ImportError, match=rf"fast-puzzles\[bench\].*pip install {module}"):
        getattr(SIZES, method)()


def test_durations_have_three_digits():
    shown = [duration(seconds) for seconds in (4e-7, 0.0009996, 0.12345, 12345)]
    assert shown == ["0.4 µs", "1 ms", "123 ms", "12,300 s"]


def test_the_example_notebook_runs_on_one_problem_without_kernels(monkeypatch):
    for library in (nqueens_fast, nonogram_fast):
        monkeypatch.setattr(library, "compare", functools.partial(briefly, library.compare))
    monkeypatch.setattr(
        nonogram_fast, "puzzle_set", lambda name: [nonogram_fast.Puzzle([[1]], [[1]])]
    )
    notebook = json.loads((ROOT / "examples" / "comparing.ipynb").read_text(encoding="utf-8"))
    names = {}
    for cell in notebook["cells"]:
        if cell["cell_type"] == "code":
            exec("".join(cell["source"]), names)
    assert {row["status"] for row in names["ladder"].rows + names["sample"].rows} == {"ok"}


def briefly(compare, problems, solvers, **_):
    kernels = [*nqueens_fast.VARIANTS, *nonogram_fast.VARIANTS]
    return compare(problems[:1], [each for each in solvers if each not in kernels], repeat=1)
