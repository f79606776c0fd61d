"""The table of how a marking was made. Every figure in it is read from a probe."""

from collections.abc import Iterator
from itertools import accumulate

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from ..hdl import Marker
from ..hdl.matchers.tally import TallyMatcher
from ..hdl.probes import Probe
from ..sim import Machine
from ..sim.engines.samples import Sample
from ..sim.games.codes import places
from ..sim.games.colours import peg_table
from ..sim.games.notation import Notation
from ..sim.marking import Edges
from ..sim.waves.labels import Labels
from .pegs import painted, peg

_YES, _NO = Text("yes", "bold green"), Text("no", "dim")
_MOST_ROWS = 200


def explain_marking(machine: Machine, edges: Edges, console: Console) -> None:
    marker, notation = machine.marker, machine.notation
    if not edges:
        console.print("busy never rose, so there is no cycle to show.")
        return
    if machine.variant.has_own_matcher:
        tables = list(_any_matcher(machine, edges, console.width))
    elif isinstance(marker, Marker) and isinstance(marker.matcher, TallyMatcher):
        tables = [_tallies(edges[0][0], notation)]
    else:
        tables = [_comparisons(edges, notation)]
    for table in tables:
        for column in table.columns:
            column.overflow = "fold"  # A narrow terminal must not cut a figure short.
        console.print(table)


def _table(*headings: str) -> Table:
    return Table(*headings, box=box.SIMPLE_HEAD, pad_edge=False, collapse_padding=True)


def _any_matcher(machine: Machine, edges: Edges, room: int) -> Iterator[Table]:
    """Its probes as each edge found them, and the counts that the edge left."""
    labels, numbered = Labels(machine.game, machine.notation.palette), list(enumerate(edges))
    if len(numbered) > _MOST_ROWS:
        del numbered[_MOST_ROWS - 1 : -1]

    def cell(probe: Probe, sample: Sample) -> Text:
        label = labels.of(probe, sample[probe.name])[0]
        return Text().join(painted(text, c) if c else Text(text) for text, c in label)

    own = [p for p in machine.marker.legend if p.group == "Marking" and p.name != "busy"]
    columns = [[Text(p.name), *(cell(p, before) for _, (before, _) in numbered)] for p in own]
    for name in machine.game.marks:
        columns.append([Text(name.title()), *(_count(name, *edge) for _, edge in numbered)])
    cycles = [Text("Step"), *(Text(str(number)) for number, _ in numbered)]

    while columns:  # As many as fit go in each table.
        widths = accumulate(max(map(len, column)) + 2 for column in [cycles, *columns])
        count = max(1, sum(width <= room for width in widths) - 1)
        headings, *rows = zip(cycles, *columns[:count], strict=True)
        table, columns = _table(*map(str, headings)), columns[count:]
        for row in rows:
            table.add_row(*row)
        if len(rows) < len(edges):
            table.caption = "Some steps are left out; a waveform has them all."
        yield table


def _count(name: str, before: Sample, after: Sample) -> Text:
    return Text(str(after[name]), "bold" if after[name] != before[name] else "dim")


def _peg(notation: Notation, place: int, colour: int) -> Text:
    return Text.assemble(f"{place + 1} ", peg(peg_table(notation.game, notation.palette)[colour]))


def _tallies(probes: Sample, notation: Notation) -> Table:
    headings = "Counter", "Wheel", "Same colour\nearlier in code", "Same colour\nin guess"
    table = _table(*headings, "Straight", "Found")
    for place in range(notation.game.pegs):
        table.add_row(
            *(_peg(notation, place, probes[f"{of}_{place + 1}"]) for of in ("counter", "wheel")),
            *(str(probes[f"{of}_{place + 1}"].bit_count()) for of in ("earlier", "guessed")),
            *(_YES if probes[flags] >> place & 1 else _NO for flags in ("straight", "found")),
        )
    table.caption = "Black is the straight pegs; black plus white is those found."
    return table


def _comparisons(edges: Edges, notation: Notation) -> Table:
    count = notation.game.pegs
    table = _table()
    for heading in "Step", "Pass":
        table.add_column(heading, justify="right")
    for heading in "Counter", "Wheel", "Match", "Counter\nlatches", "Wheel\nlatches":
        table.add_column(heading)
    for kind in notation.game.marks:
        table.add_column(kind.title(), justify="right")

    for before, after in edges:
        verdict = _NO
        if before["match"]:
            verdict = _YES if before["score"] else Text("yes, used", "yellow")
        if before.get("half_right"):
            earned = after["blue"] != before["blue"]
            verdict = Text("half", "bold blue") if earned else Text("half, met", "yellow")
        table.add_row(
            str(before["step"]),
            str(before["slip"]),
            _peg(notation, before["counter_select"], before["selected_counter"]),
            _peg(notation, before["wheel_select"], before["selected_wheel"]),
            verdict,
            places(after["counter_latches"], count),
            places(after["wheel_latches"], count),
            *(_count(name, before, after) for name in notation.game.marks),
            end_section=before["counter_select"] == count - 1,
        )
    return table
