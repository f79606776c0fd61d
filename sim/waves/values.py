"""What a VCD's values stand for."""

import codecs
import re

from ...support.errors import quoted
from .changes import Changes
from .declarations import Variable, shown

Value = int | str
"""A number, or else the text to show: a real, a string, or bits of which some are not 0 or 1."""

UNKNOWN = "x"
_WEAK = str.maketrans("lh", "01")  # VHDL's weak levels.
_SIGNED = ("integer", "int", "shortint", "longint", "byte")
_TEXT = ("real", "realtime", "shortreal", "real_parameter", "string")


class Text(str):
    """A real or a string, as opposed to a row of bits."""


def is_wire(variable: Variable) -> bool:
    return variable.width == 1 and variable.type not in _TEXT


def read_value(changes: Changes, index: int, width: int) -> str:
    """A `Text`, or else just `width` bits."""
    word = changes.word(index)
    kind, rest = word[:1].lower(), word[1:]
    try:
        if kind == b"s":  # Spaces and the like are escaped as in C.
            return Text(shown(codecs.decode(rest, "unicode_escape").encode("latin-1", "replace")))
        if kind == b"r":
            return Text(f"{float(rest):.15g}")
    except ValueError:
        raise changes.mistake(index, f"cannot read the value {quoted(shown(word))}") from None
    bits = shown(rest if kind == b"b" else word).lower().translate(_WEAK)
    bits = bits.removeprefix("0b")  # Left in by tools that print with Python's `bin`.
    if not re.fullmatch("[01xzuw-]*", bits) or (width and not bits):
        raise changes.mistake(index, f"cannot read the value {quoted(shown(word))}")
    bits = bits.rjust(width, "0" if bits[:1] in "01" else bits[0])
    spare, bits = bits[: len(bits) - width], bits[len(bits) - width :]
    if width and "1" in spare:
        raise changes.mistake(index, f"{quoted(shown(word))} does not fit in {width} bits")
    return bits


def value_of(variable: Variable, parts: list[str]) -> Value:
    """From what `read_value` gave for each of its parts."""
    if isinstance(parts[0], Text):
        return str(parts[0])
    bits = "".join(parts)
    if not bits:
        return UNKNOWN if variable.type in _TEXT else 0
    if bits.strip("01"):
        return bits[0] if len(set(bits)) == 1 else bits
    is_negative = variable.type in _SIGNED and bits[0] == "1"
    return int(bits, 2) - 2 ** len(bits) if is_negative else int(bits, 2)
