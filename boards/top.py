"""The top level of a bitstream, where the logic meets the FPGA's pins."""

from amaranth import Elaboratable, Module
from amaranth.build import Attrs, Pins, Platform, Resource
from amaranth.lib import cdc, io

from .gateware.front import Front
from .pins import Wire


class Top(Elaboratable):
    """Gives each wire its buffer: inputs through a synchroniser, outputs from a register."""

    def __init__(self, front: Front, wires: list[Wire]) -> None:
        self._front, self._wires = front, wires

    def elaborate(self, platform: Platform) -> Module:
        m = Module()
        m.submodules.front = self._front

        for wire in self._wires:
            name, line = f"panel_{wire.name}", self._front.lines[wire.name]
            direction = {"input": "i", "output": "o", "open drain": "oe"}[wire.kind]
            pins = Pins(wire.pin.ball, dir=direction, invert=wire.active_low)
            platform.add_resources([Resource(name, 0, pins, Attrs(PULLUP=int(wire.pulled_up)))])
            port = platform.request(name, dir="-")

            if wire.kind == "input":
                # The buffer has undone the polarity, so the synchroniser wakes as "not pressed".
                m.submodules[name] = buffer = io.Buffer("i", port)
                m.submodules[f"{name}_sync"] = cdc.FFSynchronizer(buffer.i, line)
            else:
                m.submodules[name] = buffer = io.FFBuffer("o", port)
                if wire.kind == "open drain":
                    m.d.comb += [buffer.o.eq(1), buffer.oe.eq(line)]
                else:
                    m.d.comb += buffer.o.eq(line)

        return m
