"""Instruments: a design's signals that are worth watching, and its words for what they mean."""

from collections.abc import Sequence
from string import Formatter
from typing import Literal, NamedTuple, get_args

from amaranth import Signal, Value
from amaranth.hdl import ShapeLike

from ..support.errors import BadInput, check_choice, quoted, suggestion

Kind = Literal[
    "count",  # A plain number, or a bit.
    "signed",  # A number in two's complement.
    "colour",  # One peg.
    "place",  # Which peg of a row, counted from 0.
    "places",  # A set of pegs, with a bit for each.
    "strokes",  # A count in unary.
    "pass",  # Which pass of a marking is under way.
    "code",  # A row of pegs.
    "wheels",  # A row of thumbwheels' positions.
    "digit",  # Seven segments.
]


class Probe(NamedTuple):
    """How to show one signal. Waveforms, tables and the panel know no more of it than this."""

    name: str
    width: int
    kind: Kind = "count"
    group: str = "Marking"
    """The heading that it goes under in a viewer, or nothing to leave it out."""
    part: str = ""
    """The chip or gate whose pin it is, and its type: `U28A 74LS27`."""
    names: tuple[str, ...] = ()
    """A word for each of its values, from 0. A pass is named for the mark that it scores."""


class Sentence(NamedTuple):
    """Words for what a cycle of a marking does. They are data, so that a page can carry them."""

    text: str
    """A probe's name in braces stands for its value."""
    when: dict[str, int]
    """It is said only in a cycle in which these probes have these values."""
    scores: str = ""
    """If this names a mark, it is said only in a cycle that changes that count."""

    @property
    def pieces(self) -> list[tuple[str, str]]:
        """Each stretch of plain words, with the name of any probe that follows it."""
        return [(words, probe or "") for words, probe, *_ in Formatter().parse(self.text)]

    @property
    def probes(self) -> set[str]:
        """Those that it depends on."""
        return {probe for _, probe in self.pieces if probe} | self.when.keys()


class Probed:
    """A design with `probes`, its signals worth watching, and `sentences` that explain them."""

    def __init__(self) -> None:
        self.probes: dict[str, Signal] = {}
        self.sentences: list[Sentence] = []
        self._legend: dict[str, Probe] = {}
        self.inner_probes: set[str] = set()
        """Those that we put on a user's design. A real board does not send them."""

    def probe(
        self,
        name: str,
        shape: ShapeLike = 1,
        kind: Kind = "count",
        *,
        names: Sequence[str] = (),
        group: str = "Marking",
    ) -> Signal:
        """Make a signal, and watch it. `names` has a word for each of its values."""
        if isinstance(names, str):
            raise BadInput(f"names must be a list of words, such as {names.split()}")
        signal = self._watch(name, Signal(shape, name="_".join(name.split())), kind, group)
        self._legend[name] = self._legend[name]._replace(names=tuple(map(str, names)))
        return signal

    def say(self, text: str, /, *, scores: str = "", **when: int) -> None:
        """Add a `Sentence`. A cycle is explained by all that apply to it, in this order."""
        self.sentences.append(Sentence(text, when, scores))

    def _watch(self, name: str, signal: Signal, kind: Kind, group: str, part: str = "") -> Signal:
        check_choice("a probe's kind", kind, get_args(Kind))
        shape = Value.cast(signal).shape()
        if kind == "count" and shape.signed:
            kind = "signed"
        self.probes[name] = signal
        self._legend[name] = Probe(name, shape.width, kind, group, part)
        return signal

    def _adopt(self, part: "Probed") -> None:
        """Take on the probes and the sentences of a part of this design."""
        self.probes |= part.probes
        self.inner_probes |= part.inner_probes
        self.sentences += part.sentences
        self._legend |= {probe.name: probe for probe in part.legend}

    @property
    def legend(self) -> list[Probe]:
        """A signal that was put straight into `probes` is shown as a count."""
        return [
            self._legend.get(name, Probe(name, 0))._replace(width=len(Value.cast(signal)))
            for name, signal in self.probes.items()
        ]

    def _check_sentences(self, marks: Sequence[str]) -> None:
        """A sentence with a mistake in it would otherwise just never be said."""
        for sentence in self.sentences:
            try:
                self._check_sentence(sentence, marks)
            except ValueError as error:
                raise BadInput(f"cannot say {quoted(sentence.text)}: {error}") from None

    def _check_sentence(self, sentence: Sentence, marks: Sequence[str]) -> None:
        if sentence.scores != "":
            check_choice("scores", sentence.scores, marks)
        if any(field == "" for _, field, *_ in Formatter().parse(sentence.text)):
            raise BadInput("the braces need the name of a probe in them")
        for name in sorted(sentence.probes - self.probes.keys()):
            cure = suggestion(name, self.probes) or "make it with self.probe"
            raise BadInput(f"{quoted(name)} is no probe; {cure}")
        for name, value in sentence.when.items():
            most = 2 ** len(Value.cast(self.probes[name])) - 1
            if not isinstance(value, int) or not 0 <= value <= most:
                raise BadInput(f"{name} is a number from 0 to {most}, and is never {value!r}")
