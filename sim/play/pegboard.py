"""A machine, and the peg board beside it."""

from random import Random

from ...hdl.game import Game
from ..games.codes import AnyMark, Code
from ..games.notation import CodeLike
from ..games.word import common_words
from ..machine import Machine


def usual_guesses(game: Game) -> int:
    return 10 if game.peg == "piece" else 12


class PegBoard:
    def __init__(
        self, machine: Machine, *, guesses: int | None = None, seed: int | None = None
    ) -> None:
        self.machine = machine
        self.guesses = guesses or usual_guesses(machine.game)
        self.title = ""
        self.rows: list[tuple[Code, AnyMark]] = []
        self.given_up = False
        self._random = Random(seed)

    def check(self, secret: CodeLike) -> None:
        notation = self.machine.notation
        notation.check_playable(notation.secret(secret, self.machine.colours))

    def deal(self, secret: CodeLike | None = None) -> None:
        """Start a game. A hold of up to one full turn ends on every code equally often."""
        machine, turn = self.machine, self.machine.colours**self.machine.game.counters
        if secret is not None:
            self.check(secret)
            machine.hide(secret)
        elif machine.game.peg == "letter":
            machine.secret(self._random.choice(common_words()))
        else:
            if max(machine.code) >= machine.colours:  # A "no peg" is left from the last game.
                machine.new_code(turn)
            machine.new_code(self._random.randint(1, turn))
        self.clear()

    def clear(self) -> None:
        self.rows, self.given_up = [], False

    def guess(self, code: CodeLike) -> tuple[Code, AnyMark]:
        self.rows.append((self.machine.notation.guess(code), self.machine.mark(code)))
        return self.rows[-1]

    @property
    def won(self) -> bool:
        return bool(self.rows) and self.rows[-1][1].black == self.machine.game.pegs

    @property
    def over(self) -> bool:
        return self.won or self.given_up or len(self.rows) == self.guesses
