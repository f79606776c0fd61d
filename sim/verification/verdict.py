"""What `verify` found."""

from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from ..games.codes import AnyMark, Code

EXAMPLES = 5


class WrongPair(NamedTuple):
    secret: Code
    guess: Code
    shown: AnyMark | None
    """None if the displays did not show digits."""
    right: AnyMark


class Breach(NamedTuple):
    """A failure that one marking from power-on would not show."""

    reason: str
    script: str
    """Leads to it from power-on, and ends with an `expect` that fails."""
    cycle: int


@dataclass(repr=False)
class Verdict:
    pairs: int = 0
    wrong: int = 0
    seconds: float = 0.0
    """For the sweep of the pairs, without compiling."""
    marks: Counter[AnyMark] = field(default_factory=Counter)
    """How many pairs the hardware gave each mark."""
    examples: list[WrongPair] = field(default_factory=list)
    """The first few wrong pairs in dictionary order."""
    first_is_repeatable: bool = True
    """The first of them is wrong from power-on too, with no other marking before it."""
    breach: Breach | None = None
    is_sample: bool = False
    """Only some of the secrets were tried, each against every guess."""
    trial_markings: int = 0
    """The markings that were made in trying the handshake."""

    def __repr__(self) -> str:
        pairs = f"{self.pairs:,} pairs{' in a sample' if self.is_sample else ''}"
        if self.passed:
            return f"<Verdict passed: all {pairs} are right>"
        if self.breach:
            return f"<Verdict failed: {self.breach.reason}>"
        secret, guess, shown, right = self.examples[0]
        example = f"secret {secret} and guess {guess} get {shown or 'no digits'}, not {right}"
        return f"<Verdict failed: {self.wrong:,} of {pairs} are wrong; {example}>"

    @property
    def passed(self) -> bool:
        return not self.wrong and not self.breach

    def add(self, other: "Verdict") -> None:
        self.pairs += other.pairs
        self.wrong += other.wrong
        self.marks += other.marks
        self.examples = sorted(self.examples + other.examples)[:EXAMPLES]
