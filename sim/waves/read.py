"""The stretch of a VCD that is worth drawing."""

import logging
from collections.abc import Callable, Iterable, Sequence
from itertools import chain, islice, product
from typing import BinaryIO, NamedTuple

from ...support.errors import BadInput, quoted, setting
from .changes import Body, Changes
from .clock import find_clock
from .columns import Columns
from .declarations import read_declarations
from .signals import Signals
from .values import Value, is_wire, value_of

_log = logging.getLogger(__name__)

MOST_SIGNALS = 64
NO_CLOCK = "none"
_PIECES_TO_FIND_A_CLOCK = 4


class Window(NamedTuple):
    """With no clock, a "cycle" lasts from one change to the next."""

    cycles: range
    times: list[float]
    """When each began, in units of `timescale`."""
    timescale: str
    clock: str | None
    values: dict[str, list[Value]]
    """At the end of each."""
    pulses: dict[str, list[bool]]
    """For each wire, whether it also had the other level in that cycle, between two changes."""
    passes: list[Value | None]
    """The pass of a marking that each is in, if the matcher has passes."""
    signals: Signals


def signals_in(file: BinaryIO) -> Signals:
    return Signals(read_declarations(file))


def read(
    file: BinaryIO,
    *,
    names: Sequence[str] = (),
    cycles: range | None = None,
    clock: str | None = None,
    on_progress: Callable[[int], None] = lambda size: None,
) -> Window:
    """By default, the usual signals over the last marking. `clock` may be `NO_CLOCK`."""
    dump = _Dump(file, on_progress)
    chosen = _choose(dump.signals, names)
    clock = dump.find_clock() if clock is None else _given_clock(clock, dump.signals, dump.wires)
    passes = dump.probe_of_passes()
    dump.gather([*chosen, "busy", passes] if passes else chosen, clock, cycles)

    if lost := [name for name in chosen if dump.loses_values(name)]:
        cure = setting("clock", NO_CLOCK)
        _log.warning(
            "between edges, %s had values that are not drawn; %s shows them", ", ".join(lost), cure
        )
    marked = zip(dump.values("busy"), dump.values(passes), strict=True) if passes else []
    return Window(
        cycles=range(min(dump.columns), max(dump.columns) + 1),
        times=[column.time for column in dump.columns.values()],
        timescale=dump.header.timescale,
        clock=clock,
        values={name: dump.values(name) for name in chosen},
        pulses={name: dump.pulses(name) for name in chosen if name in dump.wires},
        passes=[number if is_busy == 1 else None for is_busy, number in marked],
        signals=dump.signals,
    )


class _Dump:
    """A VCD that is being read. `wires` has the number of each signal of one bit, by name."""

    def __init__(self, file: BinaryIO, on_progress: Callable[[int], None]) -> None:
        self.header = header = read_declarations(file)
        self.signals, self._body = Signals(header), Body(file, header)
        traces = self.signals.traces
        self._variables = {name: header.variables[trace.path] for name, trace in traces.items()}
        self.wires = {
            name: self._numbers(name)[0]
            for name, variable in self._variables.items()
            if is_wire(variable)
        }
        self._pieces: Iterable[Changes] = self._body.pieces(on_progress)
        self._busy = self.wires.get("busy") if self.signals.game else None

    def _numbers(self, name: str) -> list[int]:
        """A bus that was written bit by bit has several."""
        return [self._body.numbers[identifier] for identifier, _ in self._variables[name].parts]

    def find_clock(self) -> str | None:
        if self.signals.game and "clk" in self.wires:
            return "clk"
        if self.signals.is_rehearsal:
            return None
        start = list(islice(self._pieces, _PIECES_TO_FIND_A_CLOCK))
        self._pieces = chain(start, self._pieces)
        clock = find_clock(self.wires, start)
        found = f"the clock is {clock}" if clock else "no clock was found, so it is drawn by time"
        _log.warning("%s", found)
        return clock

    def probe_of_passes(self) -> str | None:
        """The signal that says which pass a marking is in, if there is one."""
        passes = (name for name, trace in self.signals.traces.items() if trace.probe.kind == "pass")
        return None if self._busy is None else next(passes, None)

    def gather(self, names: list[str], clock: str | None, cycles: range | None) -> None:
        """Read the rest of the file, keeping in `columns` what these signals did in each cycle."""
        parts = (part for name in names for part in self._variables[name].parts)
        widths = {self._body.numbers[identifier]: width for identifier, width in parts}
        reader = Columns(widths, self.wires[clock] if clock else None, self._busy, cycles)
        self.columns = reader.read(self._pieces)
        if clock and not reader.last and not cycles:
            raise BadInput(f"{clock} never rises; {setting('clock', NO_CLOCK)} draws it by time")

    def values(self, name: str) -> list[Value]:
        variable, numbers = self._variables[name], self._numbers(name)
        if variable.type == "event":
            return [0] * len(self.columns)
        rows = ([column.values[number] for number in numbers] for column in self.columns.values())
        return [value_of(variable, parts) for parts in rows]

    def pulses(self, name: str) -> list[bool]:
        wire, columns = self.wires[name], self.columns.values()
        if self._variables[name].type == "event":
            return [wire in column.triggered for column in columns]
        return [{"0", "1"} <= {*column.changes[wire]} for column in columns]

    def loses_values(self, name: str) -> bool:
        """A marker's buses change at each edge and again with its inputs, as the manual says."""
        for column, number in product(self.columns.values(), self._numbers(name)):
            changes = column.changes[number]
            is_pulse = name in self.wires and sorted(changes) == ["0", "1"]
            if len(changes) > (2 if self.signals.game or is_pulse else 1):
                return True
        return False


def _choose(signals: Signals, names: Sequence[str]) -> list[str]:
    if not signals.traces:
        raise BadInput("it has no signals")
    if chosen := signals.select(names):
        if len(chosen) > MOST_SIGNALS:
            raise BadInput(
                f"at most {MOST_SIGNALS} signals can be drawn at once, not {len(chosen)}"
            )
        return chosen
    usual = signals.usual()
    total = len(usual if signals.game or signals.is_rehearsal else signals.traces)
    if (count := min(len(usual), MOST_SIGNALS)) < total:
        _log.warning("these are the first %d of its %s signals", count, f"{total:,}")
    return usual[:count]


def _given_clock(name: str, signals: Signals, wires: dict[str, int]) -> str | None:
    if name == NO_CLOCK and name not in wires:
        return None
    named = signals.select([name])
    if len(named) != 1 or named[0] not in wires:
        raise BadInput(f"a clock is one signal of one bit, which {quoted(name)} is not")
    return named[0]
