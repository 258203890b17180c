"""The first import of Numba and the first compilation, beside threads, Ctrl-C and forks."""

import os
import signal

import pytest

from tests.support import ROOT, python

pytestmark = pytest.mark.other_target  # these need no kernel that another test compiles

# Ctrl-C is pressed just as a module is imported, which is where it does the most harm.
_PRESS_AT_IMPORT = """
import signal, sys, time

def press_at(module):
    def hook(event, arguments):
        if event == "import" and arguments[0] == module and not pressed:
            pressed.append(module)
            signal.raise_signal(signal.SIGINT)
            time.sleep(0.2)
    pressed = []
    sys.addaudithook(hook)
"""

# A kernel whose compilation presses Ctrl-C, and then goes on for a while.
_INTERRUPTED_COMPILATION = """
import signal, time
from _fastcore.compiler import cache
from _fastcore.compiler.jit import kernel

def press():
    cache.about_to_compile = lambda: None
    signal.raise_signal(signal.SIGINT)
    time.sleep(0.3)

@kernel
def twice(number):
    return 2 * number

@kernel
def thrice(number):
    return 3 * number

def call_thrice(number):
    return thrice(number)

cache.about_to_compile = press
try:
    twice(1)
except KeyboardInterrupt:
    print("interrupted", flush=True)
"""


def outcome(process):
    return process.returncode, process.stdout.split(), process.stderr


@pytest.fixture
def run_cold(tmp_path):
    def run(program):
        (tmp_path / "program.py").write_text(program)
        return python(tmp_path / "program.py", env={"NUMBA_CACHE_DIR": str(tmp_path)})

    return run


def test_first_calls_from_several_threads():
    program = """if True:
        import concurrent.futures, nonogram_fast as nf, nqueens_fast as nq
        calls = [
            lambda: nf.solve(nf.Puzzle([[1]], [[1]])).status,
            lambda: nq.count(8, variant="bitmask").total,
            lambda: nf.solve_line([0, 0, 0], [2])[1],
            lambda: len(nq.solutions(6)),
        ]
        with concurrent.futures.ThreadPoolExecutor(8) as pool:
            print(*pool.map(lambda call: call(), calls * 2))
    """
    assert outcome(python("-c", program)) == (0, ["unique", "92", "1", "4"] * 2, "")


@pytest.mark.parametrize("module", ["llvmlite.binding.ffi", "numba.core.cpu", "numpy.ma.core"])
def test_a_call_works_after_ctrl_c_during_the_first_one(module):
    program = f"""
import nqueens_fast as nq
press_at({module!r})
try:
    nq.count(8, variant="bitmask")
except KeyboardInterrupt:
    print("interrupted")
print(nq.count(8, variant="bitmask").total)
"""
    assert outcome(python("-c", _PRESS_AT_IMPORT + program)) == (0, ["interrupted", "92"], "")


@pytest.mark.skipif(not hasattr(os, "fork"), reason="there is no fork")
def test_a_fork_during_an_abandoned_compilation_can_compile(run_cold):
    program = """
import multiprocessing, warnings
warnings.simplefilter("ignore", DeprecationWarning)
with multiprocessing.get_context("fork").Pool(1) as pool:
    print(pool.apply_async(call_thrice, [5]).get(100), twice(4))
"""
    process = run_cold(_INTERRUPTED_COMPILATION + program)
    assert outcome(process) == (0, ["interrupted", "15", "8"], "")


def test_a_program_may_end_during_an_abandoned_compilation(run_cold):
    assert outcome(run_cold(_INTERRUPTED_COMPILATION)) == (0, ["interrupted"], "")


@pytest.mark.parametrize("package", ["nqueens_fast", "nonogram_fast"])
@pytest.mark.parametrize("as_script", [False, True])
def test_ctrl_c_while_a_command_starts(tmp_path, package, as_script):
    (tmp_path / "sitecustomize.py").write_text(_PRESS_AT_IMPORT + "press_at('numpy')")
    script = tmp_path / package.replace("_", "-")
    script.write_text(f"from {package}._cli import main\nmain()")
    program = [script] if as_script else ["-m", package]
    process = python(*program, "--help", env={"PYTHONPATH": f"{tmp_path}{os.pathsep}{ROOT}"})
    assert outcome(process) == (130, [], "")


def test_importing_a_library_leaves_ctrl_c_to_the_program():
    program = "import nqueens_fast, nonogram_fast, signal; print(signal.getsignal(signal.SIGINT))"
    assert python("-c", program, "nqueens-fast").stdout.strip() == str(signal.default_int_handler)


@pytest.mark.parametrize(
    "arguments",
    [["nqueens_fast", "count", 12], ["nonogram_fast", "solve", ROOT / "examples/lighthouse.non"]],
    ids=["queens", "nonogram"],
)
def test_running_without_the_compiler_is_refused_in_one_sentence(arguments):
    process = python("-m", *arguments, env={"NUMBA_DISABLE_JIT": "1"})
    assert process.returncode == 2
    (message,) = process.stderr.splitlines()
    assert "NUMBA_DISABLE_JIT=1 is not supported" in message


@pytest.mark.skipif(not hasattr(os, "fork"), reason="there is no fork")
def test_a_fork_waits_for_an_import_on_another_thread():
    program = """if True:
        import multiprocessing, sys, threading, time, warnings, nqueens_fast as nq
        warnings.simplefilter("ignore", DeprecationWarning)
        importing = threading.Event()

        def dawdle(event, arguments):
            if event == "exec" and "orbits.py" in str(arguments) and not importing.is_set():
                importing.set()
                time.sleep(0.5)

        def count():
            return nq.reference.count(6).total

        sys.addaudithook(dawdle)
        threading.Thread(target=count).start()
        importing.wait()
        with multiprocessing.get_context("fork").Pool(1) as pool:
            print(pool.apply_async(count).get(30))
    """
    assert outcome(python("-c", program)) == (0, ["4"], "")


def test_a_numba_without_a_private_hook_is_refused():
    program = """if True:
        from numba.core.codegen import CPUCodeLibrary
        del CPUCodeLibrary._optimize_final_module
        import _fastcore.compiler.jit
    """
    assert "because it lacks _optimize_final_module" in python("-c", program).stderr
