"""The socket into which a way of marking plugs."""

from amaranth.lib import wiring
from amaranth.lib.wiring import In, Out

from ..game import Game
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

    `start` never comes together with `clear` or `busy`. The matcher's `probes` join the marker's.
    """

    def __init__(self, *, pegs: int = 4, colours: int = 6, most_white: int | None = None) -> None:
        self.game = self.size = Game(pegs=pegs, colours=colours)
        Probed.__init__(self)
        wiring.Component.__init__(
            self,
            {
                "code": In(self.game.code),
                "guess": In(self.game.code),
                "start": In(1),
                "clear": In(1),
                "busy": Out(1),
                "black": Out(range(pegs + 1)),
                "white": Out(range((most_white or pegs) + 1)),
            },
        )
