"""A mark as a person says it, who may leave out whatever scored nothing."""

import re
from collections import Counter

from ...hdl.game import Game
from ..games.codes import AnyMark, mark_from
from ..games.notation import plain, read_mark

_LONGEST = 100
_NOTHING = ("0", "none", "nothing", "nil", "zero")
# The initials are those at the head of the peg board.
_KINDS = {
    "black": "black",
    "white": "white",
    "blue": "blue",
    "bl": "blue",
    "b": "black",
    "w": "white",
}
_PEGS = re.compile(rf"(?P<count>[0-9])? ?(?P<kind>{'|'.join(_KINDS)})s?[ ,]*(?:and )?")


def read_said_mark(text: str, game: Game) -> AnyMark | None:
    """As in "1 2", "2 black", "1 white and 2 blacks", "2b 1w", "bbw" or "0". Otherwise None."""
    words = " ".join(plain(text).removesuffix(".").split())
    if not words or len(words) > _LONGEST:
        return None
    if in_full := read_mark(words, game):
        return in_full
    counts: Counter[str] = Counter()
    rest = "" if words in _NOTHING else words
    while rest:
        pegs = _PEGS.match(rest)
        if not pegs or _KINDS[pegs["kind"]] not in game.marks:
            return None
        counts[_KINDS[pegs["kind"]]] += int(pegs["count"] or 1)
        rest = rest[pegs.end() :]
    return mark_from(counts[kind] for kind in game.marks)
