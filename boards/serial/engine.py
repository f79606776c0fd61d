"""The engine that is a real chip, at the end of a serial line."""

from collections.abc import Sequence

from ...hdl.core import Core
from ...sim.engines.engine import Engine, Step
from ...sim.engines.ports import netlist_of
from ...sim.engines.samples import Samples, fields_of
from ..gateware.protocol import Order
from .connection import Connection


class BoardEngine(Engine):
    stride = 500_000

    def __init__(self, core: Core, port: str | None) -> None:
        netlist = netlist_of(core)
        self._fields, self.connection = fields_of(netlist.outputs), Connection(netlist, port)

    def close(self) -> None:
        self.connection.close()

    def play(self, steps: Sequence[Step], *, trace: bool = False) -> Samples:
        rows, edges = [], [0] * len(steps)
        for number, step in enumerate(steps):
            order = Order.UNTIL_IDLE if step.until_idle else Order(0)
            if trace:
                order |= Order.IN_FULL
            more, edges[number] = self.connection.step(step.inputs, step.cycles, order)
            rows += more
            if step.until_idle and step.cycles and rows[-1][self._fields["busy"]] == "1":
                break
        return Samples(self._fields, "".join(rows).encode(), tuple(edges))
