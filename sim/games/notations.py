"""Which notation each game has."""

from ...hdl.game import Game
from .colours import PaletteName
from .grand import GrandNotation
from .notation import Notation
from .word import WordNotation


def notation_for(game: Game, palette: PaletteName) -> Notation:
    kinds = {"colour": Notation, "piece": GrandNotation, "letter": WordNotation}
    return kinds[game.peg](game, palette)
