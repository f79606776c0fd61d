"""Writing VCD files that open in every viewer and come out the same every time."""

import logging
import struct
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from typing import TextIO

from vcd import VCDWriter

from ...hdl.core import Core
from ...support.errors import BadInput, quoted
from ...support.files import check_output, check_writable, streamed, write_whole
from ..engines.samples import Sample, Samples
from ..games.colours import PaletteName
from .contents import CLOCK, Contents, spelt
from .layout import NAMES_HEADING, Trace, grouped, gtkwave_layout, gtkwave_names

_log = logging.getLogger(__name__)

PERIOD = 1000
"""Nanoseconds in a cycle. Edge n rises at n µs, and inputs change half a cycle before it."""


class _Recorder:
    """pyvcd writes the header. The changes are too many to make a call for each."""

    def __init__(self, file: TextIO, core: Core, first: Sample, bits: bool) -> None:
        self._file, self._first, self._bits = file, first, bits
        self.contents = Contents.of(core)
        self._clock_names = [CLOCK.name, *core.clock_pins]
        self._clocks: list[str] = []  # Their identifiers.
        self._variables: list[tuple[slice, bool, str]] = []  # Place in a row, is a bus, identifier.
        self._changes = lru_cache(maxsize=2**16)(self._find_changes)
        self._row = b""
        self._edges = 0
        self.marking = (0, 16)  # The first and last edges of the latest marking, once there is one.

    def _begin(self, first: Sample) -> None:
        writer = VCDWriter(self._file, timescale="1 ns", date="", comment=self.contents.comment())
        start = 0
        for name, width, *_ in self.contents.probes:
            *scope, leaf = "marker", *spelt(name).split(".")
            if name in self._clock_names:
                self._clocks.append(writer.register_var(scope, leaf, "wire", 1, init=0).ident)
                continue
            parts = [(leaf, width)] if width else []
            if self._bits and width > 1:
                parts = [(f"{leaf} [{bit}]", 1) for bit in reversed(range(width))]
            self._row += format(first[name], f"0{width}b").encode()[:width]
            for label, size in parts:
                place, start = slice(start, start + size), start + size
                variable = writer.register_var(scope, label, "wire", size, int(self._row[place], 2))
                self._variables.append((place, size > 1, variable.ident))
        writer.flush()

    def _find_changes(self, old: bytes, new: bytes) -> str:
        """The lines that lead from one row to the next. Counters make the same ones often."""
        before, after = old.decode(), new.decode()
        return "".join(
            f"b{after[place].lstrip('0') or 0} {code}\n" if is_bus else f"{after[place]}{code}\n"
            for place, is_bus, code in self._variables
            if before[place] != after[place]
        )

    def _level(self, level: int) -> str:
        return "".join(f"{level}{code}\n" for code in self._clocks)

    def add(self, trace: Samples) -> None:
        """The probes with the inputs just applied, and then after each edge."""
        if not self._clocks:
            self._begin(trace[0])
        text, size, changes = trace.text, trace.row_size, self._changes
        low, high = self._level(0), self._level(1)
        first, count = self._edges + 1, len(trace) - 1
        rows = struct.unpack(f"{size}s" * len(trace), text)
        # A time is in thousandths of a cycle, so it is a cycle's number and three digits.
        numbers = [f"#{edge}" for edge in range(first - 1, first + count)]
        pieces = ["", f"500\n{low}", "", f"000\n{high}", ""] * count
        pieces[0::5], pieces[2::5] = numbers[:-1], numbers[1:]
        pieces[4::5] = map(changes, rows, rows[1:])
        pieces[1] = f"500\n{changes(self._row, rows[0])}{low}"
        if first == 1:  # The header has the inputs, and the clock low.
            del pieces[:2]
        self._file.write("".join(pieces))
        self._edges, self._row = self._edges + count, rows[-1]
        self._file.flush()
        self._note_marking(text[trace.fields["busy"].start :: size], first - 1)

    def _note_marking(self, busy: bytes, edge: int) -> None:
        """`busy` has a digit for the level after `edge`, and for those after each later one."""
        if (last := busy.rfind(b"1")) >= 0:
            before = busy.rfind(b"0", 0, last)
            start = edge + before + 1 if before >= 0 else self.marking[0]
            self.marking = start, min(edge + last + 1, self._edges)

    def close(self) -> None:
        if not self._clocks:
            self._begin(self._first)
        if self._edges:
            self._file.write(f"#{self._edges * PERIOD + PERIOD // 2}\n{self._level(0)}")
        self._file.write(f"#{(self._edges + 1) * PERIOD}\n")


def _beside(path: Path, suffix: str, ours: str) -> Path | None:
    """Where to write a file that goes with the dump, unless the user has one of their own there."""
    if path.exists() and not path.is_file():  # A device or a pipe.
        return None
    other = path.with_suffix(suffix)
    if other.is_file() and not other.read_bytes().startswith(ours.encode()):
        _log.warning("keeping your %s; delete it to get one that suits this waveform", other)
        return None
    check_writable(other)
    return other


def layout_for(path: Path) -> Path | None:
    """Check a waveform's name, and say where its GTKWave layout goes, if anywhere."""
    if path.suffix.lower() in (".gtkw", ".names"):
        raise BadInput(f"{path} is a name for the GTKWave layout; call the waveform .vcd")
    if not path.name.isprintable():
        raise BadInput(f"GTKWave could not name {quoted(path.name)}; choose a plainer name")
    check_output(path, ".vcd")
    # Our layouts begin with the dump's name, and those that GTKWave saves with a comment.
    return _beside(path, ".gtkw", "[dumpfile]")


@contextmanager
def recording(
    path: Path, core: Core, palette: PaletteName, first: Sample, *, bits: bool
) -> Iterator[Callable[[Samples], None]]:
    """Open a VCD and yield the function that adds to it. However that ends, the file is whole.

    A GTKWave layout is written beside it, with a file of names for the layout to show.
    """
    layout, names = layout_for(path), _beside(path, ".names", NAMES_HEADING)

    with streamed(path) as file:
        recorder = _Recorder(file, core, first, bits)
        try:
            yield recorder.add
        finally:
            recorder.close()
            file.flush()
            if names:
                write_whole(names, gtkwave_names(core.game, palette))
            if layout:
                traces = [Trace(f"marker.{spelt(p.name)}", p) for p in recorder.contents.probes]
                first_edge, last_edge = recorder.marking
                start, end = first_edge * PERIOD, last_edge * PERIOD + PERIOD // 2
                nearby = names and Path(names.name)
                text = gtkwave_layout(
                    grouped(traces), start, end, game=core.game, names=nearby, beside=path
                )
                write_whole(layout, text)
