"""The peg board and the two displays, drawn for `play`."""

from rich import box
from rich.console import Console, Group
from rich.panel import Panel
from rich.table import Table as Grid
from rich.text import Text

from ..sim.game.codes import Mark
from ..sim.table import Table
from .pegs import pegs

_DIGIT = (" aaaa ", "f    b", "f    b", " gggg ", "e    c", "e    c", " dddd ")
_ROWS = 12  # At most this many empty rows are drawn.


def _display(segments: int, console: Console) -> Text:
    """One digit, segment by segment as the hardware lights it."""
    upright, across = "|-" if console.options.ascii_only else "┃━"
    text = Text()
    for place in "\n".join(_DIGIT):
        if not place.isalpha():
            text.append(place)
        elif segments >> "abcdefg".index(place) & 1:
            text.append(across if place in "adg" else upright, "bold #ff3b24")
        else:
            text.append(" ")
    return text


def _key_pegs(mark: Mark, count: int, console: Console) -> Text:
    """On a mid grey, or a dark terminal would draw the black ones white."""
    black, white, hole = "xo." if console.options.ascii_only else "●○·"
    return Text.assemble(
        (f" {black}" * mark.black, "#000000"),
        (f" {white}" * mark.white, "bold #ffffff"),
        (f" {hole}" * (count - sum(mark)) + " ", "#3a3a3a"),
        style="on #8a8a8a",
    )


def board(table: Table, console: Console) -> Panel:
    machine = table.machine
    notation, count = machine.notation, machine.game.pegs
    hole = "." if console.options.ascii_only else "·"

    rows = Grid.grid(padding=(0, 2))
    rows.add_column(justify="right", style="dim")
    hidden = Text(" ").join([Text(" ? ", "reverse dim")] * count)
    rows.add_row("", pegs(notation, machine.code) if table.over else hidden, Text("B W", "dim"))
    for number, (guess, mark) in enumerate(table.rows, start=1):
        rows.add_row(
            str(number),
            pegs(notation, guess),
            Text.assemble((f"{mark.black} {mark.white} ", "bold"), _key_pegs(mark, count, console)),
        )
    # A terminal shows the whole board. A transcript has no use for the empty rows.
    last_row = min(table.guesses, _ROWS) if console.is_terminal else 0
    for number in range(len(table.rows), last_row):
        rows.add_row(str(number + 1), Text(" ".join([f" {hole} "] * count), "dim"), "")
    rows.columns[2].min_width = 2 * count + 5

    displays = Grid.grid(padding=(0, 3))
    displays.add_row(*(_display(segments, console) for segments in machine.segments))
    displays.add_row(Text("BLACK", "dim", justify="center"), Text("WHITE", "dim", justify="center"))

    window = Panel(displays, box=box.SQUARE, border_style="dim", padding=(0, 2), expand=False)
    both = Grid.grid(padding=(0, 3))
    if console.width >= 6 * count + 42:
        both.add_row(rows, window)
    else:
        both.add_row(rows)
        both.add_row(window)
    key = Text("  ").join(
        Text.assemble((f"{peg} ", "dim"), pegs(notation, (peg,))) for peg in range(machine.colours)
    )
    return Panel(
        Group(both, "", key),
        title=Text("MASTER MIND MARKER", "bold"),
        border_style="dim",
        padding=(1, 2, 0, 2) if console.width > 6 * count + 18 else 0,
        expand=False,
    )
