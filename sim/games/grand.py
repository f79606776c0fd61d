"""What is particular to Grand Master Mind: pieces of a colour and a shape, and the blue mark."""

import re
from collections.abc import Sequence
from functools import reduce
from operator import and_
from typing import Any

from ...support.errors import BadInput, quoted, suggestion
from .codes import Code, digits
from .colours import SHAPES
from .notation import CodeLike, Notation, listing

Truths = Any
"""An array of truths, or of packed bits. NumPy is not imported, since `mark` does not need it."""


def blues(equal: Sequence[Sequence[Truths]], alike: Sequence[Truths]) -> list[Truths]:
    """For each place, whether it earns a blue. No piece that could earn a white does.

    `equal[i][j]` is whether the secret's piece i is the guess's piece j, and `alike[i]` whether the
    two pieces in place i share a colour or a shape.
    """
    places = range(len(alike))
    free = [~equal[i][i] for i in places]
    return [
        reduce(
            and_,
            (~((equal[i][j] | equal[j][i]) & free[j]) for j in places if j != i),
            alike[i] & free[i],
        )
        for i in places
    ]


class GrandNotation(Notation):
    """A piece is two digits, two initials or two words: its colour, and then its shape."""

    def positions(self, code: CodeLike) -> Code:
        words = self._split(code)
        # "01" and "RC" are each a whole piece, and a code may be run together.
        words = [part for word in words for part in (word if self._is_run(word) else [word])]
        if len(words) != self.game.counters:
            raise BadInput(
                f"a code has {self.game.pegs} pieces, each a colour and then a shape; "
                f"write it like {self.examples()}"
            )
        readers = self._position, self._shape
        return tuple(readers[place % 2](word) for place, word in enumerate(words))

    def _split(self, code: CodeLike) -> list[str]:
        pegs = self._listed(code)
        return [word for peg in pegs for word in self._words(peg, run_together=False)]

    def _is_run(self, word: str) -> bool:
        initials = [each.letter.lower() for each in self.colours] + [
            s.letter.lower() for s in SHAPES
        ]
        return word.isdecimal() or set(word) <= set(initials)

    def _shape(self, word: str) -> int:
        for position, shape in enumerate(SHAPES):
            if word in (shape.name, shape.letter.lower()):
                return position
        if re.fullmatch("[0-9]", word):
            return int(word)
        names = [shape.name for shape in SHAPES]
        choice = ", ".join(f"{shape.name} ({shape.letter})" for shape in SHAPES)
        raise BadInput(
            f"unknown shape {quoted(word)}; {suggestion(word, names) or 'use ' + choice}"
        )

    def impossibility(self, code: Code, colours: int) -> str | None:
        if (position := max(code)) >= colours:
            return f"no code holds {position}; colours and shapes go from 0 to {colours - 1}"
        return None

    def names(self, code: Code) -> str:
        return ", ".join(peg.name for peg in self.pegs(code))

    def summary(self) -> str:
        return f"The code is {self.game.pegs} pieces, each a colour and a shape. Both may repeat."

    def key(self, colours: int) -> dict[str, str]:
        return super().key(colours) | {"shapes": listing(SHAPES)}

    def examples(self) -> str:
        code = (0, 0, 0, 1, 1, 2, 2, 3)
        initials = " ".join(peg.letter for peg in self.pegs(code))
        return (
            f"{initials}, {digits(code)} or {self.pegs(code)[0].name} {self.pegs(code)[1].name}..."
        )
