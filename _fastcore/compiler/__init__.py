"""The compiler layer: the only code that knows Numba and llvmlite.

Importing this package is quick and loads neither of them. A wrapper imports a module that has
kernels inside the function that needs it. This package gives wrappers:

    compile_account     the seconds that this thread has waited for the compiler
    announce_compiling  have the next compilation say so on standard error
    UnsupportedSetting  raised if Numba is set up in a way that kernels cannot run in
    POLL_SECONDS        how long a thread may wait at a time, if Ctrl-C is to reach it

These modules load Numba, and are for kernels and the code that lays out their memory:

    jit       the decorators `kernel`, `helper`, `inline` and their kin; read this one first
    scalar    bit counts, the stop flag and the float mode
    vector    a SIMD type, and what works on it lane by lane
    shuffles  moving values between lanes
    structs   state that is passed as one pointer; `spans` has the arrays in it
    lanes     vectors in spans and arrays, and operations on bytes and 16-bit lanes
    wide      integers of more than 64 bits
    pointers  function pointers, and kernels that are specialized for one width
    entries   kernels that users call, from Python and from their own compiled code
    heap      memory for such kernels, which have no wrapper to allocate it
    target    the instruction set in use
    machine   the release, the CPU and the date that a result rests on
    foreign   leaving the compilation of users' own Numba functions out of their time

The other modules are the layer's own.
"""

from _fastcore.compiler.account import Account, compile_account
from _fastcore.compiler.notice import announce_compiling
from _fastcore.compiler.runner import POLL_SECONDS, UnsupportedSetting

__all__ = [
    "POLL_SECONDS",
    "Account",
    "UnsupportedSetting",
    "announce_compiling",
    "compile_account",
]
