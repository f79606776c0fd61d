"""Splitting a clock edge into cases that each need few gates.

Most of a machine is idle most of the time, and a few bits say which part: a reset, a button, a
flip-flop that means busy. A simulator that tests those first can skip the rest.
"""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from .graph import Graph, Net, Word, reachable
from .netlist import FlipFlop, Netlist, bits

_CANDIDATES = 128
_FIELD = 16  # Bits for one trial's count of gates.
_LEAST_SAVING = 30  # In gates, over both cases. A branch is not free.
_LEAST_SHARE = 0.1
_MOST_GROWTH = 8
_MOST_GATES = 4_000


class Split(NamedTuple):
    source: Net
    low: "Split | Word"
    high: "Split | Word"


def cases(netlist: Netlist, some: Sequence[FlipFlop] = ()) -> Split | Word:
    """A tree of tests on controls. Each leaf has the inputs of all flip-flops, or of `some`."""
    graph, nets = netlist.graph, [flop.d for flop in some or netlist.flip_flops]
    controls = _controls(netlist)

    def split(nets: Word, budget: float) -> Split | Word:
        """The leaves may have about `budget` gates together, since code takes time to compile."""
        cone = graph.cone(nets)
        gates = [node for node in cone if graph.nodes[node][0] != "source"]
        sources = [2 * node for node in cone if 2 * node in controls][:_CANDIDATES]
        if not (sources and _LEAST_SAVING <= len(gates) <= budget):
            return nets
        source, low, high = min(_trials(graph, gates, sources, nets), key=lambda t: t[1] + t[2])
        saving = 2 * len(gates) - low - high
        if saving < max(_LEAST_SAVING, _LEAST_SHARE * len(gates)) or low + high > budget:
            return nets
        share = budget / max(1, low + high)
        return Split(
            source,
            split(graph.given(source, 0, nets, cone), share * low),
            split(graph.given(source, 1, nets, cone), share * high),
        )

    return split(nets, min(_MOST_GROWTH * len(graph.cone(nets)), _MOST_GATES))


def _controls(netlist: Netlist) -> set[Net]:
    """The one-bit inputs, and the flip-flops that no wider input can ever affect.

    A branch on one of these is easy for a processor to predict. And machines that differ only in
    their wider inputs all take the same branch, so they can run together.
    """
    users: defaultdict[int, list[int]] = defaultdict(list)
    for node in range(len(netlist.graph.nodes)):
        for operand in netlist.graph.operands(node):
            users[operand].append(node)
    for flop in netlist.flip_flops:
        users[flop.d >> 1].append(flop.q >> 1)
    wide = [net >> 1 for word in netlist.inputs.values() if len(word) > 1 for net in word]
    data = reachable(wide, users.__getitem__)
    sources = [*bits(netlist.inputs), *(flop.q for flop in netlist.flip_flops)]
    return {net for net in sources if net >> 1 not in data}


def _trials(
    graph: Graph, gates: list[int], sources: Word, nets: Word
) -> list[tuple[Net, int, int]]:
    """Each source, with the gates still needed when it is low and when it is high.

    All the trials are made at once: a set of them is a number with a field for each.
    """
    every = sum(1 << _FIELD * trial for trial in range(2 * len(sources)))

    low = [0] * (2 * len(graph.nodes))  # The trials in which each net is known to be 0.
    for place, source in enumerate(sources):
        low[source], low[source ^ 1] = 1 << _FIELD * 2 * place, 1 << _FIELD * (2 * place + 1)
    for gate in gates:
        kind, a, b = graph.nodes[gate]
        if kind == "and":
            low[2 * gate], low[2 * gate + 1] = low[a] | low[b], low[a ^ 1] & low[b ^ 1]
        else:
            low[2 * gate] = (low[a] & low[b]) | (low[a ^ 1] & low[b ^ 1])
            low[2 * gate + 1] = (low[a] & low[b ^ 1]) | (low[a ^ 1] & low[b])

    def unknown(net: Net) -> int:
        return every ^ (low[net] | low[net ^ 1])

    needed, counts = [0] * len(graph.nodes), 0
    for net in nets:
        needed[net >> 1] = every
    for gate in reversed(gates):
        _, a, b = graph.nodes[gate]
        live = needed[gate] & unknown(2 * gate)
        counts += live & unknown(a) & unknown(b)  # With a known operand, it is only a wire.
        needed[a >> 1] |= live
        needed[b >> 1] |= live

    def count(trial: int) -> int:
        return (counts >> _FIELD * trial) % (1 << _FIELD)

    return [(source, count(2 * n), count(2 * n + 1)) for n, source in enumerate(sources)]
