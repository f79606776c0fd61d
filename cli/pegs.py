"""Codes and marks as they appear in a terminal."""

import json

from rich.text import Text

from ..sim.game.codes import Code, digits
from ..sim.game.colours import Colour
from ..sim.game.notation import Notation
from ..sim.marking import Marking


def painted(text: str, colour: Colour) -> Text:
    return Text(text, f"bold {colour.ink} on {colour.paint}")


def pegs(notation: Notation, code: Code) -> Text:
    """Each peg is its letter on its colour, so that nothing is told by colour alone."""
    colours = (notation.colours[peg] for peg in code)
    return Text(" ").join(painted(f" {colour.letter} ", colour) for colour in colours)


def named(notation: Notation, code: Code) -> Text:
    return Text.assemble(pegs(notation, code), f"  {digits(code)}  {notation.names(code)}")


def marking_json(marking: Marking) -> str:
    """One line."""
    secret, guess, mark, cycle = marking
    codes = {"secret": digits(secret), "guess": digits(guess)}
    return json.dumps({**codes, **mark._asdict(), "cycle": cycle})
