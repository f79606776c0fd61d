"""Running 128 copies of a design at once, which differ only in their inputs of several bits."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ...gates.netlist import Netlist
from .program import Instance, Program
from .wasm import HEADER, MANY, Flag

VECTOR = MANY.port.bytes
LANES = 8 * VECTOR

Vectors = NDArray[np.uint8]
"""The last axis is one vector, with lane 0 in the low bit of its first byte."""


class LanesProgram(Program):
    def __init__(self, netlist: Netlist) -> None:
        super().__init__(netlist, MANY)

    def step(self, cycles: int, flags: int = 0, **inputs: ArrayLike) -> bytes:
        """One step of a tape. An input is a number for all lanes, or one for each; by default 0."""
        parts = [HEADER.pack(cycles, flags, 0)]
        for name, field in self.inputs.items():
            places = np.arange(field.stop - field.start)[::-1, None]
            bits = np.broadcast_to(inputs.get(name, 0), LANES) >> places & 1
            parts.append(np.packbits(bits, axis=1, bitorder="little").tobytes())
        return b"".join(parts)


class Lanes:
    """128 copies of a program, in their initial state. Each thread needs its own."""

    def __init__(self, program: LanesProgram) -> None:
        self._instance, self._outputs = Instance(program), program.sample_bytes // VECTOR

    def restart(self) -> None:
        self._instance.restart()

    def play(self, steps: Sequence[bytes], rounds: int = 1) -> Vectors:
        """Returns the outputs, indexed by sample and bit. They last until the next call."""
        samples = sum(bool(HEADER.unpack_from(step)[1] & Flag.SAMPLE) for step in steps)
        _, out = self._instance.play(b"".join(steps), samples * rounds, rounds)
        return np.frombuffer(out, np.uint8).reshape(-1, self._outputs, VECTOR)
