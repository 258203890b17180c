"""Imports run one way, as docs/code-map.md describes."""

import ast

import pytest

from tests.support import ROOT, python

# Each part may import those before it.
LAYERS = {
    "_fastcore": [],
    "nqueens_fast": ["_counts", "_kernels", "_counting", "_boards", "_ladder", "_runs", "_drawing", "_cli"],
    "nonogram_fast": [
        "_model",
        "_kernels",
        "_solving",
        "_explaining",
        "rules",
        "_making",
        "_formats",
        "_drawing",
        "_cli",
    ],
}


def imports(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{name.name}".split(".") for name in node.names)
        elif isinstance(node, ast.Import):
            yield from (name.name.split(".") for name in node.names)


@pytest.mark.parametrize("package", LAYERS)
def test_imports_follow_the_layers(package):
    layers = LAYERS[package]
    for path in (ROOT / package).rglob("*.py"):
        part = path.relative_to(ROOT / package).with_suffix("").parts[0]
        for top, *rest in imports(path):
            assert top not in {*LAYERS, "benchmarks", "tests"} - {package, "_fastcore"}, path
            if top == package and part in layers:
                assert rest[0] in layers[: layers.index(part) + 1], path


def test_importing_and_the_references_need_no_numba():
    script = """if True:
        import sys, nonogram_fast._cli, nqueens_fast._cli
        nqueens_fast.reference.count(5)
        nonogram_fast.reference.solve(nonogram_fast.Puzzle([[1], [1]], [[1], [1]]))
        print([name for name in sys.modules if "_kernels" in name or name in ("numba", "PIL", "pandas")])
    """
    assert python("-c", script).stdout == "[]\n"
