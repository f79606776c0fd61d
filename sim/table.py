"""A game in progress: the machine, and the peg board beside it."""

from random import Random

from .game.codes import Code, Mark
from .game.notation import CodeLike
from .machine import Machine


class Table:
    def __init__(self, machine: Machine, *, guesses: int, seed: int | None = None) -> None:
        self.machine = machine
        self.guesses = guesses
        self.rows: list[tuple[Code, Mark]] = []
        self.given_up = False
        self._random = Random(seed)

    def deal(self, secret: CodeLike | None = None) -> None:
        """Start a game. A hold of up to one full turn ends on every code equally often."""
        machine = self.machine
        if secret is None:
            machine.new_code(self._random.randint(1, machine.colours**machine.game.pegs))
        else:
            machine.secret(secret)
        self.rows, self.given_up = [], False

    def guess(self, code: CodeLike) -> tuple[Code, Mark]:
        self.rows.append((self.machine.notation.guess(code), self.machine.mark(code)))
        return self.rows[-1]

    def hint(self) -> tuple[Code, int]:
        """Knuth's next guess and the number of codes still possible, from the peg board alone."""
        from .game.breakers import Knuth  # With NumPy, a slow import.

        knuth = Knuth(self.machine.game, self.machine.colours)
        return knuth.guess(tuple(self.rows)), knuth.possible(tuple(self.rows))

    @property
    def won(self) -> bool:
        return bool(self.rows) and self.rows[-1][1].black == self.machine.game.pegs

    @property
    def over(self) -> bool:
        return self.won or self.given_up or len(self.rows) == self.guesses
