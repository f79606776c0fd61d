"""The thumbwheels that hold the guess."""

from amaranth import Module
from amaranth.lib import wiring
from amaranth.lib.wiring import In, Out

from .game import Game


class Thumbwheels(wiring.Component):
    """Only as many contacts are wired as a peg has bits, so classic wheels read 8 and 9 as 0 and 1.

    contacts  in   game.wheels  each wheel's position in binary
    guess     out  game.code    the colours that they stand for (combinational)
    """

    def __init__(self, game: Game) -> None:
        super().__init__({"contacts": In(game.wheels), "guess": Out(game.code)})

    def elaborate(self, platform: object) -> Module:
        m = Module()

        for contacts, peg in zip(self.contacts, self.guess, strict=True):
            m.d.comb += peg.eq(contacts[: len(peg)])

        return m
