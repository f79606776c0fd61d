"""Markers with a fault planted, which the proofs and `verify` must both catch."""

from amaranth import Mux

from mastermind_marker.hdl import Marker, marker
from mastermind_marker.hdl.counters import CounterChain
from mastermind_marker.hdl.game import Game
from mastermind_marker.hdl.matchers.slipped import SlippedMatcher


class LatchDropped(SlippedMatcher):
    """The fourth wheel's latch never sets."""

    def elaborate(self, platform):
        m = super().elaborate(platform)
        m.d.sync += self.wheel_latches[3].eq(0)
        return m


class WrongSlip(SlippedMatcher):
    """Pass 3 repeats pass 1."""

    def partner(self, counter, slip):
        return counter ^ Mux(slip == 3, 1, slip)


def wrong_modulus(monkeypatch):
    """The counters go one colour too far."""
    monkeypatch.setattr(marker, "CounterChain", lambda size: CounterChain(Game(colours=7)))
    return Marker()


FAULTS = {
    "a latch dropped": lambda monkeypatch: Marker(matcher=LatchDropped()),
    "a wrong slip": lambda monkeypatch: Marker(matcher=WrongSlip()),
    "a wrong modulus": wrong_modulus,
}
