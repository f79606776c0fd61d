"""The serial panel: a core that makes an edge only when the host says so."""

from collections.abc import Iterator
from contextlib import contextmanager

from amaranth import Cat, Const, Elaboratable, Module, Mux, ResetInserter, Signal, Value
from amaranth.lib.crc.catalog import CRC32_ETHERNET
from amaranth.utils import ceil_log2

from ...hdl.counters import CounterChain
from ...hdl.game import Game
from ...sim.engines.gates.netlist import Netlist
from ...sim.engines.gates.rebuild import Stepped
from .protocol import BAUD, COUNT_BYTES, REQUEST_BYTES, Order
from .uart import Receiver, Transmitter

_GAP_SECONDS = 0.005


class Link(Elaboratable):
    """`lines` has the wires `rx` and `tx`, and `beat` changes about three times a second.

    It sends only in answer to a request whose check is right. Any other sound on the line, even in
    the middle of an answer, stops it until the line has been quiet for 5 to 10 ms.
    """

    def __init__(self, netlist: Netlist, game: Game, greeting: bytes, clock_hz: float) -> None:
        self._core, self._game, self._greeting = Stepped(netlist), game, greeting
        self._clock_hz = clock_hz
        self.lines = {"rx": Signal(init=1), "tx": Signal(init=1)}
        self.beat = Signal()

    def elaborate(self, platform: object) -> Module:
        m = Module()
        line, bits = self.lines["rx"], ceil_log2(int(1.5 * self._clock_hz / BAUD))
        m.submodules.rx = rx = Receiver(bits)
        m.submodules.tx = tx = Transmitter(bits)
        m.submodules.check = check = CRC32_ETHERNET(data_width=8).create()
        m.submodules.core = core = self._core
        m.d.comb += [rx.line.eq(line), tx.period.eq(rx.period), self.lines["tx"].eq(tx.line)]

        heart = Signal(ceil_log2(int(self._clock_hz / 2)))
        quiet = Signal(ceil_log2(int(self._clock_hz * _GAP_SECONDS)) + 1)
        m.d.sync += [heart.eq(heart + 1), quiet.eq(Mux(line, quiet + ~quiet[-1], 0))]
        m.d.comb += self.beat.eq(heart[-1])

        # The request. Its inputs can go straight to the core, which sees them only at an edge.
        order, count = Signal(8), Signal(8 * COUNT_BYTES)
        inputs = Signal(len(Cat(core.inputs.values())))
        m.d.comb += Cat(core.inputs.values()).eq(inputs)
        in_full = (order & Order.IN_FULL).any()

        is_new_order = Signal()
        guesses = CounterChain(self._game)
        m.submodules.guesses = ResetInserter(is_new_order)(guesses)
        m.d.comb += guesses.extended.eq(core.inputs["extended"])
        with m.If((order & Order.SWEEP).any()):
            wheels = (Cat(peg, Const(0, self._game.contacts - len(peg))) for peg in guesses.code)
            m.d.comb += core.inputs["wheels"].eq(Cat(wheels))

        index = Signal(range(max(len(self._greeting), len(Cat(core.outputs.values())) // 8 + 6)))

        def send(data: Value, then: str, *, aloud: Value | int = 1, checked: bool = True) -> None:
            """What is not sent aloud still goes into the check."""
            with m.If(tx.ready):
                byte = data.word_select(index, 8)
                m.d.comb += [tx.data.eq(byte), tx.valid.eq(aloud), check.valid.eq(checked)]
                m.d.sync += index.eq(index + 1)
                with m.If(index == (len(data) - 1) // 8):
                    m.d.sync += index.eq(0)
                    m.next = then

        @contextmanager
        def answering(state: str) -> Iterator[None]:
            with m.State(state):
                yield
                with m.If(~line):
                    m.next = "IGNORE"

        m.d.comb += check.data.eq(tx.data)
        with m.FSM():
            with m.State("IGNORE"), m.If(quiet[-1]):
                m.next = "LISTEN"
            with m.State("LISTEN"):
                m.d.comb += [rx.measure.eq(1), check.start.eq(1)]
                m.d.sync += index.eq(0)
                with m.If(rx.measured):
                    m.next = "RECEIVE"
            with m.State("RECEIVE"):
                m.d.comb += [check.data.eq(rx.data), check.valid.eq(rx.valid)]
                request = Cat(order, count, inputs)
                with m.If(rx.valid):
                    m.d.sync += index.eq(index + 1)
                    for place, first in enumerate(range(0, len(request), 8)):
                        with m.If(index == place):
                            m.d.sync += request[first : first + 8].eq(rx.data)
                with m.If(index == REQUEST_BYTES - 1):
                    m.next = "CHOOSE"
                with m.If(quiet[-1]):
                    m.next = "LISTEN"
            with m.State("CHOOSE"):
                m.d.comb += [check.start.eq(1), is_new_order.eq(1)]
                m.d.sync += index.eq(0)
                with m.If(~check.match_detected):
                    m.next = "IGNORE"
                with m.Elif((order & Order.STEP).any()):
                    m.next = "STEP"
                with m.Elif((order & Order.SWEEP).any()):
                    m.next = "NEW CODE"
                with m.Else():
                    m.next = "GREET"

            with answering("GREET"):
                m.d.comb += core.restart.eq(1)
                greeting = Const(int.from_bytes(self._greeting, "little"), 8 * len(self._greeting))
                send(greeting, then="SIGN")

            has_ticked, is_last = Signal(), Signal()
            is_idle = has_ticked & (order & Order.UNTIL_IDLE).any() & ~core.outputs["busy"]
            m.d.comb += is_last.eq((count == 0) | is_idle)
            row = Cat(is_last, Const(0, 7), count, *reversed(core.outputs.values()))
            with answering("STEP"):
                with m.If(is_last):
                    m.next = "LAST ROW"
                with m.Elif(in_full):
                    m.next = "ROW"
                with m.Else():
                    m.d.comb += core.tick.eq(1)
            with answering("ROW"):
                send(row, then="EDGE")
            with answering("EDGE"):
                m.d.comb += core.tick.eq(1)
                m.next = "STEP"
            with answering("LAST ROW"):
                send(row, then="SIGN")

            with answering("NEW CODE"):
                m.d.comb += [core.inputs["new_code"].eq(1), core.tick.eq(1)]
                m.next = "PRESS"
            with answering("PRESS"):
                m.d.comb += [core.inputs["mark"].eq(1), core.tick.eq(1)]
                m.next = "WAIT"
            with answering("WAIT"):
                m.d.comb += core.tick.eq(core.outputs["busy"])
                with m.If(~core.outputs["busy"]):
                    m.d.comb += guesses.advance.eq(1)
                    m.next = "DISPLAYS"
            with answering("DISPLAYS"):
                displays = (core.outputs[f"{mark}_segments"] for mark in self._game.marks)
                send(Cat(Cat(lit, 0) for lit in displays), then="NEXT", aloud=in_full)
            with answering("NEXT"):
                with m.If(Cat(guesses.code).any()):
                    m.next = "PRESS"
                with m.Elif(count.any()):
                    m.next = "NEW CODE"
                with m.Else():
                    m.next = "SIGN"

            with answering("SIGN"):
                send(check.crc, then="LISTEN", checked=False)

        is_counted = (order & Order.STEP).any() | core.inputs["new_code"]
        with m.If(core.tick & is_counted):
            m.d.sync += [count.eq(count - 1), has_ticked.eq(1)]
        with m.If(is_new_order):
            m.d.sync += has_ticked.eq(0)
        return m
