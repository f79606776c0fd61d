"""Files that tell a waveform viewer which signals to show, and where to look."""

import io
import math
import re
from collections.abc import Iterable, Iterator
from contextlib import nullcontext
from pathlib import Path
from typing import NamedTuple

from vcd.gtkw import GTKWFlag, GTKWSave

from ...hdl.display import DASH, DIGITS
from ...hdl.game import Game
from ...hdl.probes import Probe
from ..games import notation_for
from ..games.colours import Colour, PaletteName

NAMES_HEADING = "# The names of the colours and the digits, for GTKWave."

_HEADINGS = ["Controls", "Code", "Guess", "Marking", "Displays"]
_RADIX = {"signed": "signed", "digit": "bin", "places": "bin", "strokes": "bin"}
_WAVE_PIXELS = 1000
_X11 = {
    **{"red": "red3", "green": "green4", "blue": "RoyalBlue3", "yellow": "gold3"},
    **{"orange": "DarkOrange2", "purple": "purple3", "black": "gray15", "white": "gray65"},
    **{"no": "gray40", "bronze": "tan4"},
}


class Trace(NamedTuple):
    """A signal's full name in a dump, and what it is."""

    path: str
    probe: Probe


Groups = dict[str, list[Trace]]


def grouped(traces: Iterable[Trace]) -> Groups:
    """A marker's probes under their headings."""
    groups: Groups = {heading: [] for heading in _HEADINGS}
    for trace in traces:
        heading = re.sub(r"[^\w ]", "", trace.probe.group)  # As with a name, see `_plain`.
        groups.setdefault(heading, []).append(trace)
    return {heading: group for heading, group in groups.items() if heading and group}


def _by_part(group: list[Trace]) -> Groups:
    """Each chip's pins under its title, after whatever is no chip's, which is under none."""
    parts: Groups = {"": []}
    for trace in _plain(group):
        parts.setdefault(re.sub(r"\W", "_", trace.probe.part), []).append(trace)
    return parts


def _plain(traces: list[Trace]) -> Iterator[Trace]:
    """Both viewers can run programs from these files, so a name must not pass for a command."""
    return (trace for trace in traces if re.fullmatch(r"\w[\w.$\[\]]*", trace.path))


def gtkwave_names(game: Game, palette: PaletteName) -> str:
    """A translate filter. Its keys cannot clash: pegs are in decimal, and segments in binary."""
    colours = notation_for(game, palette).looks
    lines = [f"{peg} ?{_readable(colour)}?{colour.name}" for peg, colour in colours.items()]
    lines += [f"{lit:07b} {digit:X}" for digit, lit in enumerate(DIGITS)]
    return "\n".join([NAMES_HEADING, *lines, f"{DASH:07b} -\n"])


def _readable(colour: Colour) -> str:
    """GTKWave takes only X11's names for colours, and always writes on them in white."""
    return _X11.get(colour.name.split()[0], "gray25")


def gtkwave_layout(
    groups: Groups,
    start: int,
    end: int,
    *,
    game: Game | None = None,
    names: Path | None = None,
    beside: Path | None = None,
) -> str:
    """A save file that shows the times from `start` to `end`, and may name the dump `beside` it.

    `names` is where the game's `gtkwave_names` are.
    """
    span = max(1, (end - start) * 5 // 4)
    text = io.StringIO()
    save = GTKWSave(text)
    if beside:  # With both names relative, GTKWave finds the dump wherever the pair is moved.
        save.dumpfile(beside.name, abspath=False)
        save.savefile(beside.with_suffix(".gtkw").name, abspath=False)
    # The margin is all on the left: GTKWave jumps to time 0 if the view passes the end of the dump.
    save.timestart(max(0, end - span))
    save.size(_WAVE_PIXELS + 300, 900)
    save.sst_expanded(False)
    save.signals_width(240)
    # GTKWave draws 2 ** -zoom time units in 200 pixels.
    save.zoom_markers(round(-math.log2(span * 200 / _WAVE_PIXELS), 2), marker=end)
    for heading, group in groups.items():
        save.blank(heading)
        for part, traces in _by_part(group).items():
            with save.group(part, closed=True) if part else nullcontext():
                for trace in traces:
                    _add_trace(save, trace, game, names)
    return text.getvalue()


def _add_trace(save: GTKWSave, trace: Trace, game: Game | None, names: Path | None) -> None:
    name, width, kind, *_ = trace.probe
    whole = f"{trace.path}[{width - 1}:0]" if width > 1 else trace.path
    if game and kind in ("code", "wheels"):
        each = width // game.counters
        if each > 4:  # GTKWave has no single digit for such a peg. Each has its own row as well.
            return
        # Peg 1 is in the low bits, and must come first. GTKWave counts bits from the top.
        bits = [
            width - (peg + 1) * each + bit for peg in range(game.counters) for bit in range(each)
        ]
        combined = f"#{{{name}}} " + " ".join(f"({bit}){whole}" for bit in bits)
        save.trace(combined, datafmt={3: "oct", 4: "hex"}.get(each, "bin"))
    else:
        translated = str(names) if names and kind in ("colour", "digit") else None
        flags = GTKWFlag.reverse if kind == "places" else GTKWFlag(0)  # Peg 1 first.
        save.trace(
            whole,
            extraflags=flags,
            datafmt=_RADIX.get(kind, "dec"),
            translate_filter_file=translated,
        )


def surfer_layout(groups: Groups) -> str:
    """A file for Surfer's --command-file."""
    lines = []
    for heading, group in groups.items():
        for part, traces in _by_part(group).items():
            lines += [f"divider_add {part or heading}", *(f"variable_add {t.path}" for t in traces)]
    return "\n".join([*lines, "zoom_fit\n"])
