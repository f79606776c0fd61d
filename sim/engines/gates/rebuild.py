"""A netlist as an Amaranth design again, with its clock under somebody else's control."""

from amaranth import Cat, Const, Elaboratable, Module, Signal, Value

from .graph import Net, Word
from .netlist import Netlist, bits


class Stepped(Elaboratable):
    """`inputs` and `outputs` are the netlist's ports, by name.

    tick     in  1  make an edge
    restart  in  1  put every flip-flop in its initial state, even one that a reset does not reach
    """

    def __init__(self, netlist: Netlist) -> None:
        self._netlist = netlist
        self.tick, self.restart = Signal(), Signal()
        self.inputs = {name: Signal(len(word)) for name, word in netlist.inputs.items()}
        self.outputs = {name: Signal(len(word)) for name, word in netlist.outputs.items()}

    def elaborate(self, platform: object) -> Module:
        m = Module()
        graph, inputs, outputs, flip_flops = self._netlist
        nodes: dict[int, Value] = {0: Const(0, 1)}
        for name, word in inputs.items():
            nodes.update(zip((net >> 1 for net in word), self.inputs[name], strict=True))
        for flop in flip_flops:
            nodes[flop.q >> 1] = Signal(name=f"q{flop.q >> 1}", init=flop.init)

        def value(net: Net) -> Value:
            return ~nodes[net >> 1] if net & 1 else nodes[net >> 1]

        def row(word: Word) -> Value:
            return Cat(map(value, word))

        for node in graph.cone([*bits(outputs), *(flop.d for flop in flip_flops)]):
            kind, a, b = graph.nodes[node]
            if kind != "source":
                nodes[node] = Signal(name=f"n{node}")
                m.d.comb += nodes[node].eq(
                    value(a) & value(b) if kind == "and" else value(a) ^ value(b)
                )
        m.d.comb += [self.outputs[name].eq(row(word)) for name, word in outputs.items()]

        state = row([flop.q for flop in flip_flops])
        with m.If(self.restart):
            m.d.sync += state.eq(row([flop.init for flop in flip_flops]))
        with m.Elif(self.tick):
            m.d.sync += state.eq(row([flop.d for flop in flip_flops]))
        return m
