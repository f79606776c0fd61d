"""The original way of marking: every counter against every wheel, one pair a clock."""

from typing import Any

from amaranth import Cat, Module, Mux, Value

from ...support.errors import BadInput
from ..game import CLASSIC, Game, chosen
from ..logic import one_hot, successor
from ..probes import Probed
from .socket import Matcher


class Comparing(Probed):
    """A design that marks by comparing one pair a clock."""

    def _probe_comparisons(self, game: Game, passes: int) -> None:
        self.step = self.probe("step", range(passes * game.pegs))
        self.slip = self.probe("slip", range(passes), "pass")
        self.counter_select = self.probe("counter_select", range(game.pegs), "place")
        self.selected_counter = self.probe("selected_counter", game.peg_bits, "colour")
        self.wheel_select = self.probe("wheel_select", range(game.pegs), "place")
        self.selected_wheel = self.probe("selected_wheel", game.peg_bits, "colour")
        self.match = self.probe("match")
        self.score = self.probe("score")
        self.counter_latches = self.probe("counter_latches", game.pegs, "places")
        self.wheel_latches = self.probe("wheel_latches", game.pegs, "places")


class SlippedMatcher(Matcher, Comparing):
    """Compares straight in pass 0, for black, then slipped by 1, 2, 3… places, for white.

    A peg that has scored is latched and cannot score again. `busy` is high for one cycle for each
    comparison.
    """

    latched = True
    extra_passes = 0

    def __init__(self, **game: Any) -> None:
        super().__init__(**game)
        self._passes = self.game.pegs + self.extra_passes
        self._probe_comparisons(self.game, self._passes)

    def partner(self, counter: Value, slip: Value) -> Value:
        """The wheel that a counter meets in a pass. Either rule makes every pair meet once."""
        pegs = self.game.pegs
        if pegs.bit_count() == 1:
            return counter ^ slip
        return Mux(counter + slip < pegs, counter + slip, counter + slip - pegs)

    def elaborate(self, platform: object) -> Module:
        m = Module()
        pegs = self.game.pegs
        slip, i, j = self.slip, self.counter_select, self.wheel_select

        used = self.counter_latches.bit_select(i, 1) | self.wheel_latches.bit_select(j, 1)
        m.d.comb += [
            self.step.eq(slip * pegs + i),
            self.selected_counter.eq(self.code.as_value().word_select(i, self.game.peg_bits)),
            self.selected_wheel.eq(self.guess.as_value().word_select(j, self.game.peg_bits)),
            self.match.eq(self.busy & (self.selected_counter == self.selected_wheel)),
            self.score.eq(self.match & ~used),
        ]

        with m.If(self.score):
            with m.If(slip == 0):
                m.d.sync += self.black.eq(successor(self.black))
            with m.Else():
                m.d.sync += self.white.eq(successor(self.white))
            if self.latched:
                for latches, select in (self.counter_latches, i), (self.wheel_latches, j):
                    m.d.sync += latches.eq(latches | one_hot(select, pegs))

        # `j` follows from `i` and `slip`, but in a register it drives its multiplexers directly,
        # which saves a tenth of the machine's logic.
        end_of_pass, last_pass = i == pegs - 1, slip == self._passes - 1
        next_i = Mux(end_of_pass, 0, successor(i))
        next_slip = Mux(end_of_pass, Mux(last_pass, 0, successor(slip)), slip)
        with m.If(self.busy):
            m.d.sync += [i.eq(next_i), slip.eq(next_slip), j.eq(self.partner(next_i, next_slip))]
            m.d.sync += self.busy.eq(~(end_of_pass & last_pass))

        with m.If(self.start | self.clear):
            state = Cat(i, j, slip, self.counter_latches, self.wheel_latches)
            m.d.sync += [state.eq(0), self.black.eq(0), self.white.eq(0), self.busy.eq(self.start)]

        return m


class LiteralMatcher(SlippedMatcher):
    """The same with no latches, so that repeated colours get too many whites."""

    latched = False

    def __init__(self, *, pegs: int = 4, colours: int = 6, game: Game | None = None) -> None:
        if chosen(game, pegs, colours) != CLASSIC:
            raise BadInput("the literal matcher exists for the classic game only")
        super().__init__(most_white=12)  # Each peg can score in each of three slipped passes.
