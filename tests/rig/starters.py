"""The manual's two starter matchers, for tests to change and write out."""

import re
from pathlib import Path

import pytest

from .tools import ROOT

PAGE = (ROOT / "docs/matchers.md").read_text(encoding="utf-8")
VERILOG = re.search(r"// mine.v\n.*?endmodule\n", PAGE, re.S)[0].replace("!= 5", "!= 6")
PYTHON = re.search(r"# eager.py\n.*?return m\n", PAGE, re.S)[0]
both = pytest.mark.parametrize("name", ["m.v", "m.py"])


def write(name, *changes):
    text = VERILOG if name.endswith(".v") else PYTHON
    for old, new in zip(changes[::2], changes[1::2], strict=True):
        assert old in text
        text = text.replace(old, new)
    Path(name).write_text(text, encoding="utf-8")
    return "--matcher", name
