"""What an engine saw."""

import struct
from collections.abc import Mapping, Sequence, Sized
from itertools import accumulate

Sample = dict[str, int]
"""The value of every probe at one moment."""

Fields = dict[str, slice]


def fields_of(values: Mapping[str, Sized]) -> Fields:
    """Where the bits of each value lie, when they are all put end to end."""
    ends = accumulate(map(len, values.values()))
    pairs = zip(values.items(), ends, strict=True)
    return {name: slice(end - len(value), end) for (name, value), end in pairs}


class Samples:
    """The probes at a series of moments, and the edges that each step made.

    `text` has a row of binary digits for each moment. It is read only on demand, since most
    callers want a few probes of a few rows.
    """

    def __init__(self, fields: Fields, text: bytes, edges: Sequence[int]) -> None:
        self.fields, self.text, self.edges = fields, text, edges
        self.row_size = int(next(reversed(fields.values())).stop)

    @classmethod
    def last_of_each(cls, traces: "list[Samples]") -> "Samples":
        text = b"".join(trace.text[-trace.row_size :] for trace in traces)
        return cls(traces[0].fields, text, [sum(trace.edges) for trace in traces])

    def __len__(self) -> int:
        return len(self.text) // self.row_size

    def __getitem__(self, index: int) -> Sample:
        start = range(0, len(self.text), self.row_size)[index]
        row = self.text[start : start + self.row_size]
        return {name: int(row[field] or b"0", 2) for name, field in self.fields.items()}

    def digits(self, first: str, last: str, every: int = 1) -> tuple[bytes, ...]:
        """The digits from one probe to another, in the first row and `every` so many after it."""
        low, high = self.fields[first].start, self.fields[last].stop
        row = f"{low}x{high - low}s{every * self.row_size - high}x"
        return struct.unpack(row * (len(self) // every), self.text)
