"""Known counts, against which the benchmarks check their answers."""

import re

from nqueens_fast._counts import Counts

COUNTS = {
    0: (1, 1),
    1: (1, 1),
    2: (0, 0),
    3: (0, 0),
    4: (2, 1),
    5: (10, 2),
    6: (4, 1),
    7: (40, 6),
    8: (92, 12),
    9: (352, 46),
    10: (724, 92),
    11: (2_680, 341),
    12: (14_200, 1_787),
    13: (73_712, 9_233),
    14: (365_596, 45_752),
    15: (2_279_184, 285_053),
    16: (14_772_512, 1_846_955),
    17: (95_815_104, 11_977_939),
    18: (666_090_624, 83_263_591),
    19: (4_968_057_848, 621_012_754),
    20: (39_029_188_884, 4_878_666_808),
    21: (314_666_222_712, 39_333_324_973),
    22: (2_691_008_701_644, 336_376_244_042),
    23: (24_233_937_684_440, 3_029_242_658_210),
    24: (227_514_171_973_736, 28_439_272_956_934),
}
"""TOTAL and UNIQUE for each n: OEIS A000170 and A002562."""

ROW_SETS = [
    (24, 0x834B73, 132_866_066),
    (24, 0xF690C0, 2_266_362),
    (24, 0xB8CD37, 97_476_692),
    (25, 0x1F8CC46, 413_940_184),
    (25, 0x6D9036, 606_041_082),
    (25, 0x1AF54B9, 220_275_732),
    (26, 0x31E2B41, 3_450_918_997),
    (26, 0x24CC039, 158_925_955),
    (26, 0x32754AB, 6_151_940_387),
    (27, 0x713C88D, 23_545_118_402),
    (28, 0xD205EEC, 147_373_600_410),
    (28, 0x4A0E1F4, 52_878_881_524),
    (29, 0x1CF19C4A, 656_685_354_314),
]
"""(n, rows, solutions), from a plain scalar search. Bit r of `rows` says that row r has its queen on black."""


def is_right(n: int, answer: object) -> bool:
    """`answer` may be `Counts`, a total, or the output of a command."""
    total, unique = COUNTS[n]
    if isinstance(answer, Counts):
        return (answer.total, answer.unique) == (total, unique)
    if isinstance(answer, str):
        return re.search(rf"(?<![\d.])({total}|{total:,})(?![.,]?\d)", answer) is not None
    return answer == total
