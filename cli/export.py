"""mastermind export"""

from contextlib import nullcontext
from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Option

from ..boards.pcb.kicad import to_kicad
from ..boards.pcb.lists import to_parts, to_wires
from ..hdl.core import Core
from ..hdl.game import CLASSIC, Game
from ..sim.as_gates import AsGates
from ..sim.export.exercise import exercise
from ..sim.export.module import to_rtlil, to_verilog
from ..sim.games import notation_for
from ..sim.games.colours import PaletteName
from ..sim.matcher_files.loading import file_of
from ..sim.variant import Variant
from ..support.errors import BadInput, listed
from ..support.files import check_output, write_together, write_whole
from . import options
from .terminal import command_line, running_tools, say

_CIRCUIT = {"kicad": to_kicad, "parts": to_parts, "wires": to_wires}
_SUFFIXES = {
    "verilog": ".v .sv",
    "rtlil": ".il .rtlil",
    "kicad": ".net",
    "parts": ".csv",
    "wires": ".csv",
}


def export(
    form: Annotated[
        Literal["verilog", "rtlil", "kicad", "parts", "wires", "case", "exercise"],
        Argument(metavar="FORM", help="verilog, rtlil, kicad, parts, wires, case or exercise."),
    ],
    output: Annotated[
        str | None,
        Option(
            "--output",
            "-o",
            metavar="FILE",
            help="Write here, not to the screen. A case takes a folder.",
        ),
    ] = None,
    game: options.Game = "classic",
    matcher: options.Matcher = "latched",
    design: options.Design = "rtl",
    settable: options.Settable = False,
    board: Annotated[
        str | None, Option(metavar="NAME|FILE.py", help="The board that a case is to hold.")
    ] = None,
    sizes: Annotated[
        Path | None, Option(metavar="FILE.toml", help="The sizes of your own parts, for a case.")
    ] = None,
    palette: options.Palette = "bright",
) -> None:
    """verilog and rtlil give the module 'marker'. kicad, parts and wires are of the 74LS circuit.
    case gives a box to print for an iCE40 board, and its label.
    """
    # A netlist and a parts list are always of the chips.
    variant = options.variant(game, matcher, "ttl" if form in _CIRCUIT else design, settable)
    if form == "case":
        if (variant.game, design) != (CLASSIC, "rtl"):
            raise BadInput("the case is for the classic game on an iCE40 board")
        if not board:
            raise BadInput(
                "a case is made for one board; add --board NAME (`mastermind boards` lists them)"
            )
        _case(board, sizes, palette, Path(output or "case"), options.choosing(variant))
        return
    if form == "exercise":
        _exercise(variant.game, Path(output or "exercise"))
        return
    if board or sizes:
        raise BadInput(f"--board and --sizes are for a case, not for {form}")

    path = None if output in (None, "-") else options.file_name(str(output))
    if path:
        check_output(path, *_SUFFIXES[form].split(), source=file_of(matcher))
    with running_tools("Writing Verilog") if form == "verilog" else nullcontext():
        if form == "verilog":
            text = to_verilog(_core_of(variant), _command_for(variant))
        else:
            text = _CIRCUIT[form]() if form in _CIRCUIT else to_rtlil(_core_of(variant))
    if path:
        write_whole(path, text)
    else:
        print(text, end="")


def _exercise(game: Game, folder: Path) -> None:
    files = exercise(game)
    for name, text in files.items():
        if (folder / name).is_file() and (folder / name).read_bytes() != text:
            raise BadInput(f"that would destroy {folder / name}; choose another folder")
    write_together(folder, files)
    say(f"Wrote {listed(list(files))} in {folder}.")


def _core_of(variant: Variant) -> Core:
    """Our own designs keep their modules and names. The tests prove them equal to their gates."""
    return AsGates(variant.build()) if variant.has_own_matcher else variant.build()


def _command_for(variant: Variant) -> str:
    """With no folder in it, since the file may be passed on."""
    words = [Path(word).name for word in options.choosing(variant)]
    return command_line(["mastermind", "export", "verilog", *words])


def _case(
    board: str, sizes: Path | None, palette: PaletteName, folder: Path, choices: list[str]
) -> None:
    from ..boards import case, catalogue  # No other form needs the boards.

    name, description = catalogue.load(board)
    panel = case.panel_in_a_case(name, description)
    files = case.case_files(name, sizes, notation_for(CLASSIC, palette).whole_wheel)
    write_together(folder, files)
    flash = ["mastermind", "flash", "--board", board, "--panel", panel, *choices]
    say(f"Wrote {', '.join(files)} in {folder}.")
    say("Nobody has printed this yet, and some sizes are unconfirmed: try the test piece first.")
    say(f"The build for it is: {command_line(flash)}")
