"""mastermind play"""

import sys
from contextlib import suppress
from typing import Annotated

from rich.text import Text
from typer import Option

from ..sim import Machine
from ..sim.game.codes import digits
from ..sim.game.notation import plain
from ..sim.table import Table
from ..support.errors import BadInput, CheckFailed, counted, suggestion
from . import options
from .pegboard import board
from .pegs import named
from .terminal import as_options, console

_COMMANDS = {
    **dict.fromkeys(["help", "h", "?"], "help"),
    "hint": "hint",
    **dict.fromkeys(["new", "n", "new game", "new code"], "new"),
    **dict.fromkeys(["give up", "giveup", "resign"], "give up"),
    **dict.fromkeys(["quit", "q", "exit"], "quit"),
}


def play(
    secret: Annotated[
        str | None, Option(metavar="CODE", help="The first game's code, instead of a random one.")
    ] = None,
    seed: Annotated[int | None, Option(metavar="N", help="Repeat the same random codes.")] = None,
    guesses: Annotated[int, Option(min=1, metavar="N", help="Guesses in a game.")] = 12,
    vcd: options.Vcd = None,
    vcd_bits: options.VcdBits = False,
    colours: options.Colours = None,
    palette: options.Palette = "bright",
    game: options.Game = "classic",
    matcher: options.Matcher = "latched",
    design: options.Design = "rtl",
    engine: options.Engine = "netlist",
) -> None:
    variant = options.variant(game, matcher, design)
    machine = Machine(variant, colours=colours, palette=palette, engine=engine)
    if secret is not None:
        machine.notation.secret(secret, machine.colours)
    table = Table(machine, guesses=guesses, seed=seed)

    with options.recorded(machine, vcd, vcd_bits):
        table.deal(secret)
        _show(table, _welcome(table))
        while (line := _ask(table)) is not None:
            try:
                _respond(table, line)
            except (BadInput, CheckFailed) as error:
                _tell(Text(as_options(str(error)), "yellow"))
    _tell("Goodbye.")


def _ask(table: Table) -> str | None:
    """The next line, or None once the player has gone."""
    prompt = "new or quit> " if table.over else f"Guess {len(table.rows) + 1} of {table.guesses}> "
    if sys.stdin is None:
        return None
    if sys.stdin.isatty() and sys.stdout.isatty():
        with suppress(ImportError):
            import readline  # noqa: F401  Gives `input` line editing, where the system has it.
    try:
        line = input(prompt)
    except EOFError:
        print()
        return None
    if not sys.stdin.isatty():
        print()  # No terminal has echoed the end of the line.
    return None if _command(line) == "quit" else line


def _command(line: str) -> str | None:
    return _COMMANDS.get(" ".join(plain(line).replace("-", " ").split()))


def _respond(table: Table, line: str) -> None:
    match _command(line):
        case "help":
            _tell(_help(table))
        case "new":
            table.deal()
            _show(table, _welcome(table))
        case _ if table.over:
            _tell("This game is over. Type new for another, or quit.")
        case "hint":
            _tell(_hint(table))
        case "give up":
            table.given_up = True
            _show(table, _reveal(table))
        case _ if plain(line):
            _guess(table, line)


def _guess(table: Table, line: str) -> None:
    machine = table.machine
    try:
        guess, mark = table.guess(line)
    except BadInput as error:
        command = suggestion(plain(line), (word for word in _COMMANDS if len(word) > 1))
        raise BadInput(f"Not a guess: {command or error}") from None
    lines = [f"{machine.notation.names(guess)}: {mark}."]
    if reason := machine.notation.impossibility(guess, machine.colours):
        lines.append(f"Note: {as_options(reason)}.")
    if table.won:
        lines.append(f"You broke the code in {counted(len(table.rows), 'guess', 'guesses')}!")
    elif table.over:
        lines.append(f"Out of guesses. {_reveal(table)}")
    _show(table, "\n".join(lines))


def _hint(table: Table) -> Text:
    guess, possible = table.hint()
    codes = f"{possible:,} codes are" if possible > 1 else "Just 1 code is"
    notation = table.machine.notation
    return Text.assemble(f"{codes} still possible. Knuth would play:\n", named(notation, guess))


def _tell(message: str | Text) -> None:
    """A terminal gets its lines broken between words; a transcript keeps them whole."""
    screen = console()
    screen.print(message, soft_wrap=not screen.is_terminal)


def _show(table: Table, message: str) -> None:
    screen = console()
    screen.clear()  # Only a terminal heeds this.
    screen.print(board(table, screen))
    _tell(message)


def _reveal(table: Table) -> str:
    code = table.machine.code
    return f"The code was {table.machine.notation.names(code)} ({digits(code)})."


def _example(table: Table) -> str:
    notation = table.machine.notation
    code = (0, 0, 1, 2, 3)[: notation.game.pegs]
    letters = "".join(notation.colours[peg].letter for peg in code)
    return f"{letters}, {digits(code)} or {notation.names(code)}"


def _welcome(table: Table) -> str:
    return (
        f"The machine has hidden a code. Guess it like this:\n  {_example(table)}\n"
        "Or type help, hint, new, give up or quit."
    )


def _help(table: Table) -> str:
    machine = table.machine
    colours = enumerate(machine.notation.colours[: machine.colours])
    return f"""\
The code is {machine.game.pegs} pegs, and colours may repeat.
  guess    {_example(table)}
  colours  {", ".join(f"{peg} {colour.name} ({colour.letter})" for peg, colour in colours)}
  black    a peg of the right colour in the right place
  white    a peg of the right colour in the wrong place
  hint     a good next guess, from the marks so far
  new      start another game
  give up  show the code
  quit     leave"""
