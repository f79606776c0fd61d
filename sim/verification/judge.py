"""Comparing what the displays showed with the rules.

The segments come with a bit for each pair, and are checked in that form, since unpacking them would
take longer than simulating them.
"""

from collections import defaultdict
from collections.abc import Iterator
from functools import reduce
from itertools import islice, product
from operator import getitem

import numpy as np
from numpy.typing import NDArray

from ...hdl.display import DIGITS
from ..game.codes import Mark
from ..game.rules import Codes
from .verdict import EXAMPLES, Verdict, WrongPair

Pairs = NDArray[np.uint64]
"""A set of pairs: a row for each secret, holding a bit for each guess."""


class Judge:
    """Only the first `real` of the guesses count. The rest fill spare lanes."""

    def __init__(self, guesses: Codes, real: int, colours: int) -> None:
        self._guesses, self._real, pegs = guesses, real, guesses.shape[1]
        self._counted = _packed(np.arange(len(guesses)) < real)
        holds = guesses.T[:, None] == np.arange(colours)[:, None]  # By place, colour and guess.
        self._holds = _packed(holds)
        self._more_than = _packed(holds.sum(axis=0) > np.arange(pegs)[:, None, None])

    def _right(self, secrets: Codes) -> dict[Mark, Pairs]:
        """The pairs that earn each mark. The secret's nth red scores if the guess has n reds."""
        straight, found = [], []
        for place, colour in enumerate(secrets.T):
            earlier = (secrets[:, :place] == colour[:, None]).sum(axis=1)
            straight.append(self._holds[place, colour])
            found.append(self._more_than[earlier, colour])
        blacks, totals = self._exactly(straight), self._exactly(found)
        return {
            Mark(black, total - black): blacks[black] & totals[total]
            for total in range(len(totals))
            for black in range(total + 1)
        }

    def _exactly(self, sets: list[Pairs]) -> list[Pairs]:
        """The pairs that are in none of these sets, in just one, in just two…"""
        at_least = [self._counted]
        for pairs in sets:
            one_more = [each & pairs for each in at_least]
            at_least = [at_least[0], *map(np.bitwise_or, at_least[1:], one_more), one_more[-1]]
        return [*map(np.bitwise_xor, at_least, at_least[1:]), at_least[-1]]

    def judge(self, secrets: Codes, displays: Pairs) -> Verdict:
        """`displays` is indexed by display and segment, and has the pairs for which it was lit."""
        right = self._right(secrets)
        wrong = np.zeros_like(displays[0][0])
        for place, segments in enumerate(displays):
            by_digit = defaultdict(list)
            for mark, pairs in right.items():
                by_digit[DIGITS[mark[place]]].append(pairs)
            due = {lit: reduce(np.bitwise_or, sets) for lit, sets in by_digit.items()}
            for segment, seen in enumerate(segments):
                sets = (pairs for lit, pairs in due.items() if lit >> segment & 1)
                wrong |= reduce(np.bitwise_xor, sets, seen)
        wrong &= self._counted

        verdict = Verdict(pairs=len(secrets) * self._real, wrong=_count(wrong))
        shown = self._shown(displays) if verdict.wrong else right
        verdict.marks.update({mark: _count(pairs) for mark, pairs in shown.items()})

        def example(row: int, column: int) -> WrongPair:
            def among(marks: dict[Mark, Pairs]) -> Iterator[Mark]:
                return (mark for mark, pairs in marks.items() if column in _unpacked(pairs[row]))

            secret, guess = tuple(secrets[row].tolist()), tuple(self._guesses[column].tolist())
            return WrongPair(secret, guess, next(among(shown), None), next(among(right)))

        rows = sorted(np.flatnonzero(wrong.any(axis=1)), key=lambda row: secrets[row].tolist())
        places = ((row, column) for row in rows for column in _unpacked(wrong[row]))
        verdict.examples = [example(int(row), column) for row, column in islice(places, EXAMPLES)]
        return verdict

    def _shown(self, displays: Pairs) -> dict[Mark, Pairs]:
        digits = [_digits(segments) for segments in displays]
        return {
            Mark(*counts): reduce(np.bitwise_and, map(getitem, digits, counts), self._counted)
            for counts in product(*digits)
        }


def _digits(segments: Pairs) -> dict[int, Pairs]:
    """For each digit that a display ever shows, the pairs for which it does."""
    levels = [(~segment, segment) for segment in segments]
    shown = {
        digit: reduce(np.bitwise_and, (level[lit >> n & 1] for n, level in enumerate(levels)))
        for digit, lit in enumerate(DIGITS)
    }
    return {digit: pairs for digit, pairs in shown.items() if pairs.any()}


def _packed(flags: NDArray[np.bool_]) -> Pairs:
    return np.ascontiguousarray(np.packbits(flags, axis=-1, bitorder="little")).view(np.uint64)


def _unpacked(row: Pairs) -> NDArray[np.intp]:
    return np.flatnonzero(np.unpackbits(row.view(np.uint8), bitorder="little"))


def _count(pairs: Pairs) -> int:
    return int(np.bitwise_count(pairs).sum(dtype=np.uint32))
