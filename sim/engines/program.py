"""Compiling a netlist, and running it under wasmtime."""

from typing import cast

import wasmtime

from ...support.wasm_memory import in_little_address_space
from .gates.netlist import Netlist, bits
from .samples import fields_of
from .wasm import CALL, ONE, Width, generate, own_bytes

_PAGE = 2**16


def _configuration() -> wasmtime.Config:
    config = wasmtime.Config()
    # A pool of threads does not survive a fork, and the child would wait for it for ever.
    config.parallel_compilation = False
    return in_little_address_space(config)


class Program:
    """A netlist as machine code. `inputs` and `outputs` say which bits each port takes up."""

    def __init__(self, netlist: Netlist, width: Width = ONE, *, text: str = "") -> None:
        """`text` is the module to compile, if it is not the usual one."""
        self.inputs = fields_of(netlist.inputs)
        self.outputs = fields_of(netlist.outputs)
        self.own_bytes = own_bytes(netlist, width)
        self.sample_bytes = len(bits(netlist.outputs)) * width.port.bytes
        self.wasm = bytes(wasmtime.wat2wasm(text or generate(netlist, width)))
        self.engine = wasmtime.Engine(_configuration())
        self.module = wasmtime.Module(self.engine, self.wasm)


class Instance:
    """A program in its initial state. Each thread needs its own."""

    def __init__(self, program: Program) -> None:
        self._program, self._store = program, wasmtime.Store(program.engine)
        exports = wasmtime.Instance(self._store, program.module, []).exports(self._store)
        self._memory = cast(wasmtime.Memory, exports["memory"])
        self._run = cast(wasmtime.Func, exports["run"])
        self._restart = cast(wasmtime.Func, exports["restart"])
        self._bytes = memoryview(b"")

    def restart(self) -> None:
        """Switch off and on again."""
        self._restart(self._store)

    @property
    def state(self) -> bytes:
        """The flip-flops."""
        return bytes(self._memory.read(self._store, 0, self._program.own_bytes))

    @state.setter
    def state(self, state: bytes) -> None:
        self._memory.write(self._store, bytearray(state))

    def play(
        self, tape: bytes, most_samples: int, rounds: int = 1
    ) -> tuple[memoryview, memoryview]:
        """Returns the tape with its edges filled in, and the samples. They last until next time."""
        start = self._program.own_bytes
        out = start + len(tape)
        self._reserve(out + most_samples * self._program.sample_bytes)
        self._bytes[start:out] = tape
        CALL.pack_into(self._bytes, 0, start, out, rounds, out)
        self._run(self._store)
        *_, end = CALL.unpack_from(self._bytes)
        return self._bytes[start:out], self._bytes[out:end]

    def _reserve(self, size: int) -> None:
        if size >= len(self._bytes):
            pages = size // _PAGE + 1 - self._memory.size(self._store)
            self._memory.grow(self._store, max(0, pages))
            buffer = self._memory.get_buffer_ptr(self._store)
            vars(buffer)["owner"] = self._store  # The memory must outlive every view of it.
            self._bytes = memoryview(buffer).cast("B")
