"""mastermind verify"""

import tempfile
from pathlib import Path
from typing import Annotated, Literal

from rich import box
from rich.table import Column, Table
from rich.text import Text
from typer import Option

from ..sim import verification
from ..sim.controls import NeverEnds
from ..sim.games import written
from ..sim.games.codes import Code, mark_key
from ..sim.variant import Variant
from ..sim.verification.costs import Cost, costs_beside_ours
from ..sim.verification.verdict import Breach, Verdict
from ..sim.verification.whole import colours_to_try, secrets_to_try
from ..support import programs
from ..support.errors import BadInput, CheckFailed
from . import options
from .terminal import command_line, console, print_json, progress, running_tools, say

_LONGEST_SCRIPT_SHOWN = 20

Engine = Annotated[Literal["netlist", "board"], Option(help="Compiled gates, or a real board.")]


def verify(
    with_cost: Annotated[
        bool, Option("--cost", help="Compare LUTs, flip-flops and cycles with our matchers'.")
    ] = False,
    every_pair: Annotated[
        bool, Option("--all", help="In the grand and word games, every secret and not a sample.")
    ] = False,
    json: options.Json = False,
    colours: options.Colours = None,
    game: options.Game = "classic",
    matcher: options.Matcher = "latched",
    design: options.Design = "rtl",
    settable: options.Settable = False,
    engine: Engine = "netlist",
    port: options.Port = None,
) -> None:
    """It tries the handshake too. Your own matcher gets 'no peg' unless --colours says not."""
    if port and engine != "board":
        raise BadInput("a port is for a board; add --engine board")
    if with_cost:
        programs.identity("yosys")  # If it is missing, say so before the wait.
    variant = options.variant(game, matcher, design, settable)
    colours = colours_to_try(variant, colours)
    codes = colours**variant.game.counters
    try:
        with progress("Marking", secrets_to_try(codes, every_pair) * codes) as advance:
            if engine == "board":
                from ..boards.serial.sweep import verify_on_board  # With pyserial.

                with options.flashed_with(variant):
                    verdict = verify_on_board(
                        variant.build(), colours=colours, port=port, on_progress=advance
                    )
            else:
                verdict = verification.verify(
                    variant.build(), colours=colours, every_pair=every_pair, on_progress=advance
                )
    except NeverEnds as stuck:
        if not json:
            say("A marking never ends. This records it:")
            _suggest_marking(stuck.secret, stuck.guess, variant, colours, "--vcd", "stuck.vcd")
        raise NeverEnds(variant.game, stuck.secret, stuck.guess, matcher) from None

    if not json:
        _report(verdict, variant, colours, on_board=engine == "board", port=port)
    costs = {}
    if with_cost:
        with running_tools("Synthesising"):
            costs = costs_beside_ours(variant, colours)
    if json:
        _print_json(verdict, variant, colours, costs)
    elif costs:
        console().print(_cost_table(costs))

    if verdict.wrong:
        raise CheckFailed(f"{verdict.wrong:,} of {verdict.pairs:,} marks are wrong")
    if verdict.breach:
        raise CheckFailed(verdict.breach.reason)


def _report(
    verdict: Verdict, variant: Variant, colours: int, on_board: bool, port: str | None
) -> None:
    game = variant.game
    if verdict.passed:
        right = (
            f"All {verdict.pairs:,} marks {'in the sample ' if verdict.is_sample else ''}are right"
        )
        say((right, "bold green"), f" ({verdict.seconds:.2f} s).")
    if verdict.breach:
        _report_breach(verdict.breach, variant)
    if verdict.wrong and (verdict.first_is_repeatable or not verdict.breach):
        where = ["--engine", "board"] if on_board else []
        where += ["--port", port] if port else []
        say("The first wrong pairs:")
        for secret, guess, shown, right_mark in verdict.examples:
            say(f"  shows {shown or 'no digits'}; should be {right_mark}")
            _suggest_marking(secret, guess, variant, colours, *where, "--explain")

    no_peg = ' and "no peg"' if colours != game.colours else ', without "no peg"'
    if on_board:
        covered = (
            "stopped at the first secret with a wrong mark"
            if verdict.wrong
            else f"covered every pair of {game}{no_peg}"
        )
        say((f"The board {covered}.", "dim"))
        return
    if verdict.is_sample:
        codes = colours**game.counters
        say(f"This is a sample: --all tries all {codes:,} secrets, and takes many minutes.")
        say((f"Covered every guess against {verdict.pairs // codes} seeded secrets,", "dim"))
    else:
        say((f"Covered every pair of {game}{no_peg if game.toggle else ''},", "dim"))
    say((f"and the handshake in {verdict.trial_markings:,} markings of seeded play.", "dim"))


def _report_breach(breach: Breach, variant: Variant) -> None:
    script = Path(tempfile.mkdtemp(prefix="mastermind-")) / "failure.txt"
    script.write_text(f"# {breach.reason}\n{breach.script}", encoding="utf-8")
    lines = breach.script.splitlines()
    say(f"It breaks the contract: {breach.reason}. This script shows it:")
    for line in lines if len(lines) <= _LONGEST_SCRIPT_SHOWN else [f"({len(lines):,} lines)"]:
        say(f"  {line}")
    _suggest(
        "run", str(script), *options.choosing(variant), "--vcd", str(script.with_suffix(".vcd"))
    )
    _suggest(
        "wave",
        str(script.with_suffix(".vcd")),
        "--cycles",
        f"{max(0, breach.cycle - 19)}:{breach.cycle}",
    )


def _suggest_marking(secret: Code, guess: Code, variant: Variant, colours: int, *more: str) -> None:
    toggle = ["--colours", str(colours)] if colours != variant.game.colours else []
    codes = (written(code, variant.game) for code in (secret, guess))
    _suggest("mark", *codes, *toggle, *options.choosing(variant), *more)


def _suggest(*arguments: str) -> None:
    say((f"    {command_line(['mastermind', *arguments])}", "cyan"))


def _cost_table(costs: dict[str, Cost]) -> Table:
    figures = (Column(heading, justify="right") for heading in ("LUT4", "Flip-flops", "Cycles"))
    table = Table("Matcher", *figures, box=box.SIMPLE_HEAD, pad_edge=False)
    for name, (luts, flip_flops, least, mean, most) in costs.items():
        cycles = f"{least:,} to {most:,}, mean {mean:,.1f}" if least < most else f"{most:,}"
        table.add_row(Text(name), str(luts), str(flip_flops), cycles)
    return table


def _print_json(verdict: Verdict, variant: Variant, colours: int, costs: dict[str, Cost]) -> None:
    more: dict[str, object] = {}
    if variant.has_own_matcher or verdict.breach:
        more |= {"colours": colours, "breach": verdict.breach and verdict.breach._asdict()}
    if verdict.is_sample:
        more["sample"] = True
    if costs:
        more["cost"] = {name: each._asdict() for name, each in costs.items()}
    print_json(
        pairs=verdict.pairs,
        wrong=verdict.wrong,
        seconds=round(verdict.seconds, 4),
        marks={mark_key(mark): count for mark, count in sorted(verdict.marks.items())},
        examples=[
            {
                "secret": written(secret, variant.game),
                "guess": written(guess, variant.game),
                "shown": shown,
                "right": right,
            }
            for secret, guess, shown, right in verdict.examples
        ],
        **more,
    )
