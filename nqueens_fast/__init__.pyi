# The public names. `__init__.py` reads this file, and imports each at its first use.

from . import kernels as kernels, reference as reference
from ._boards.codes import decode as decode, encode as encode, squares as squares
from ._boards.listing import iter_solutions as iter_solutions, solutions as solutions
from ._boards.positions import count_completions as count_completions, find as find
from ._boards.reading import Position as Position, read_position as read_position
from ._boards.rules import candidates as candidates, is_solution as is_solution
from ._boards.symmetry import (
    canonical as canonical,
    reflect as reflect,
    rotate as rotate,
    symmetries as symmetries,
)
from ._comparing.interface import Comparison as Comparison, Timed as Timed, compare as compare
from ._compiling import precompile as precompile
from ._counts import Counts as Counts, SymmetricCounts as SymmetricCounts
from ._drawing.heat import to_heat_map as to_heat_map
from ._drawing.svg import to_svg as to_svg
from ._drawing.text import to_fen as to_fen, to_text as to_text
from ._estimating import Estimate as Estimate, estimate as estimate
from ._ladder.variants import VARIANTS as VARIANTS, Variant as Variant, VariantName as VariantName
from ._runs.interface import (
    count as count,
    count_row_set as count_row_set,
    count_shard as count_shard,
    count_symmetric as count_symmetric,
)
from ._runs.ledger import UnfinishedShard as UnfinishedShard
from ._runs.merging import IncompleteCount as IncompleteCount, merge as merge
from ._runs.records import CheckpointError as CheckpointError
from ._runs.watching import Status as Status, status as status
from ._sources import Source as Source
from ._statistics.interface import count_by_square as count_by_square, sample as sample
from ._tracing.interface import Trace as Trace, trace as trace
from ._tracing.steps import Action as Action, Step as Step
from ._verifying.audit import (
    Verification as Verification,
    WrongRecord as WrongRecord,
    verify as verify,
)

__version__: str
