"""The rules in software, for many pairs at once: the oracle for `verify`, and a codebreaker's mind.

No mark that a user is shown comes from here.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from ...hdl.game import Game
from .codes import AnyMark, Code, Mark, code_of, mark_from, number_of
from .grand import blues

Codes = NDArray[np.uint8]
"""A row for each code, and a column for each counter."""


def all_codes(pegs: int, colours: int) -> Codes:
    """In dictionary order."""
    return np.indices((colours,) * pegs, np.uint8).reshape(pegs, -1).T.copy()


def pieces_of(codes: Codes, base: int) -> Codes:
    """Grand Master Mind's codes with one number for each piece."""
    return codes[:, ::2] * np.uint8(base) + codes[:, 1::2]


def mark_for(game: Game, secret: Code, guess: Code) -> AnyMark:
    """One pair."""
    if game.peg == "piece":
        [[index]] = rules_for(game, np.array([secret], np.uint8)).against(
            np.array([guess], np.uint8)
        )
        return mark_at(index, game.pegs, kinds=3)
    black = sum(a == b for a, b in zip(secret, guess, strict=True))
    found = sum(min(secret.count(colour), guess.count(colour)) for colour in set(secret))
    return Mark(black, found - black)


def mark_index(mark: Sequence[int], pegs: int) -> int:
    """The number that stands for a mark in the tables."""
    return number_of(tuple(reversed(mark)), pegs + 1)


def mark_at(index: int, pegs: int, kinds: int = 2) -> AnyMark:
    return mark_from(reversed(code_of(int(index), pegs + 1, kinds)))


class Rules:
    """Marks any codes against a fixed list. Which side is the secret makes no difference.

    Black plus white is the sum, over the colours, of the smaller of the two counts. Put another
    way, the nth peg of a colour in one code scores if the other has at least n of that colour.
    """

    def __init__(self, codes: Codes, colours: int) -> None:
        self._pegs = pegs = codes.shape[1]
        holds = codes.T[:, None] == np.arange(colours)[:, None]  # By place, colour and code.
        self._straight = holds * np.uint8(pegs)
        counts = holds.sum(axis=0, dtype=np.uint8)
        self._more_than = (counts > np.arange(pegs)[:, None, None]).view(np.uint8)

    def against(self, others: Codes) -> NDArray[np.uint8]:
        """Marks by index: a row for each of `others`, a column for each code in the list."""
        marks = np.zeros((len(others), self._straight.shape[-1]), np.uint8)
        for place, colour in enumerate(others.T):
            earlier = (others[:, :place] == colour[:, None]).sum(axis=1)
            marks += self._straight[place, colour]
            marks += self._more_than[earlier, colour]
        return marks


class GrandRules:
    """The same for Grand Master Mind, whose pieces have too many values for tables to pay."""

    def __init__(self, codes: Codes, base: int) -> None:
        self._base, self._parts = base, np.ascontiguousarray(codes.T)
        self._pieces = np.ascontiguousarray(pieces_of(codes, base).T)

    def against(self, others: Codes) -> NDArray[np.uint8]:
        pieces, places = pieces_of(others, self._base).T[:, :, None], range(len(self._pieces))
        equal = [[theirs == ours for ours in self._pieces] for theirs in pieces]
        same = others.T[:, :, None] == self._parts[:, None]
        black, found, blue = (np.zeros(equal[0][0].shape, np.uint8) for _ in range(3))
        for i, earns_blue in enumerate(blues(equal, list(same[::2] | same[1::2]))):
            earlier = (pieces[:i] == pieces[i]).sum(axis=0, dtype=np.uint8)
            black += equal[i][i]
            found += sum(equal[i][j].view(np.uint8) for j in places) > earlier
            blue += earns_blue
        marks: NDArray[np.uint8] = (black * len(places) + found) * (len(places) + 1) + blue
        return marks


def rules_for(game: Game, codes: Codes) -> Rules | GrandRules:
    """The other side may use any position of the wheels."""
    return (GrandRules if game.peg == "piece" else Rules)(codes, 2**game.bits)
