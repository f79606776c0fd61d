"""Letting a person set the code, with no control of its own."""

from amaranth import Cat, Module
from amaranth.lib import wiring
from amaranth.lib.wiring import In, Out

from .display import glyph
from .game import Game

TAKEN = glyph("adg")
"""On every display: three bars, which are no digit."""
REFUSED = (glyph("ceg"), glyph("cdeg"), 0)
"""On each display in turn: "no"."""


class Setter(wiring.Component):
    """While NEW CODE is held, a press of MARK offers the wheels as the code.

    new_code  in   1          the button. Letting it go lowers `taken` and `refused`
    press     in   1          MARK has just gone down
    guess     in   game.code  the wheels
    extended  in   1          the code may hold "no peg"
    load      out  1          copy the wheels into the counters at this edge (combinational)
    taken     out  1          that has been done, so the counters must stand still
    refused   out  1          the last offer had a wheel at a position that no code can hold
    """

    def __init__(self, game: Game) -> None:
        self._colours = game.colours
        ports = {"new_code": In(1), "press": In(1), "guess": In(game.code), "extended": In(1)}
        super().__init__(ports | {"load": Out(1), "taken": Out(1), "refused": Out(1)})

    def elaborate(self, platform: object) -> Module:
        m = Module()

        possible = Cat(
            (wheel < self._colours) | (self.extended & (wheel == self._colours))
            for wheel in self.guess
        ).all()
        with m.If(~self.new_code):
            m.d.sync += [self.taken.eq(0), self.refused.eq(0)]
        with m.Elif(self.press & ~self.taken):
            m.d.comb += self.load.eq(possible)
            m.d.sync += [self.taken.eq(possible), self.refused.eq(~possible)]

        return m
