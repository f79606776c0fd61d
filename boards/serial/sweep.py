"""Every pair on a real chip. It sweeps by itself, and sends only a check of what it displayed."""

import time
from collections import Counter
from collections.abc import Callable
from contextlib import closing

import numpy as np

from ...hdl.core import Core
from ...hdl.display import DIGITS
from ...sim.engines.engine import Inputs, Step
from ...sim.games.codes import mark_of
from ...sim.games.scoring import all_codes, mark_at, scorer_for
from ...sim.machine import Machine
from ...sim.verification.verdict import EXAMPLES, Verdict, WrongPair
from ...support.errors import BadInput
from .engine import BoardEngine

_MOST_CODES = 2**12
_CYCLES_AT_ONCE = 1_000_000


def verify_on_board(
    marker: Core, *, colours: int, port: str | None, on_progress: Callable[[int], None]
) -> Verdict:
    """It stops at the first secret that has a wrong pair."""
    game = marker.game
    if colours**game.counters > _MOST_CODES:
        raise BadInput(
            f"the {game.name} game has too many pairs for a board; verify it in simulation"
        )
    codes = all_codes(game.counters, colours)[:, ::-1]  # As the counters count.
    rules, toggle = scorer_for(game, codes), Inputs(extended=colours - game.colours)
    marks = [mark_at(index, game.pegs) for index in range((game.pegs + 1) ** 2)]
    segments = np.array([[DIGITS[count] for count in mark] for mark in marks], np.uint8)

    with closing(BoardEngine(marker, port)) as engine:
        board, verdict, began = engine.connection, Verdict(), time.perf_counter()

        def start_again(secrets_done: int) -> None:
            board.restart()
            power_on = Step(Inputs(rst=1), int(marker.needs_reset))
            engine.play([power_on, Step(toggle._replace(new_code=1), secrets_done)])

        probe = Machine(marker, engine=lambda core: engine)
        probe.mark()
        at_once = max(1, _CYCLES_AT_ONCE // (probe.cycle * len(codes)))
        start_again(0)
        for first in range(0, len(codes), at_once):
            holds = range(first + 1, min(first + at_once, len(codes)) + 1)
            secrets = codes.take(holds, axis=0, mode="wrap")
            right = rules.against(secrets)
            if not board.sweep_matches(toggle, len(holds), segments[right].tobytes()):
                # The check itself may have been damaged, so only the displays can convict the chip.
                start_again(first)
                for done, (secret, row) in enumerate(zip(secrets, right, strict=True), start=1):
                    shown = board.sweep_in_full(toggle, segments[row].size)
                    lit = np.frombuffer(shown, np.uint8).reshape(len(codes), -1)
                    wrong = [
                        WrongPair(
                            tuple(secret.tolist()),
                            tuple(codes[n].tolist()),
                            mark_of(lit[n].tolist()),
                            marks[row[n]],
                        )
                        for n in np.flatnonzero((lit != segments[row]).any(axis=1))
                    ]
                    if wrong:
                        right = right[:done]
                        verdict.wrong, verdict.examples = len(wrong), sorted(wrong)[:EXAMPLES]
                        break
            verdict.pairs += right.size
            verdict.marks += Counter(
                {marks[n]: int(c) for n, c in enumerate(np.bincount(right.ravel()))}
            )
            on_progress(right.size)
            if verdict.wrong:
                verdict.marks.clear()  # They are the rules' counts, which the chip did not give.
                break
    verdict.seconds = time.perf_counter() - began
    return verdict
