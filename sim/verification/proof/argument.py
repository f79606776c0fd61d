"""The proof.

1. Guess facts about the registers, from states that random play reaches.
2. Keep those that can be proved by induction, and prove with them that the handshake always holds.
   That covers `start`, `clear` and reset in every order, and a rest of any length.
3. Prove that a marking is right from any idle state that fits the facts.

Guessing only chooses what to prove. A bad guess can lose a proof, but cannot make a false one.
"""

from collections.abc import Callable
from typing import NamedTuple

from ..limits import Stopwatch
from .doubt import Doubt
from .facts import Fact, Guesser
from .induction import Induction
from .marking import doubt_about_marking
from .samples import Sampler
from .subject import Subject

_MOST_CYCLES_SAMPLED = 1_000


class Effort(NamedTuple):
    depth: int
    """As in `Induction`."""
    thorough: bool
    """As in `Guesser`."""


class Argument:
    """`marking_cycles` is about how long a marking takes. marking.py explains `is_overdue`."""

    def __init__(
        self,
        subject: Subject,
        stopwatch: Stopwatch,
        marking_cycles: int,
        is_overdue: Callable[[Doubt], bool],
    ) -> None:
        self._subject, self._stopwatch, self._is_overdue = subject, stopwatch, is_overdue
        self._sampler = Sampler(subject, marking_cycles)
        cycles = min(100 + 4 * marking_cycles, _MOST_CYCLES_SAMPLED)
        self._samples = self._sampler.run(subject.simulated_power_on(), cycles)
        self._doubts_about_marking: dict[tuple[Fact, ...], Doubt | None] = {}

    def attempt(self, effort: Effort) -> Doubt | None:
        """None means that the whole contract is proved."""
        induction = Induction(self._subject, effort.depth, self._stopwatch)
        guesser = Guesser(self._subject, thorough=effort.thorough)
        facts = induction.facts_that_hold(guesser, self._samples, self._sampler)
        return induction.doubt(facts) or self._doubt_about_marking(facts)

    def _doubt_about_marking(self, facts: list[Fact]) -> Doubt | None:
        """More effort often comes to the same facts, so the answers are kept."""
        if tuple(facts) not in self._doubts_about_marking:
            doubt = doubt_about_marking(self._subject, facts, self._stopwatch, self._is_overdue)
            self._doubts_about_marking[tuple(facts)] = doubt
        return self._doubts_about_marking[tuple(facts)]
