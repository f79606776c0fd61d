"""Reading a text file, however it was saved."""

import codecs
import json
import re
from typing import BinaryIO

from .errors import BadInput

_CONTROL = re.compile("[\x00-\x08\x0e-\x1f]")


def _as_windows(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", errors="replace"), error.end


codecs.register_error("as_windows", _as_windows)


def read_text(file: BinaryIO, name: str, *, most_megabytes: int) -> str:
    data = file.read(most_megabytes * 10**6 + 1)
    if len(data) > most_megabytes * 10**6:
        raise BadInput(f"{name} is over the limit of {most_megabytes} MB")
    # This tells UTF-8, 16 and 32 apart by rule, where a statistical guess can take a short
    # script for Chinese.
    text = data.decode(json.detect_encoding(data), errors="as_windows")
    text = text.rstrip("\x1a")  # DOS's end-of-file mark.
    if control := _CONTROL.search(text):
        line = len(text[: control.end()].splitlines())
        raise BadInput(
            f"{name}, line {line}: the control code {control[0]!r} belongs in a binary file; "
            "save it as plain text"
        )
    return text
