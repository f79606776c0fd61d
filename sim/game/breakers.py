"""Codebreakers. They know the rules and the marks so far, and nothing of the secret."""

import json
from abc import ABC, abstractmethod
from importlib.resources import files

import numpy as np
from numpy.typing import NDArray

from ...hdl.game import CLASSIC, Game
from ...support.errors import BadInput, CheckFailed, setting
from .codes import Code, Mark, digits, mark_key
from .rules import Rules, all_codes, mark_index

History = tuple[tuple[Code, Mark], ...]
"""Each guess so far, with its mark."""

_CHUNK = 128  # Secrets marked at once: few enough for each class's size to fit a byte.


class Breaker(ABC):
    """Keeps track of the codes that are still possible."""

    def __init__(self, game: Game, colours: int) -> None:
        self._pegs, self._codes = game.pegs, all_codes(game.pegs, colours)
        self._rules = Rules(self._codes, 2**game.bits)  # A guess may use any position.
        self._possible: dict[History, NDArray[np.intp]] = {(): np.arange(len(self._codes))}
        self._guesses: dict[History, Code] = {}

    def possible(self, history: History) -> int:
        """How many codes fit all the marks. If none does, the error names marks that conflict."""
        if count := len(self._fitting(history)):
            return count
        conflict = history
        for index in reversed(range(len(history))):
            fewer = conflict[:index] + conflict[index + 1 :]
            conflict = conflict if len(self._fitting(fewer)) else fewer
        marks = "; ".join(f"{digits(guess)} got {mark}" for guess, mark in conflict)
        what = "these marks together" if len(conflict) > 1 else "this mark"
        raise CheckFailed(f"no code fits {what}, so the machine has marked wrongly: {marks}")

    @abstractmethod
    def _choose(self, history: History) -> Code: ...

    def guess(self, history: History) -> Code:
        if history not in self._guesses:
            self.possible(history)
            self._guesses[history] = self._choose(history)
        return self._guesses[history]

    def _fitting(self, history: History) -> NDArray[np.intp]:
        if history not in self._possible:
            before, (guess, mark) = self._fitting(history[:-1]), history[-1]
            [marks] = self._rules.against(np.array([guess], np.uint8))
            fits = (marks[before] == mark_index(mark, self._pegs)) & (sum(mark) <= self._pegs)
            self._possible[history] = before[fits]
        return self._possible[history]


class Knuth(Breaker):
    """Knuth's rule (1977): of all codes, play the one whose largest class of remaining secrets is
    smallest. On a tie prefer a code that is still possible, and then the lowest.
    """

    def _choose(self, history: History) -> Code:
        return tuple(self._codes[self._best(history)].tolist())

    def _best(self, history: History) -> int:
        secrets = self._fitting(history)
        if len(secrets) <= 2:
            return int(secrets[0])
        if not history:
            return self._opening()
        pegs = self._pegs
        marks = [mark_index(Mark(b, w), pegs) for b in range(pegs + 1) for w in range(pegs + 1 - b)]
        sizes = np.zeros((len(marks), len(self._codes)), np.int32)
        for first in range(0, len(secrets), _CHUNK):
            table = self._rules.against(self._codes[secrets[first : first + _CHUNK]])
            for size, mark in zip(sizes, marks, strict=True):
                size += (table == mark).view(np.uint8).sum(axis=0, dtype=np.uint8)
        rank = 2 * sizes.max(axis=0)
        rank[secrets] -= 1
        return int(rank.argmin())

    def _opening(self) -> int:
        """At first only a guess's pattern matters, and its lowest code is sorted and has no gap."""
        steps = np.diff(self._codes.astype(int), prepend=0)
        lowest = np.flatnonzero(((steps == 0) | (steps == 1)).all(axis=1) & (steps[:, 0] == 0))
        largest = [np.bincount(row).max() for row in self._rules.against(self._codes[lowest])]
        return int(lowest[np.argmin(largest)])


class Optimal(Breaker):
    """Follows the tree that `search.optimal` found, which needs the fewest guesses in all."""

    def __init__(self, game: Game, colours: int) -> None:
        if (game, colours) != (CLASSIC, 6):
            raise BadInput(
                f"the optimal strategy is for {CLASSIC}; use {setting('strategy', 'knuth')}"
            )
        super().__init__(game, colours)
        self._tree = json.loads((files(__package__) / "optimal.json").read_bytes())

    def _choose(self, history: History) -> Code:
        node = self._tree
        for _, mark in history:
            node = node[mark_key(mark)]
        return tuple(map(int, node["guess"]))
