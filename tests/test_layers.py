"""Imports run one way, as docs/code-map.md describes."""

import ast
import functools
import re

import pytest

from tests.support import ROOT, python

# Each part may import those before it.
LAYERS = {
    "_fastcore": "launch once text checks extras files notebook compiler budget"
    " threads progress rehearsal stepper command comparing",
    "nqueens_fast": "_sources _counts _arrays _drawing _kernels kernels _counting _boards _ladder"
    " _runs _verifying _estimating _statistics reference _tracing _comparing _compiling _cli",
    "nonogram_fast": "_model _kernels kernels _search _deducing _solving _explaining rules"
    " _diagnosing _making _formats _drawing _cnf _comparing _compiling _cli",
}
COMPILER = ROOT / "_fastcore" / "compiler"


def sources(*folders):
    return [path for folder in folders for path in (ROOT / folder).rglob("*.py")]


@functools.cache
def imports(path):
    """The parts of each imported name."""
    found = []
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.ImportFrom):
            found += [f"{node.module}.{name.name}".split(".") for name in node.names]
        elif isinstance(node, ast.Import):
            found += [name.name.split(".") for name in node.names]
    return found


@pytest.mark.parametrize("package", LAYERS)
def test_imports_follow_the_layers(package):
    layers = LAYERS[package].split()
    for path in sources(package):
        part = path.relative_to(ROOT / package).with_suffix("").parts[0]
        assert part in {*layers, "__init__", "__main__", "reference"}, path
        for top, *rest in imports(path):
            assert top not in {*LAYERS, "benchmarks", "tests"} - {package, "_fastcore"}, path
            if top == package and part in layers and rest:
                assert rest[0] in ["__version__", *layers[: layers.index(part) + 1]], path


def test_one_module_imports_numba_and_llvmlite():
    importers = {
        path
        for path in sources(*LAYERS, "benchmarks")
        if any(name[0] in ("numba", "llvmlite") for name in imports(path))
    }
    as_a_user = ROOT / "benchmarks" / "test_kernels.py"
    assert importers == {COMPILER / "backend.py", as_a_user}


def test_the_compiler_layer_is_used_through_its_documented_interface():
    from _fastcore import compiler

    modules = {
        "jit",
        "scalar",
        "vector",
        "shuffles",
        "structs",
        "spans",
        "lanes",
        "wide",
        "pointers",
        "entries",
        "heap",
        "target",
        "machine",
        "foreign",
    }
    assert all(module in compiler.__doc__ for module in modules)
    private = re.compile(r"\.(overloads|_compile_for_args|inspect_asm|py_func|_numba_type_)\b")
    for path in sources(*LAYERS, "benchmarks"):
        if path.parent != COMPILER:
            used = {
                part
                for name in imports(path)
                if name[:2] == ["_fastcore", "compiler"]
                for part in name[2:3]
            }
            assert used <= {*modules, *compiler.__all__}, path
            assert not private.search(path.read_text(encoding="utf-8")), path


def test_importing_and_the_references_need_no_numba():
    script = """if True:
        import sys, nonogram_fast._cli, nqueens_fast._cli
        nqueens_fast.reference.count(5)
        nonogram_fast.reference.solve(nonogram_fast.Puzzle([[1], [1]], [[1], [1]]))
        heavy = ("numba", "PIL", "pandas")
        print([name for name in sys.modules if "_kernels" in name or name in heavy])
    """
    assert python("-c", script).stdout == "[]\n"
