"""Dividing a dump into the columns of a diagram, and keeping only those that may be drawn."""

import logging
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

import numpy as np

from ...support.errors import BadInput
from .changes import Changes, Times
from .clock import Follower
from .values import UNKNOWN, read_value

_log = logging.getLogger(__name__)

MOST_CYCLES = 1000
_LONGEST_UNENDED = 100  # A marking that has gone on for longer, and never ends, is cut short.
_MARGIN = 2  # Cycles shown on each side of a marking.
_MOST_CHANGES = 3
_LAST = 20  # Cycles shown when there is no marking.


@dataclass
class Column:
    """From one edge to the next. Signals go by the numbers of their identifiers."""

    time: float
    values: dict[int, str] = field(default_factory=dict)
    """As the next edge finds them."""
    changes: defaultdict[int, list[str]] = field(default_factory=lambda: defaultdict(list))
    """The first few values that each changed to."""
    triggered: set[int] = field(default_factory=set)
    """Those that were set to 1, which is all that an event ever does."""


class Columns:
    """An edge is a rise of `clock` or, with no clock, any change of a signal in `widths`.

    Unless some cycles are `wanted`, it looks for the last time that `busy` was high.
    """

    def __init__(
        self, widths: Mapping[int, int], clock: int | None, busy: int | None, wanted: range | None
    ) -> None:
        self._widths, self._wanted = widths, wanted
        self._clock = None if clock is None else Follower(clock)
        self._busy = None if busy is None else Follower(busy)
        self._values = {number: UNKNOWN * width for number, width in widths.items()}
        self._known: set[int] = set()
        self._kept: dict[int, Column] = {}
        self.last = 0  # The number of the latest edge.
        self._marking: tuple[int, int | None] | None = None  # First cycle busy, and first after.

    def read(self, pieces: Iterable[Changes]) -> dict[int, Column]:
        for piece in pieces:
            self._add(piece)
            if self._wanted and self.last > self._wanted[-1]:
                break
        if not (window := self._window()):
            assert self._wanted
            raise BadInput(f"it ends at cycle {self.last}, before cycle {self._wanted.start}")
        if self._marking and not self._wanted and self._marking[1] is None:
            began = self._marking[0]
            if self.last - began > _LONGEST_UNENDED:
                window = window[: _MARGIN + _LAST]
                _log.warning(
                    "busy sticks: it rises in cycle %s, and is still high %s cycles later, "
                    "where the file ends. This is how that marking starts",
                    *(f"{cycles:,}" for cycles in (began, self.last - began)),
                )
        return {n: self._kept.get(n) or Column(0, self._values) for n in window}

    def _window(self) -> range:
        start, stop = self.last + 1 - _LAST, self.last + 1
        if self._wanted:
            start, stop = self._wanted.start, self._wanted.stop
        elif self._marking:
            start, end = self._marking
            start, stop = start - _MARGIN, stop if end is None else end + _MARGIN
        return range(max(start, 0), min(stop, self.last + 1))[:MOST_CYCLES]

    def _add(self, piece: Changes) -> None:
        is_chosen = np.zeros(max(piece.signals.max(), *self._widths) + 1, bool)
        is_chosen[list(self._widths)] = True
        chosen = np.flatnonzero(is_chosen[piece.signals])
        times = piece.times[chosen]
        edges = self._clock.rises(piece) if self._clock else np.unique(times)
        if not self._clock and not self._known and len(edges):
            self._kept[0], edges = Column(edges[0]), edges[1:]
        first, self.last = self.last, self.last + len(edges)
        if self._busy:
            self._note_marking(first, edges, *self._busy.follow(piece))

        # The latest few may turn out to be the margin of a marking.
        numbers = {*self._window(), *range(max(self.last - _MARGIN, 0), self.last + 1)}
        self._kept = {n: column for n, column in self._kept.items() if n in numbers}
        done = 0
        for number in sorted(n for n in numbers if n >= first):
            place = number - first
            start = np.searchsorted(times, edges[place - 1]) if place else 0
            stop = np.searchsorted(times, edges[place]) if place < len(edges) else len(times)
            column = self._kept.setdefault(number, Column(edges[place - 1] if place else 0))
            self._skip(piece, chosen[done:start])
            self._follow(piece, chosen[start:stop], column)
            done = stop
        self._skip(piece, chosen[done:])

    def _note_marking(self, first: int, edges: Times, times: Times, levels: np.ndarray) -> None:
        is_high = levels == 1
        for flip in np.flatnonzero(is_high[1:] != is_high[:-1])[-2:]:
            cycle = first + int(np.searchsorted(edges, times[flip], side="right"))
            began = self._marking[0] if self._marking else cycle
            self._marking = (cycle, None) if is_high[flip + 1] else (began, cycle)

    def _skip(self, piece: Changes, indices: np.ndarray) -> None:
        """Only the last value of each signal matters."""
        if len(indices):
            latest = np.full(max(self._widths) + 1, -1)
            np.maximum.at(latest, piece.signals[indices], indices)
            for number in np.flatnonzero(latest >= 0).tolist():
                self._set(piece, number, latest[number])

    def _follow(self, piece: Changes, indices: np.ndarray, column: Column) -> None:
        moments = zip(piece.times[indices].tolist(), piece.signals[indices].tolist(), strict=True)
        for (_, number), index in dict(zip(moments, indices, strict=True)).items():
            before, was_known = self._values[number], number in self._known
            self._set(piece, number, index)
            value = self._values[number]
            if was_known and value != before and len(column.changes[number]) < _MOST_CHANGES:
                column.changes[number].append(value)
            if value == "1":
                column.triggered.add(number)
        column.values = dict(self._values)

    def _set(self, piece: Changes, number: int, index: int) -> None:
        self._values[number] = read_value(piece, index, self._widths[number])
        self._known.add(number)
