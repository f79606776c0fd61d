"""The whole check."""

import os
import time
from collections.abc import Callable

from ...hdl import Matcher
from ...hdl.core import Core
from ...hdl.game import Game
from ...support.errors import BadInput
from ..engines.gates.lower import lower
from ..engines.ports import signals_of
from ..games.codes import Code
from ..script.parse import Action
from ..variant import MatcherSource, Variant
from .referee import Referee
from .sweep import Sweep
from .trials import Episode, Trials, tap
from .verdict import Verdict, WrongPair

_MOST_CODES = 2**19
_MOST_CODES_IN_FULL = 2**17
_SAMPLE = 300
_MOST_WORKERS = 16


def verify(
    marker: Core | MatcherSource | None = None,
    *,
    game: str | Game | None = None,
    colours: int | None = None,
    workers: int | None = None,
    every_pair: bool = False,
    on_progress: Callable[[int], None] = lambda pairs: None,
) -> Verdict:
    """Check a `Marker`, by default the classic one, with its toggle at `colours`.

    In its place you may give a matcher for a `game`: its name, its class or its file. As with the
    command, your own is then tried with "no peg" too, unless `colours` says otherwise.

    In a game of over 131,072 codes it tries every guess against a seeded sample of the secrets,
    unless `every_pair` is set. `workers` threads share the pairs, by default one for each core, and
    `on_progress` is told of each batch of pairs done.
    """
    if not isinstance(marker, Core):
        variant = _variant_with("latched" if marker is None else marker, game)
        marker, colours = variant.build(), colours_to_try(variant, colours)
    elif game is not None:
        raise BadInput("a marker has its own game; leave that out")
    colours = marker.game.in_play(colours)
    if (codes := colours**marker.game.counters) > _MOST_CODES:
        raise BadInput(f"this game has {codes:,} codes, and verify stops at {_MOST_CODES:,}")

    referee, (driven, watched) = Referee(marker), signals_of(marker)
    ports = {name: watched[name] for name in ("rst", *marker.signature.members)}
    netlist = lower(referee, driven, ports | referee.signals)
    secrets = secrets_to_try(codes, every_pair)
    sweep = Sweep(netlist, marker, colours, sample=secrets if secrets < codes else None)
    trials = Trials(marker, netlist, colours)

    began = time.perf_counter()
    verdict = sweep.run(workers or _cores(), on_progress)
    verdict.seconds, verdict.is_sample = time.perf_counter() - began, secrets < codes

    if not verdict.wrong:
        verdict.breach = trials.search(judge_marks=True)
    elif _is_repeatable(verdict.examples[0], trials):
        verdict.breach = trials.search(judge_marks=False)
    else:
        verdict.first_is_repeatable = False
        history = _replay(sweep.history(*verdict.examples[0][:2]))
        verdict.breach = trials.search(judge_marks=True) or trials.attempt(history)
    verdict.trial_markings = trials.markings
    return verdict


def _variant_with(matcher: MatcherSource, game: str | Game | None) -> Variant:
    if game is None:
        game = matcher.game if isinstance(matcher, Matcher) else "classic"
    return Variant(game=game, matcher=matcher)


def colours_to_try(variant: Variant, colours: int | None) -> int:
    if colours is None and variant.has_own_matcher:
        return variant.game.most_colours
    return variant.game.in_play(colours)


def secrets_to_try(codes: int, every_pair: bool) -> int:
    return codes if every_pair or codes <= _MOST_CODES_IN_FULL else _SAMPLE


def _is_repeatable(pair: WrongPair, trials: Trials) -> bool:
    machine = trials.machine()
    machine.colours = trials.colours
    machine.secret(pair.secret)
    return machine.code != pair.secret or machine.mark(pair.guess) != pair.right


def _replay(pairs: list[tuple[Code, Code]]) -> list[Episode]:
    episodes, held = [], None
    for secret, guess in pairs:
        if secret != held:
            episodes.append([Action("secret", secret)])
        episodes.append(tap(guess))
        held = secret
    return episodes


def _cores() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(cores or 1, _MOST_WORKERS)
