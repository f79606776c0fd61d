"""A matcher for Grand that takes each counter by itself: a colour, and then a shape."""

from amaranth import Cat, Module

from mastermind_marker.hdl import Matcher


class Halves(Matcher):
    def __init__(self, **game):
        super().__init__(**game)
        self.straight = self.probe("straight", 4, "places")

    def elaborate(self, platform):
        m = Module()
        places = range(4)
        colour = [[self.code[2 * i] == self.guess[2 * j] for j in places] for i in places]
        shape = [[self.code[2 * i + 1] == self.guess[2 * j + 1] for j in places] for i in places]
        equal = [[colour[i][j] & shape[i][j] for j in places] for i in places]
        m.d.comb += self.straight.eq(Cat(equal[i][i] for i in places))

        def twin(i, k):
            return (self.code[2 * i] == self.code[2 * k]) & (self.code[2 * i + 1] == self.code[2 * k + 1])

        found = sum(sum(equal[i]) > sum(twin(i, k) for k in range(i)) for i in places)
        blue = sum(
            (colour[i][i] ^ shape[i][i])
            & ~Cat((equal[i][j] | equal[j][i]) & ~self.straight[j] for j in places).any()
            for i in places
        )
        m.d.sync += self.busy.eq(self.start)
        with m.If(self.start | self.clear):
            m.d.sync += [self.black.eq(0), self.white.eq(0), self.blue.eq(0)]
        with m.Elif(self.busy):
            black = sum(self.straight)
            m.d.sync += [self.black.eq(black), self.white.eq(found - black), self.blue.eq(blue)]
        return m
