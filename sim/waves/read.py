"""The stretch of a VCD that is worth drawing."""

import logging
from collections.abc import Callable, Sequence
from itertools import chain, islice, product
from typing import BinaryIO, NamedTuple

from ...support.errors import BadInput, quoted, setting
from .changes import Body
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
    header = read_declarations(file)
    signals, body = Signals(header), Body(file, header)
    variables = {name: header.variables[trace.path] for name, trace in signals.traces.items()}
    chosen = _choose(signals, names)

    def numbers(name: str) -> list[int]:
        return [body.numbers[identifier] for identifier, _ in variables[name].parts]

    pieces = body.pieces(on_progress)
    wires = {name: numbers(name)[0] for name, variable in variables.items() if is_wire(variable)}
    if clock is not None:
        clock = _given_clock(clock, signals, wires)
    elif signals.game and "clk" in wires:
        clock = "clk"
    else:
        start = list(islice(pieces, _PIECES_TO_FIND_A_CLOCK))
        clock, pieces = find_clock(wires, start), chain(start, pieces)
        _log.warning(
            "%s", f"the clock is {clock}" if clock else "no clock was found, so it is drawn by time"
        )

    busy = wires.get("busy") if signals.game else None
    passes = [name for name, trace in signals.traces.items() if trace.probe.kind == "pass"][:1]
    followed = [*chosen, "busy", *passes] if passes and busy is not None else chosen
    widths = {
        body.numbers[part]: width for name in followed for part, width in variables[name].parts
    }
    reader = Columns(widths, wires[clock] if clock else None, busy, cycles)
    columns = reader.read(pieces)
    if clock and not reader.last and not cycles:
        raise BadInput(f"{clock} never rises; {setting('clock', NO_CLOCK)} draws it by time")

    def values(name: str) -> list[Value]:
        parts = numbers(name)
        if variables[name].type == "event":
            return [0] * len(columns)
        return [value_of(variables[name], [c.values[n] for n in parts]) for c in columns.values()]

    def pulses(name: str) -> list[bool]:
        if variables[name].type == "event":
            return [wires[name] in column.triggered for column in columns.values()]
        return [{"0", "1"} <= {*column.changes[wires[name]]} for column in columns.values()]

    def loses_values(name: str) -> bool:
        """A marker's buses change at each edge and again with its inputs, as the manual says."""
        for column, number in product(columns.values(), numbers(name)):
            changes = column.changes[number]
            is_pulse = name in wires and sorted(changes) == ["0", "1"]
            if len(changes) > (2 if signals.game or is_pulse else 1):
                return True
        return False

    if lost := [name for name in chosen if loses_values(name)]:
        cure = setting("clock", NO_CLOCK)
        _log.warning(
            "between edges, %s had values that are not drawn; %s shows them", ", ".join(lost), cure
        )
    numbered = list(columns)
    marked = zip(values("busy"), values(passes[0]), strict=True) if followed != chosen else []
    return Window(
        cycles=range(numbered[0], numbered[-1] + 1),
        times=[column.time for column in columns.values()],
        timescale=header.timescale,
        clock=clock,
        values={name: values(name) for name in chosen},
        pulses={name: pulses(name) for name in chosen if name in wires},
        passes=[number if is_busy == 1 else None for is_busy, number in marked],
        signals=signals,
    )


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
    total = len(usual if signals.game else signals.traces)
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
