"""mastermind wave"""

import re
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from ..sim.waves import read
from ..sim.waves.columns import MOST_CYCLES
from ..sim.waves.declarations import shown
from ..sim.waves.diagram import diagram
from ..sim.waves.signals import NoSuchSignal
from ..sim.waves.svg import title_of, to_svg
from ..sim.waves.viewers import view
from ..support.errors import BadInput, quoted
from ..support.files import check_output, write_whole
from . import options
from .diagram import diagram_lines
from .terminal import console, progress, say


def wave(
    dump: Annotated[Path, Argument(metavar="FILE.vcd", help="Ours, or any other program's.")],
    output: Annotated[
        Path | None,
        Option(
            "--output",
            "-o",
            metavar="FILE.svg",
            parser=options.file_name,
            help="Draw it as SVG instead.",
        ),
    ] = None,
    signals: Annotated[
        list[str] | None,
        Option("--signals", "-s", metavar="A,B", help="Names, chips, scopes or wildcards to draw."),
    ] = None,
    cycles: Annotated[
        str | None, Option("--cycles", "-c", metavar="FIRST:LAST", help="Draw these cycles.")
    ] = None,
    clock: Annotated[
        str | None, Option(metavar="NAME", help="The clock, or none to draw by time.")
    ] = None,
    list_signals: Annotated[bool, Option("--list", help="List the file's signals.")] = False,
    open_viewer: Annotated[bool, Option("--open", help="Show it in GTKWave or Surfer.")] = False,
    palette: options.Palette = "bright",
) -> None:
    if list_signals and (output or open_viewer):
        raise BadInput("--list only lists the signals; drop it to draw them")
    wanted = _range(cycles, MOST_CYCLES) if cycles else None
    with dump.open("rb") as file, progress("Reading", dump.stat().st_size) as advance:
        if output:
            check_output(output, ".svg", source=dump)
            if output.suffix.lower() not in (".svg", ""):
                raise BadInput(f"wave draws SVG; call the picture {output.with_suffix('.svg')}")
        try:
            if list_signals:
                for name, trace in read.signals_in(file).traces.items():
                    part = f"  ({shown(trace.probe.part.encode())})" if trace.probe.part else ""
                    print(f"{trace.probe.width:3} {name}{part}")
                return
            window = read.read(
                file, names=signals or (), cycles=wanted, clock=clock, on_progress=advance
            )
        except NoSuchSignal as error:
            raise BadInput(f"{dump}: {error} (--list shows them all)") from None
        except BadInput as error:
            raise BadInput(f"{dump}: {error}") from None

    drawing = diagram(window, palette)
    if output:
        write_whole(output, to_svg(drawing, title_of(dump, drawing)))
    if open_viewer:
        view(dump, window, palette, chosen_only=bool(signals))
    elif not output:
        for line in diagram_lines(drawing, console()):
            say(line)


def _range(text: str, most: int) -> range:
    ends = re.fullmatch(r"\s*([0-9]{1,12})\s*(?::|-|\.\.)\s*([0-9]{1,12})\s*", text)
    if not ends or int(ends[1]) > int(ends[2]):
        raise BadInput(f"--cycles takes the first and the last, like 100:140, not {quoted(text)}")
    cycles = range(int(ends[1]), int(ends[2]) + 1)
    if len(cycles) > most:
        raise BadInput(f"at most {most:,} cycles can be drawn at once; for more, use --open alone")
    return cycles
