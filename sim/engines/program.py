"""Compiling a netlist, and running it."""

from ...support.wasm import Compiled, Running
from .gates.netlist import Netlist, bits
from .samples import fields_of
from .wasm import CALL, ONE, Width, generate, own_bytes


class Program(Compiled):
    """A netlist as machine code. `inputs` and `outputs` say which bits each port takes up."""

    def __init__(self, netlist: Netlist, width: Width = ONE, *, text: str = "") -> None:
        """`text` is the module to compile, if it is not the usual one."""
        super().__init__(text or generate(netlist, width))
        self.inputs = fields_of(netlist.inputs)
        self.outputs = fields_of(netlist.outputs)
        self.own_bytes = own_bytes(netlist, width)
        self.sample_bytes = len(bits(netlist.outputs)) * width.port.bytes


class Instance(Running):
    """A program in its initial state. Each thread needs its own."""

    def __init__(self, program: Program) -> None:
        super().__init__(program)
        self._program = program

    def restart(self) -> None:
        """Switch off and on again."""
        self.call("restart")

    @property
    def state(self) -> bytes:
        """The flip-flops."""
        size = self._program.own_bytes
        return bytes(self.memory(size)[:size])

    @state.setter
    def state(self, state: bytes) -> None:
        self.memory(len(state))[: len(state)] = state

    def play(
        self, tape: bytes, most_samples: int, rounds: int = 1
    ) -> tuple[memoryview, memoryview]:
        """Returns the tape with its edges filled in, and the samples. They last until next time."""
        start = self._program.own_bytes
        out = start + len(tape)
        memory = self.memory(out + most_samples * self._program.sample_bytes)
        memory[start:out] = tape
        CALL.pack_into(memory, 0, start, out, rounds, out)
        self.call("run")
        *_, end = CALL.unpack_from(memory)
        return memory[start:out], memory[out:end]
