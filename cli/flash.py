"""mastermind flash"""

from pathlib import Path
from typing import Annotated

from typer import Option

from ..boards.programmers import choose
from ..support.errors import CheckFailed
from . import options
from .build import Board, Complement, Folder, Panel, WiringTest, make, report, target_of
from .terminal import command_line, console, note, say


def flash(
    board: Board,
    panel: Panel = "wheels",
    complement: Complement = False,
    wiring_test: WiringTest = False,
    folder: Folder = Path("build"),
    dry_run: Annotated[
        bool, Option("--dry-run", help="Print the programmer's command instead of running it.")
    ] = False,
    json: options.Json = False,
    matcher: options.Matcher = "latched",
    settable: options.Settable = False,
) -> None:
    target = target_of(board, panel, complement, wiring_test, matcher, settable)
    try:
        programmer = choose(target.board.programmers)
    except CheckFailed as missing:
        if not dry_run:
            raise
        note(str(missing))
        programmer = target.board.programmers[0]

    built = make(target, folder, reuse=True)
    command = programmer.command_line(built.bitstream)
    if not dry_run:
        with console(stderr=True).status(f"Flashing with {programmer.command[0]}"):
            programmer.flash(built.bitstream)

    if json:
        report(target, built, json, command=command)
    elif dry_run:
        say(command_line(command))
    else:
        report(target, built, json)
        say(f"Flashed. The displays should show {'88' if wiring_test else 'two dashes'}.")
