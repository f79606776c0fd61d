"""The rules in software, for many pairs at once: the oracle for `verify`, and a codebreaker's mind.

No mark that a user is shown comes from here.
"""

import numpy as np
from numpy.typing import NDArray

from .codes import Code, Mark

Codes = NDArray[np.uint8]
"""A row for each code, and a column for each peg."""


def all_codes(pegs: int, colours: int) -> Codes:
    """In dictionary order."""
    return np.indices((colours,) * pegs, np.uint8).reshape(pegs, -1).T.copy()


def mark_for(secret: Code, guess: Code) -> Mark:
    """One pair."""
    black = sum(a == b for a, b in zip(secret, guess, strict=True))
    found = sum(min(secret.count(colour), guess.count(colour)) for colour in set(secret))
    return Mark(black, found - black)


def mark_index(mark: Mark, pegs: int) -> int:
    """The number that stands for a mark in the tables."""
    return mark.black * (pegs + 1) + mark.white


def mark_at(index: int, pegs: int) -> Mark:
    return Mark(*divmod(int(index), pegs + 1))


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
