"""Make every generated file in the repository: `make docs`. A test fails if one is stale."""

import contextlib
import io
import os
import re
import shlex
import shutil
import tempfile
from pathlib import Path
from unittest.mock import patch

from mastermind_marker.boards import catalogue
from mastermind_marker.cli import main
from mastermind_marker.hdl.ttl.circuit import SHEETS
from mastermind_marker.sim.panel import page
from mastermind_marker.sim.schematics.sheets import sheet
from mastermind_marker.sim.variant import Variant
from mastermind_marker.sim.waves.layout import grouped, surfer_layout
from mastermind_marker.sim.waves.read import signals_in

ROOT = Path(__file__).resolve().parents[1]


def mastermind(*arguments):
    """What the command prints, on a plain screen 90 wide."""
    with (
        patch.dict(os.environ, COLUMNS="90", TTY_COMPATIBLE="0"),
        contextlib.redirect_stdout(io.StringIO()) as screen,
    ):
        assert main(arguments) == 0, arguments
    return re.sub(r" +$", "", screen.getvalue(), flags=re.M)


def waveforms():
    """Each script begins with the commands that make its files."""
    for script in sorted(ROOT.glob("waveforms/*.txt")):
        with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
            shutil.copy(script, folder)
            for line in re.findall(r"^# \$ mastermind (.*)", script.read_text("utf-8"), re.M):
                mastermind(*shlex.split(line))
            made = {
                f"waveforms/{script.stem}.{end}": Path(f"{script.stem}.{end}").read_text("utf-8")
                for end in ("vcd", "gtkw", "names", "svg")
            }
            with Path(f"{script.stem}.vcd").open("rb") as dump:
                surfer = surfer_layout(grouped(signals_in(dump).traces.values()))
        yield from made.items()
        yield f"waveforms/{script.stem}.sucl", surfer


def wiring():
    text = (
        "# Wiring tables\n\nWhat `mastermind boards NAME` prints; `make docs` writes this page. "
        "[Building a marker](boards.md)\nexplains it. *Active* is the pin's level when a contact "
        "is closed or a segment is lit.\n"
    )
    for name in catalogue.NAMES:
        text += f"\n## {name}\n\n```text\n{mastermind('boards', name).rstrip()}\n```\n"
    return text


def generated():
    """Each file's path from the root, and its text."""
    yield from waveforms()
    yield "docs/panel.html", page()
    yield (
        "docs/chips.html",
        page(Variant(design="ttl"), replay="mastermind run game.txt --design ttl"),
    )
    yield "docs/wiring.md", wiring()
    for name in SHEETS:
        yield f"docs/img/ttl-{name}.svg", sheet(name)


if __name__ == "__main__":
    for name, text in generated():
        (ROOT / name).write_text(text, encoding="utf-8", newline="\n")
