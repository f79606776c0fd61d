"""Logic that watches a marker's ports while it is checked."""

from enum import Enum

from amaranth import Cat, Elaboratable, Module, Mux, ResetSignal, Signal, Value

from ...hdl.core import Core


class LastEdge(Enum):
    """What the last edge should have done, which says what the ports must now be."""

    POWER_ON = 0  # Or a reset: `busy` is low and the counts are 0.
    CLEAR = 1  # The same.
    START = 2  # `busy` is high and the counts are 0.
    WORK = 3  # Anything goes.
    REST = 4  # `busy` is low and the counts have not moved.


class Referee(Elaboratable):
    """`signals` has these, under names that no probe can have in Verilog:

    last edge   a `LastEdge`
    due PORT    what `busy` or a count should be
    breached    some port has differed from that since power-on
    held MARK   a display's segments, frozen from the fall of `busy` until the next press. Many
                machines are read together, and a slow one must not give the others more time
    """

    def __init__(self, core: Core) -> None:
        self._core = core
        self._last_edge = Signal(LastEdge)
        self._breached = Signal(reset_less=True)
        self._due = {name: Signal.like(core.probes[name]) for name in ("busy", *core.game.marks)}
        self._held = {name: Signal(7) for name in core.game.marks}
        self.signals: dict[str, Value] = {
            "last edge": self._last_edge,
            "breached": self._breached,
            **{f"due {name}": signal for name, signal in self._due.items()},
            **{f"held {name}": signal for name, signal in self._held.items()},
        }

    def elaborate(self, platform: object) -> Module:
        m = Module()
        m.submodules.marker = self._core
        ports, last_edge = self._core.probes, self._last_edge

        def past(value: Value) -> Signal:
            register = Signal(len(value))
            m.d.sync += register.eq(value)
            return register

        mark_was_down = past(ports["mark"])
        with m.If(ports["new_code"]):
            m.d.sync += last_edge.eq(LastEdge.CLEAR)
        with m.Elif(ports["busy"]):
            m.d.sync += last_edge.eq(LastEdge.WORK)
        with m.Elif(ports["mark"] & ~mark_was_down):
            m.d.sync += last_edge.eq(LastEdge.START)
        with m.Else():
            m.d.sync += last_edge.eq(LastEdge.REST)

        for name, due in self._due.items():
            before = past(ports[name])
            with m.Switch(last_edge):
                with m.Case(LastEdge.START):
                    m.d.comb += due.eq(name == "busy")
                with m.Case(LastEdge.WORK):
                    m.d.comb += due.eq(ports[name])
                with m.Case(LastEdge.REST):
                    m.d.comb += due.eq(before)
        differs = Cat(ports[name] != due for name, due in self._due.items()).any()
        m.d.sync += self._breached.eq(self._breached | (differs & ~ResetSignal()))

        live = Signal()
        m.d.sync += live.eq(ports["mark"] | (live & ports["busy"]))
        for name, held in self._held.items():
            m.d.comb += held.eq(Mux(live, ports[f"{name}_segments"], past(held)))

        return m
