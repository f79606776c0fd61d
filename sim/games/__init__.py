"""The games, apart from the machine. Each owns its rules in software, its notation and its words.

classic.py is the pattern. Another game is a file like grand.py or word.py, and a line here.
"""

from functools import cache

from ...hdl.game import Game
from .classic import Rulebook
from .codes import Code
from .colours import PaletteName
from .grand import GrandRulebook
from .notation import Notation
from .word import WordRulebook

# By the word for a peg, since games that differ only in size have the same rules.
_RULEBOOKS = {"colour": Rulebook, "piece": GrandRulebook, "letter": WordRulebook}


@cache
def rulebook_of(game: Game) -> Rulebook:
    return _RULEBOOKS[game.peg](game)


def notation_for(game: Game, palette: PaletteName = "bright") -> Notation:
    return rulebook_of(game).notation_class(game, palette)


def written(code: Code, game: Game) -> str:
    """A code as it stands in JSON, in scripts and in messages."""
    return rulebook_of(game).notation_class.text(code)
