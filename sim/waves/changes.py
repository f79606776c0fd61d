"""The rest of a VCD, as arrays, a piece at a time.

A dump has millions of words, too many for Python to look at one by one. So NumPy sorts them into
times, values and identifiers, and a value's text is read only if it is drawn.
"""

import logging
import re
from collections.abc import Callable, Iterator
from typing import Any, BinaryIO, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...support.errors import BadInput, quoted
from .declarations import Declarations, lines_in, shown

_log = logging.getLogger(__name__)

Indices = NDArray[np.intp]
Times = NDArray[Any]

_PIECE = 2**19
_LONGEST = 2**25
_PADDING = b" " * 24  # So that a few bytes can be read from any word without a check.
_COMMENT = re.compile(rb"\$(?<!\S\$)(?:comment|attrbegin)\s.*?(?:(?<!\S)\$end(?!\S)|\Z)", re.S)
_COMMANDS = {b"$dumpvars", b"$dumpall", b"$dumpon", b"$dumpoff", b"$end"}
_MASKS = np.array([2 ** (8 * length) - 1 for length in range(9)], np.uint64)

# What a word is, by its first character, unless it is the identifier that follows a vector.
_OTHER, _TIME, _SCALAR, _VECTOR, _IDENTIFIER = range(5)
_ROLES = np.zeros(256, np.uint8)
_ROLES[list(b"#")] = _TIME
_ROLES[list(b"01xzXZuwlhUWLH-")] = _SCALAR
_ROLES[list(b"brsBRS")] = _VECTOR  # Reals and strings are written in the same way.


class Changes(NamedTuple):
    """Values in the order of the file. All the changes at one time are in the same piece."""

    text: bytes
    first_line: int
    times: Times
    signals: Indices
    """The number of each one's identifier."""
    starts: Indices
    ends: Indices
    """Where each value is in the text."""

    def word(self, index: int) -> bytes:
        return self.text[self.starts[index] : self.ends[index]]

    def mistake(self, index: int, reason: str) -> BadInput:
        return BadInput(
            f"line {self.first_line + lines_in(self.text[: self.starts[index]])}: {reason}"
        )


class _Unreadable(Exception):
    def __init__(self, at: int, reason: str) -> None:
        self.at, self.reason = at, reason


