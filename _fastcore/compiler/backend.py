"""The first import of Numba, and all that this layer takes from Numba and llvmlite.

No other module imports either. The private names of Numba's that the layer uses are listed below.
If one that we override were renamed, kernels would quietly compile slowly or unsafely. So the
import fails unless all are there.
"""

# ruff: noqa: E402

from _fastcore.compiler.runner import UnsupportedSetting, run_job


def _start_numba() -> None:
    import numba
    from numba.core.registry import cpu_target

    numba.core.config.reload_config()
    if numba.config.DISABLE_JIT:
        raise UnsupportedSetting(
            "NUMBA_DISABLE_JIT=1 is not supported, because the kernels only run compiled"
        )
    _ = cpu_target.typing_context, cpu_target.target_context  # each imports more of Numba


run_job(_start_numba)

import llvmlite
import numba
from llvmlite import binding, ir
from numba import types
from numba.core import caching, cgutils, config, serialize
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler, CompileResult
from numba.core.cpu import CPUTargetOptions
from numba.core.environment import Environment
from numba.core.registry import cpu_target
from numba.core.typing.templates import (
    AbstractTemplate,
    AttributeTemplate,
    infer_getattr,
    infer_global,
)
from numba.extending import (
    NativeValue,
    intrinsic,
    lower_builtin,
    lower_getattr_generic,
    lower_setattr_generic,
    models,
    register_jitable,
    register_model,
    unbox,
)
from numba.misc.appdirs import user_cache_dir

__all__ = [
    "AbstractTemplate",
    "AttributeTemplate",
    "CompileResult",
    "Compiler",
    "Environment",
    "JITCodeLibrary",
    "NativeValue",
    "binding",
    "caching",
    "cgutils",
    "config",
    "cpu_target",
    "infer_getattr",
    "infer_global",
    "intrinsic",
    "ir",
    "llvmlite",
    "lower_builtin",
    "lower_getattr_generic",
    "lower_setattr_generic",
    "models",
    "numba",
    "register_jitable",
    "register_model",
    "serialize",
    "types",
    "unbox",
    "user_cache_dir",
]


def _check_private_names() -> None:
    codegen = cpu_target.target_context.codegen()
    library = codegen.create_library("example")
    private = [
        (numba.njit(lambda: None), ["_cache", "_compile_for_args"]),
        (CPUTargetOptions, ["_nrt"]),
        (CompileResult, ["_rebuild", "_reduce", "_find_referenced_environments"]),
        (Environment, ["_memo"]),
        (Compiler, ["compile_extra"]),
        (codegen, ["_tm"]),
        (library, ["_final_module", "_finalized", "_ensure_finalized"]),
        (library, ["_finalize_final_module", "_optimize_final_module"]),
    ]
    missing = [name for owner, names in private for name in names if not hasattr(owner, name)]
    if missing:
        raise UnsupportedSetting(
            f"Numba {numba.__version__} is not supported, because it lacks {', '.join(missing)}"
        )


run_job(_check_private_names)
