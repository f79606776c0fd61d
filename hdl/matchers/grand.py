"""Grand Master Mind's way of marking: the slipped passes, and one more for blue."""

from typing import Any

from amaranth import Module, Value

from ..logic import one_hot, successor
from .slipped import SlippedMatcher


class GrandMatcher(SlippedMatcher):
    """Black and white are as ever, with a piece's colour and shape taken together.

    The slipped passes also note which pieces, black places aside, have met an equal. A last pass,
    straight across again, gives a blue to each place that is half right and holds no such piece.
    """

    extra_passes = 1

    def __init__(self, **game: Any) -> None:
        super().__init__(**game)
        self.black_places = self.probe("black_places", self.game.pegs, "places")
        self.counters_met = self.probe("counters_met", self.game.pegs, "places")
        self.wheels_met = self.probe("wheels_met", self.game.pegs, "places")
        self.half_right = self.probe("half_right")

    def partner(self, counter: Value, slip: Value) -> Value:
        return super().partner(counter, slip % self.game.pegs)

    def elaborate(self, platform: object) -> Module:
        m = super().elaborate(platform)
        pegs, bits = self.game.pegs, self.game.bits
        i, j = one_hot(self.counter_select, pegs), one_hot(self.wheel_select, pegs)

        with m.If(self.match & (self.slip == 0)):
            m.d.sync += self.black_places.eq(self.black_places | i)
        with m.Elif(self.match & ~(self.black_places & (i | j)).any()):
            m.d.sync += self.counters_met.eq(self.counters_met | i)
            m.d.sync += self.wheels_met.eq(self.wheels_met | j)

        same_colour = self.selected_counter[:bits] == self.selected_wheel[:bits]
        same_shape = self.selected_counter[bits:] == self.selected_wheel[bits:]
        m.d.comb += self.half_right.eq(self.busy & (self.slip == pegs) & (same_colour ^ same_shape))
        with m.If(self.half_right & ~((self.counters_met | self.wheels_met) & i).any()):
            m.d.sync += self.blue.eq(successor(self.blue))

        with m.If(self.start | self.clear):
            notes = self.black_places, self.counters_met, self.wheels_met
            m.d.sync += [register.eq(0) for register in (*notes, self.blue)]

        return m
