"""The instruction set that kernels are compiled for."""

import functools
import platform

from numba.core.registry import cpu_target

# With NUMBA_CPU_FEATURES set to nothing, the features follow from NUMBA_CPU_NAME alone.
_AVX2_CPUS = ("haswell", "broadwell", "skylake", "alderlake", "znver1", "znver2", "znver3", "x86-64-v3")


@functools.cache
def _name_and_features() -> tuple[str, frozenset[str]]:
    _, name, features = cpu_target.target_context.codegen().magic_tuple()
    return name, frozenset(feature[1:] for feature in features.split(",") if feature.startswith("+"))


def has_feature(feature: str) -> bool:
    """Whether kernels may use an LLVM feature such as `avx512bw`. This follows Numba's target, not the host."""
    name, features = _name_and_features()
    return feature in features or (not features and name in _AVX2_CPUS and feature in ("avx2", "bmi2", "ssse3"))


def instruction_set() -> str:
    """The name of the widest vector instructions in use."""
    if platform.machine().lower() in ("arm64", "aarch64"):
        return "NEON"
    if platform.machine().lower() not in ("x86_64", "amd64"):
        return "generic"
    return "AVX-512" if has_feature("avx512bw") else "AVX2" if has_feature("avx2") else "SSE2"
