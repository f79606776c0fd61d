"""The body of a VCD that we record: what changes at each edge of the clock.

One second of the box is a million edges, too many for Python to spell out one at a time. So
edges.wat does that, whichever engine made them.
"""

from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from struct import Struct
from typing import NamedTuple

from ...support.wasm import Compiled, Running

_SPILL = 32  # Bytes that edges.wat may read or write past the end of anything.
_LONGEST_TIME = 32


class Variable(NamedTuple):
    digits: slice
    """Where it is in a row."""
    identifier: str


class _Call(NamedTuple):
    """Memory begins with these. All but the first are addresses."""

    row_size: int
    variables: int
    """For each digit of a row: where its variable starts and stops, and the text that ends it."""
    time: int
    """The text "#" and the number of edges so far. Three more digits make it nanoseconds."""
    half_past: int
    fall: int
    rise: int
    rows: int
    """The last row that was written, one with the new inputs, and one after each edge."""
    last_row: int
    out: int


_CALL, _VARIABLE = Struct(f"<{len(_Call._fields)}I"), Struct("<3I")


@cache
def _compiled() -> Compiled:
    return Compiled((files(__package__) / "edges.wat").read_text(encoding="utf-8"))


class EdgeWriter:
    """`clocks` are identifiers, and `row` has the binary digits that the header gave."""

    def __init__(self, variables: Sequence[Variable], clocks: Sequence[str], row: bytes) -> None:
        self._running, self._row = Running(_compiled()), row
        self.fall = "".join(f"0{clock}\n" for clock in clocks)
        rise = "".join(f"1{clock}\n" for clock in clocks)
        layout = bytearray(_CALL.size)

        def place(text: str, room: int = 0) -> int:
            address = len(layout)
            layout.extend(len(text).to_bytes(4, "little") + text.encode().ljust(room))
            return address

        texts = place("#0", _LONGEST_TIME), place("500\n"), place(self.fall), place(f"000\n{rise}")
        table = b""
        for digits, identifier in variables:
            width = digits.stop - digits.start
            ending = place(f" {identifier}\n" if width > 1 else f"{identifier}\n")
            table += _VARIABLE.pack(digits.start, digits.stop, ending) * width
        # An edge writes two times, and at most each text and each digit once.
        self._most_for_an_edge = 2 * _LONGEST_TIME + len(layout) + len(row)
        self._call = _Call(len(row), len(layout), *texts, len(layout) + len(table), 0, 0)
        self._running.memory(self._call.rows)[: self._call.rows] = layout + table

    def lines(self, rows: bytes) -> memoryview:
        """From the row before some edges, and the row after each. They last until the next call."""
        size, start = self._call.row_size, self._call.rows
        end = start + size + len(rows)
        out = end + _SPILL
        memory = self._running.memory(out + len(rows) // size * self._most_for_an_edge + _SPILL)
        memory[start : start + size], memory[start + size : end] = self._row, rows
        _CALL.pack_into(memory, 0, *self._call._replace(last_row=end - size, out=out))
        self._running.call("run")
        self._row = rows[-size:]
        return memory[out : _Call(*_CALL.unpack_from(memory)).out]