class Body:
    """`numbers` has a number for each identifier."""

    def __init__(self, file: BinaryIO, header: Declarations) -> None:
        self._file, self._unread, self._line = file, header.unread, header.line
        self._time: float = 0
        identifiers = {part for variable in header.variables.values() for part, _ in variable.parts}
        short = sorted(
            (int.from_bytes(each, "little"), each) for each in identifiers if len(each) <= 8
        )
        ordered = [each for _, each in short] + [each for each in identifiers if len(each) > 8]
        self.numbers = {identifier: number for number, identifier in enumerate(ordered)}
        self._keys = np.array([key for key, _ in short] + [2**64 - 1], np.uint64)
        self._numbers_of_short: Indices = np.full(2**16, -1)
        shortest = self._keys[self._keys < 2**16]
        self._numbers_of_short[shortest] = np.arange(len(shortest))

    def pieces(self, on_progress: Callable[[int], None]) -> Iterator[Changes]:
        at_end = False
        while not at_end:
            if len(self._unread) > _LONGEST:
                raise BadInput(
                    f"line {self._line}: time stands still for over {_LONGEST // 2**20} MB"
                )
            more = self._file.read(max(_PIECE, len(self._unread)))
            self._unread, at_end = self._unread + more, not more
            on_progress(len(more))
            try:
                changes, used = (
                    self._last_piece() if at_end else self._read(self._unread, whole=False)
                )
            except _Unreadable as error:
                line = self._line + lines_in(self._unread[: error.at])
                raise BadInput(f"line {line}: {error.reason}") from None
            self._line += lines_in(self._unread[:used])
            self._unread = self._unread[used:]
            if len(changes.times):
                yield changes

    def _last_piece(self) -> tuple[Changes, int]:
        """A file that is still being written, or was cut off, can end in the middle of anything."""
        text = self._unread
        comments = [
            comment for comment in _COMMENT.finditer(text) if not comment[0].endswith(b"$end")
        ]
        try:
            if not comments:
                return self._read(text, whole=True)
            cut = comments[0].start()
        except _Unreadable as error:
            rest = text[error.at :].split(maxsplit=2)
            is_vector = _ROLES[rest[0][0]] == _VECTOR
            is_last = len(rest) <= 1 + is_vector
            if not is_last or (text[-1:].isspace() and len(rest) == 1 + is_vector):
                raise
            cut = error.at
        _log.warning("the dump is cut short in line %d", self._line + lines_in(text[:cut]))
        return self._read(text[:cut], whole=True)

    def _read(self, text: bytes, *, whole: bool) -> tuple[Changes, int]:
        """Unless the text is `whole`, leave its last time for later. Returns how much was used."""
        if b"$comment" in text or b"$attrbegin" in text:
            text = _COMMENT.sub(lambda comment: re.sub(rb"\S", b" ", comment[0]), text)
        data = np.frombuffer(text + _PADDING, np.uint8)
        is_word = np.concatenate([[False], data > ord(" ")])
        edges = np.flatnonzero(is_word[1:] != is_word[:-1])
        starts, ends = edges[::2].copy(), edges[1::2].copy()
        if not whole:  # The last word may be only part of one.
            starts, ends = starts[:-1], ends[:-1]
        roles = _roles(data, starts, ends)

        stamps = np.flatnonzero(roles == _TIME)
        times = self._times(text, data, starts[stamps], ends[stamps])
        used = len(text)
        if not whole:
            last = np.searchsorted(times[1:], times[-1])
            count, used = (stamps[last], starts[stamps[last]]) if times[0] < times[-1] else (0, 0)
            roles, stamps, times = roles[:count], stamps[:last], times[: last + 1]

        for word in np.flatnonzero(roles == _OTHER):
            if (said := text[starts[word] : ends[word]]) not in _COMMANDS:
                raise _Unreadable(starts[word], f"{quoted(shown(said))} is not a time or a value")
        if len(roles) and roles[-1] == _VECTOR:
            raise _Unreadable(starts[len(roles) - 1], "this value has no identifier")

        values = np.flatnonzero((roles == _SCALAR) | (roles == _VECTOR))
        is_vector, value_starts = roles[values] == _VECTOR, starts[values]
        named = values + is_vector
        name_starts, name_ends = starts[named] + ~is_vector, ends[named]
        signals = self._numbered(text, data, name_starts, name_ends)
        if (signals < 0).any():
            first = signals.argmin()
            name = shown(text[name_starts[first] : name_ends[first]])
            raise _Unreadable(value_starts[first], f"no signal has the identifier {quoted(name)}")

        self._time = times[-1]
        each = np.diff(np.searchsorted(values, stamps), prepend=0, append=len(values))
        value_ends = np.where(is_vector, ends[values], value_starts + 1)
        return Changes(
            text, self._line, times.repeat(each), signals, value_starts, value_ends
        ), used

    def _times(self, text: bytes, data: NDArray[np.uint8], starts: Indices, ends: Indices) -> Times:
        """The time so far, and then those that these words give."""
        lengths = ends - starts - 1
        times: Times = np.zeros(len(starts), np.int64)
        is_plain = bool(((lengths > 0) & (lengths < 19)).all())
        for place in range(lengths.max(initial=0) if is_plain else 0, 0, -1):
            digits = (data.take(ends - place, mode="clip") - np.uint8(ord("0"))) * (
                lengths >= place
            )
            times *= 10
            times += digits
            is_plain &= digits.max() < 10
        if not is_plain:  # Some tools write fractions, though the standard has none.
            times = np.array([_fraction(text, *word) for word in zip(starts, ends, strict=True)])
        times = np.concatenate([[self._time], times])
        if (backwards := times[1:] < times[:-1]).any():
            raise _Unreadable(starts[backwards.argmax()], "time goes backwards")
        return times

    def _numbered(
        self, text: bytes, data: NDArray[np.uint8], starts: Indices, ends: Indices
    ) -> Indices:
        """Each identifier's number, or -1. One of up to 8 bytes is looked up as an integer."""
        lengths = ends - starts
        eights = np.ndarray(len(data) - 7, "<u8", data, strides=(1,))
        keys = eights[starts] & _MASKS.take(lengths, mode="clip")
        if lengths.max(initial=0) <= 2:  # As in any dump of under some 8,000 signals.
            short: Indices = self._numbers_of_short.take(keys.view(np.int64))
            return short
        numbers: Indices = np.searchsorted(self._keys, keys)
        numbers[self._keys[numbers] != keys] = -1
        for long in np.flatnonzero(lengths > 8):
            numbers[long] = self.numbers.get(text[starts[long] : ends[long]], -1)
        return numbers


def _roles(data: NDArray[np.uint8], starts: Indices, ends: Indices) -> NDArray[np.uint8]:
    roles = _ROLES.take(data.take(starts))
    roles[(roles == _SCALAR) & (ends - starts == 1)] = _VECTOR  # As in "1 !".
    leads = roles == _VECTOR
    # An identifier can look like a value. In a run of such words, every other one is a value.
    followers = np.flatnonzero(leads[1:] & leads[:-1]) + 1
    is_second = np.diff(followers, prepend=-1) > 1
    seconds = np.maximum.accumulate(followers * is_second)
    leads[followers.compress((followers - seconds) % 2 == 0)] = False
    np.copyto(roles[1:], _IDENTIFIER, where=leads[:-1])
    return roles


def _fraction(text: bytes, start: int, end: int) -> float:
    if not re.fullmatch(rb"#\d{1,18}(\.\d*)?([eE][-+]?\d{1,2})?", word := text[start:end]):
        raise _Unreadable(start, f"{quoted(shown(word))} is not a time")
    return float(word[1:])
