"""The socket into which a way of marking plugs."""

from amaranth.lib import wiring
from amaranth.lib.wiring import In, Out

from ..game import Game, chosen
from ..probes import Probed

LONGEST_MARKING = 100_000
"""Cycles after which a simulation takes it that `busy` will never fall."""


class Matcher(Probed, wiring.Component):
    """The ports of a matcher. To make your own, subclass it and write `elaborate`.

    code, guess   in   game.code  the colours to compare; `code[0]` is peg 1
    start         in   1          begin a marking: zero the counts and raise `busy` at this edge
    clear         in   1          drop any marking: zero the counts and lower `busy` at this edge
    busy          out  1          a marking is under way; the counts are final when it falls
    black         out  0 to pegs  the counts, which stand still until the next `start` or `clear`
    white         out  0 to pegs  or to `most_white`, if that is given
    blue          out  0 to pegs  in a game that has it

    `start` never comes together with `clear` or `busy`. The matcher's `probes` join the marker's.
    """

    def __init__(
        self,
        *,
        pegs: int = 4,
        colours: int = 6,
        most_white: int | None = None,
        game: str | Game | None = None,
    ) -> None:
        self.game = self.size = game = chosen(game, pegs, colours)
        inputs = {"code": In(game.code), "guess": In(game.code), "start": In(1), "clear": In(1)}
        most = dict.fromkeys(game.marks, game.pegs) | {"white": most_white or game.pegs}
        counts = {mark: Out(range(most[mark] + 1)) for mark in game.marks}
        Probed.__init__(self)
        wiring.Component.__init__(self, inputs | {"busy": Out(1)} | counts)
