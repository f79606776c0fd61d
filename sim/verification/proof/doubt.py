"""A case that a step of the proof could not rule out. It may be one that can never arise."""

from typing import Literal, NamedTuple

from ...engines.gates.graph import Graph
from ...engines.gates.netlist import Ports
from .solver import Solver
from .subject import Cycle, Subject


class Doubt(NamedTuple):
    """From `state`, with these inputs in each cycle, `finding` is high in the last of them.

    All are given as levels, which are also the constant nets.
    """

    finding: Literal["breach", "wrong mark", "busy"]
    state: list[int]
    inputs: list[Ports]

    @classmethod
    def last_found(
        cls, finding: Literal["breach", "wrong mark", "busy"], solver: Solver, cycles: list[Cycle]
    ) -> "Doubt":
        inputs = [
            {name: solver.levels(word) for name, word in cycle.inputs.items()} for cycle in cycles
        ]
        return cls(finding, solver.levels(cycles[0].state), inputs)

    def registers_to_blame(self, subject: Subject) -> list[str]:
        """Put the matcher's registers back as at power-on, and name those that then cure it."""
        state, blamed = self.state, []
        for name, places in subject.matcher_registers.items():
            restored = list(state)
            for place in places:
                restored[place] = subject.netlist.flip_flops[place].init
            if restored == state or self._arises_from(restored, subject):
                state = restored
            else:
                blamed.append(name)
        return blamed

    def _arises_from(self, state: list[int], subject: Subject) -> bool:
        graph = Graph()  # It stays empty, since a gate on constants is a constant.
        for inputs in self.inputs[:-1]:
            state = subject.cycle(graph, state, inputs).next_state()
        return bool(subject.cycle(graph, state, self.inputs[-1]).bit(self.finding))
