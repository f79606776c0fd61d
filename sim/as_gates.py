"""A core made again from the gates that are simulated and proved, for other tools to take.

Those gates have no x and no register without an initial value, so a tool has nothing to choose.
"""

from amaranth import Module, ResetSignal

from ..hdl.core import Core
from .engines.gates.rebuild import rebuild
from .engines.ports import INPUTS, netlist_of


class AsGates(Core):
    """It has the ports of `core`, and any other of its probes that are named."""

    def __init__(self, core: Core, *probes: str) -> None:
        super().__init__(core.game)
        self.needs_reset, self.settable = core.needs_reset, core.settable
        for name in probes:
            self.probe(name, len(core.probes[name]))
        outputs = [name for name in self.signature.members if name not in INPUTS]
        self._netlist = netlist_of(core).watching([*outputs, *probes])

    def elaborate(self, platform: object) -> Module:
        m = Module()
        inputs = {name: self.probes.get(name, ResetSignal()) for name in INPUTS}
        logic = rebuild(m, self._netlist, inputs)
        m.d.sync += logic.state.eq(logic.next_state)
        m.d.comb += [self.probes[name].eq(value) for name, value in logic.outputs.items()]
        return m
