"""What a way of marking costs, in logic and in time."""

from itertools import pairwise
from random import Random
from statistics import fmean
from typing import NamedTuple

from ..export.module import ice40_cells
from ..games.codes import Code
from ..machine import Machine
from ..variant import Variant

_SECRETS = 40
_GUESSES = 2_500


class Cost(NamedTuple):
    """The cells are the whole core's, and the cycles are those for which `busy` is high."""

    luts: int
    flip_flops: int
    least_cycles: int
    mean_cycles: float
    most_cycles: int


def cost(variant: Variant, colours: int) -> Cost:
    """The cycles are measured on a seeded sample of pairs, with a win for each secret."""
    cells = ice40_cells(variant.build())
    machine, random = Machine(variant, colours=colours), Random(0)

    def some_codes(count: int) -> list[Code]:
        return [
            tuple(random.choices(range(colours), k=variant.game.counters)) for _ in range(count)
        ]

    lengths = []
    for secret in some_codes(_SECRETS):
        machine.secret(secret)
        ends = [machine.cycle - 1]
        for _, cycles in machine.mark_in_batches([secret, *some_codes(_GUESSES - 1)]):
            ends += cycles
        lengths += [end - last - 2 for last, end in pairwise(ends)]  # Less the release and press.
    return Cost(*cells, min(lengths), round(fmean(lengths), 2), max(lengths))
