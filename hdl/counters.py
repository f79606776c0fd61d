"""The counters that hold the code."""

from amaranth import Module, Mux
from amaranth.lib import wiring
from amaranth.lib.wiring import In, Out

from .game import Game
from .logic import successor


class ColourCounter(wiring.Component):
    """One peg of the code.

    advance   in   1          step to the next colour at this edge
    extended  in   1          count "no peg" as a colour
    colour    out  game.bits  the colour held
    carry     out  1          this step wraps round to 0 (combinational)
    load      in   1          take `preset` instead; only if it is `settable`
    preset    in   game.bits
    """

    def __init__(self, game: Game, *, settable: bool = False) -> None:
        self._no_peg, self._settable = game.colours, settable
        ports = {"advance": In(1), "extended": In(1), "colour": Out(game.bits), "carry": Out(1)}
        super().__init__(ports | {"load": In(1), "preset": In(game.bits)})

    def elaborate(self, platform: object) -> Module:
        m = Module()

        # At or above, since the toggle can move while the counter holds "no peg".
        last = Mux(self.extended, self.colour >= self._no_peg, self.colour >= self._no_peg - 1)
        m.d.comb += self.carry.eq(self.advance & last)
        with m.If(self.advance):
            m.d.sync += self.colour.eq(Mux(last, 0, successor(self.colour)))
        if self._settable:
            with m.If(self.load):
                m.d.sync += self.colour.eq(self.preset)

        return m


class CounterChain(wiring.Component):
    """A counter for each peg, geared like an odometer with counter 1 the fastest.

    advance   in   1          step to the next code at this edge
    extended  in   1          count "no peg" as a colour
    code      out  game.code  the colours held
    load      in   1          take `preset` instead; only if it is `settable`
    preset    in   game.code
    """

    def __init__(self, game: Game, *, settable: bool = False) -> None:
        self._game, self._settable = game, settable
        ports = {"advance": In(1), "extended": In(1), "code": Out(game.code)}
        super().__init__(ports | {"load": In(1), "preset": In(game.code)})

    def elaborate(self, platform: object) -> Module:
        m = Module()

        advance = self.advance
        for place, peg in enumerate(self.code):
            counter = ColourCounter(self._game, settable=self._settable)
            m.submodules[f"counter_{place + 1}"] = counter
            m.d.comb += [
                counter.advance.eq(advance),
                counter.extended.eq(self.extended),
                peg.eq(counter.colour),
            ]
            if self._settable:
                m.d.comb += [counter.load.eq(self.load), counter.preset.eq(self.preset[place])]
            advance = counter.carry

        return m
