# The public names. `__init__.py` reads this file, and imports each at its first use.

from . import kernels as kernels, reference as reference, rules as rules
from ._cnf import to_cnf as to_cnf
from ._comparing.interface import (
    Comparison as Comparison,
    Timed as Timed,
    compare as compare,
    puzzle_set as puzzle_set,
)
from ._compiling import precompile as precompile
from ._diagnosing.diagnosis import Diagnosis as Diagnosis, Slip as Slip
from ._diagnosing.interface import diagnose as diagnose
from ._drawing.animation import animate as animate
from ._drawing.booklet import booklet as booklet
from ._drawing.drawing import Drawing as Drawing, draw as draw
from ._explaining.explanation import Explanation as Explanation
from ._explaining.interface import explain as explain, hint as hint, mistakes as mistakes
from ._explaining.steps import Line as Line, Step as Step, Technique as Technique
from ._formats.errors import FormatError as FormatError
from ._formats.reading import load as load, load_all as load_all, loads as loads
from ._formats.registry import FORMATS as FORMATS, FormatName as FormatName
from ._formats.writing import dump as dump, dumps as dumps
from ._making.interface import (
    from_image as from_image,
    make_unique as make_unique,
    random_puzzle as random_puzzle,
    random_puzzles as random_puzzles,
)
from ._making.options import RatedPuzzle as RatedPuzzle
from ._model import (
    CROSSED as CROSSED,
    FILLED as FILLED,
    MAX_COLORS as MAX_COLORS,
    MAX_SIDE as MAX_SIDE,
    UNKNOWN as UNKNOWN,
    Contradiction as Contradiction,
    Puzzle as Puzzle,
    Result as Result,
    Stats as Stats,
    Status as Status,
    UnsupportedPuzzle as UnsupportedPuzzle,
)
from ._solving.interface import (
    block_ranges as block_ranges,
    count_placements as count_placements,
    count_solutions as count_solutions,
    propagate as propagate,
    solve as solve,
    solve_line as solve_line,
    solve_lines as solve_lines,
    solve_many as solve_many,
)
from ._solving.variants import VARIANTS as VARIANTS, Variant as Variant, VariantName as VariantName

__version__: str
