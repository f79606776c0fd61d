"""The front panel as an object."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from functools import cache, lru_cache, partial
from itertools import accumulate, chain
from numbers import Integral
from pathlib import Path
from typing import Any

from ..hdl.core import Core
from ..hdl.game import Game, resized
from ..hdl.matchers.socket import LONGEST_MARKING
from ..support.errors import BadInput, CheckFailed, setting
from . import engines
from .engines.engine import Inputs, Step
from .engines.samples import Sample, Samples
from .games.codes import AnyMark, Code, code_of, mark_of, number_of, written
from .games.colours import PaletteName
from .games.notation import CodeLike, Notation
from .games.notations import notation_for
from .variant import DesignName, MatcherSource, Variant

_TRACED_STRIDE = 2_000
_MOST_MARKS_AT_ONCE = 500


class NeverEnds(CheckFailed):
    def __init__(self, game: Game, secret: Code, guess: Code, matcher: str | None = None) -> None:
        reason = (
            f"busy stays high for over {LONGEST_MARKING:,} cycles, "
            f"marking {written(guess, game)} against the secret {written(secret, game)}"
        )
        super().__init__(f"{matcher}: {reason}" if matcher else reason)
        self.secret, self.guess = secret, guess


class Machine:
    """A simulated marker, just switched on. It is worked through its inputs alone.

    It runs `marker`, or else builds one from `game` or `pegs`, `matcher` and `design`. The clock
    runs only inside the methods that say so. A code may be text ("1021", "GRBG", "green red blue
    green") or a list of positions or names.
    """

    def __init__(
        self,
        marker: Core | Variant | None = None,
        *,
        pegs: int | None = None,
        colours: int | None = None,
        palette: PaletteName = "bright",
        game: str = "classic",
        matcher: MatcherSource = "latched",
        design: DesignName = "rtl",
        settable: bool = False,
        engine: engines.EngineLike = "netlist",
        port: str | None = None,
    ) -> None:
        if marker is None:
            sized = resized(game, pegs, colours)
            marker = Variant(game=sized, matcher=matcher, design=design, settable=settable)
        elif (pegs, game, matcher, design, settable) != (None, "classic", "latched", "rtl", False):
            raise BadInput("a marker has its own pegs, game, matcher and design; leave those out")
        elif not isinstance(marker, Core | Variant):
            raise BadInput(f"Machine takes a whole Marker, not {marker!r}")
        self.variant = marker if isinstance(marker, Variant) else Variant.of(marker)
        self.game: Game = self.variant.game
        self.notation = notation_for(self.game, palette)
        self.on_progress: Callable[[int], None] = lambda cycles: None

        self._displays = [f"{mark}_segments" for mark in self.game.marks]
        self._inputs = Inputs()
        self.colours = self.game.in_play(colours)
        self.marker = self.variant.build()
        self._engine = engines.start(engine, self.marker, port)
        self._sample = self.probes
        self._twins_engine: engines.EngineLike = "netlist" if engine == "board" else engine
        self._cycle = 0
        self._watchers: list[Callable[[Samples], None]] = []
        self._marking_steps = lru_cache(maxsize=2**12)(partial(_marking_steps, self.notation))

    def close(self) -> None:
        """Let go of a board's port. That also happens when the machine is no longer referred to."""
        self._engine.close()

    def twin(self) -> "Machine":
        """Another like this one, just switched on. It is simulated even if this is a board."""
        return Machine(self.variant, colours=self.colours, engine=self._twins_engine)

    # The controls.

    @property
    def colours(self) -> int:
        """The toggle: 6 or 7, or 8 or 9 in Super Master Mind."""
        return self.game.colours + self._inputs.extended

    @colours.setter
    def colours(self, colours: int) -> None:
        extended = self.game.in_play(colours) - self.game.colours
        self._inputs = self._inputs._replace(extended=extended)

    @property
    def wheels(self) -> Code:
        """The thumbwheels' positions."""
        return code_of(self._inputs.wheels, 2**self.game.contacts, self.game.counters)

    @wheels.setter
    def wheels(self, code: CodeLike) -> None:
        self._inputs = self._inputs._replace(wheels=_contacts(self.notation, code))

    def press(self, button: str) -> None:
        """Push "new-code" or "mark" down. The machine sees it at the next edge."""
        self._inputs = self._inputs._replace(**{_port(button): 1})

    def release(self, button: str) -> None:
        self._inputs = self._inputs._replace(**{_port(button): 0})

    def tick(self, cycles: int = 1) -> None:
        """Make rising edges of the clock."""
        _check_cycles(cycles, least=0)
        stride = min(self._engine.stride, _TRACED_STRIDE) if self._watchers else self._engine.stride
        for done in range(0, cycles, stride):
            self._play([Step(self._inputs, min(stride, int(cycles) - done))])

    def tick_until_idle(self) -> None:
        """Make one edge, and then as many more as it takes for `busy` to be low."""
        self._play([Step(self._inputs, LONGEST_MARKING, until_idle=True)])
        self._check_idle()

    def reset(self) -> None:
        """Make one edge with `rst` high: a new power-on, with the controls left where they are."""
        self._inputs = self._inputs._replace(rst=1)
        self.tick()
        self._inputs = self._inputs._replace(rst=0)
        self._cycle = 0

    # What a player does with them.

    def new_code(self, cycles: int) -> None:
        """Hold NEW CODE for so many cycles."""
        _check_cycles(cycles, least=1)
        self.press("new-code")
        self.tick(cycles)
        self.release("new-code")

    def secret(self, code: CodeLike) -> None:
        """Hold NEW CODE until the counters show `code`, and for one cycle at least."""
        colours = self.colours
        target = self.notation.secret(code, colours)
        period = colours**self.game.counters
        # A "no peg" left over from before the toggle moved carries just as the last colour does.
        start = tuple(min(peg, colours - 1) for peg in self.code)
        self.new_code((number_of(target, colours) - number_of(start, colours)) % period or period)
        if self.code != target:  # It is still there, and another full turn clears it.
            self.new_code(period)

    def set_code(self, code: CodeLike) -> None:
        """On a settable machine: turn the wheels to `code`, and press MARK under NEW CODE.

        It takes three cycles, and leaves the wheels at 0.
        """
        if not self.marker.settable:
            raise BadInput(f"a code can be set only with {setting('settable', True)}")
        if self._inputs.new_code or self._inputs.mark:
            raise BadInput("cannot set a code while a button is held; release it first")
        self.notation.secret(code, self.colours)
        offered = self._inputs._replace(wheels=_contacts(self.notation, code), new_code=1)
        self._inputs = self._inputs._replace(wheels=0)
        self._play([Step(offered, 1), Step(offered._replace(mark=1), 1), Step(self._inputs, 1)])

    def hide(self, code: CodeLike) -> None:
        """Give the machine this code as a person would: `set_code` if it can, or else `secret`."""
        (self.set_code if self.marker.settable else self.secret)(code)

    def mark(self, guess: CodeLike | None = None) -> AnyMark:
        """Turn the wheels to `guess`, hold MARK until `busy` falls, and let go for a cycle."""
        return self.mark_many([self.wheels if guess is None else guess])[0]

    def mark_many(self, guesses: Iterable[CodeLike]) -> list[AnyMark]:
        """The same as `mark` for each guess in turn, but far quicker. A bad one stops them all."""
        return list(chain.from_iterable(marks for marks, _ in self.mark_in_batches(guesses)))

    def mark_in_batches(
        self, guesses: Iterable[CodeLike]
    ) -> Iterator[tuple[list[AnyMark], list[int]]]:
        """As `mark_many`, yielding some marks at a time, with the cycle at which each was made."""
        self._check_ready()
        if isinstance(guesses, str):
            raise BadInput(f"give a list of guesses, such as [{guesses!r}]")
        extended, steps_for = self._inputs.extended, self._marking_steps
        given: list[Any] = list(guesses)
        try:
            steps = [steps_for(tuple(g) if type(g) is list else g, extended) for g in given]
        except TypeError:  # Something that cannot be remembered, such as an array.
            steps = [steps_for(self.notation.positions(guess), extended) for guess in given]
        done, count = 0, 1
        while done < len(steps):
            batch, began = steps[done : done + count], self._cycle
            samples = self._play(list(chain.from_iterable(batch)))
            self._inputs = batch[-1][-1].inputs
            self._check_idle()
            shown = samples.digits(self._displays[0], self._displays[-1])[::2]
            cycles = list(accumulate(samples.edges, initial=began))[1::2]
            yield list(map(_mark_shown, shown)), cycles
            done += len(batch)
            fitting = self._engine.stride * len(batch) // (self._cycle - began)
            count = max(1, min(fitting, _MOST_MARKS_AT_ONCE))

    def _check_ready(self) -> None:
        if self._inputs.new_code or self._inputs.mark:
            raise BadInput("cannot mark while a button is held; release it first")
        if self.busy:
            raise BadInput("cannot mark while a marking is under way; wait for it to end")
        if self._sample["mark"] and not self._sample["rst"]:
            raise BadInput("the machine has not yet seen MARK come up; wait a cycle first")

    def _check_idle(self) -> None:
        if self.busy:
            guess = code_of(self._sample["wheels"], 2**self.game.contacts, self.game.counters)
            raise NeverEnds(self.game, self.code, guess, self.variant.choices.get("matcher"))

    def _play(self, steps: Sequence[Step]) -> Samples:
        """Returns a sample for each step that was made."""
        if not self._watchers:
            return self._note(self._engine.play(steps))
        ends = []
        for step in steps:
            trace = self._note(self._engine.play([step], trace=True))
            ends.append(trace)
            for watcher in self._watchers:
                watcher(trace)
            if step.until_idle and self.busy:
                break
        return Samples.last_of_each(ends)

    def _note(self, samples: Samples) -> Samples:
        edges = sum(samples.edges)
        self._sample, self._cycle = samples[-1], self._cycle + edges
        self.on_progress(edges)
        return samples

    # What there is to see.

    @property
    def cycle(self) -> int:
        """Edges since power-on or reset."""
        return self._cycle

    @property
    def code(self) -> Code:
        """The secret."""
        return code_of(self._sample["code"], 2**self.game.bits, self.game.counters)

    @property
    def busy(self) -> bool:
        return bool(self._sample["busy"])

    @property
    def segments(self) -> tuple[int, ...]:
        """The lit segments of each display, black first, with a in bit 0."""
        return tuple(self._sample[name] for name in self._displays)

    @property
    def displays(self) -> AnyMark | None:
        """The digits that those segments form, or None for dashes."""
        return mark_of(self.segments)

    @property
    def probes(self) -> Sample:
        """Every port and inner signal by name, with the controls as they are now."""
        return self._engine.play([Step(self._inputs, 0)])[-1]

    def watch(self, watcher: Callable[[list[Sample]], None]) -> AbstractContextManager[None]:
        """Pass each stretch of edges to `watcher`: the probes before it, and after every edge."""
        return self._watched(lambda samples: watcher([samples[n] for n in range(len(samples))]))

    @contextmanager
    def record(self, path: str | os.PathLike[str], *, bits: bool = False) -> Iterator[None]:
        """Stream the probes to a VCD file. With `bits`, each bus is written as single wires."""
        from .waves.record import recording  # With pyvcd, a slow import.

        recorder = recording(Path(path), self.marker, self.notation.palette, self.probes, bits=bits)
        with recorder as add, self._watched(add):
            yield

    @contextmanager
    def _watched(self, watcher: Callable[[Samples], None]) -> Iterator[None]:
        self._watchers.append(watcher)
        try:
            yield
        finally:
            self._watchers.remove(watcher)


def _contacts(notation: Notation, code: CodeLike) -> int:
    return number_of(notation.positions(code), 2**notation.game.contacts)


def _marking_steps(notation: Notation, guess: CodeLike, extended: int) -> tuple[Step, Step]:
    up = Inputs(wheels=_contacts(notation, guess), extended=extended)
    return Step(up._replace(mark=1), LONGEST_MARKING, until_idle=True), Step(up, 1)


@cache
def _mark_shown(segments: bytes) -> AnyMark:
    """From the binary digits of the displays' segments."""
    mark = mark_of([int(segments[first : first + 7], 2) for first in range(0, len(segments), 7)])
    if mark is None:
        raise CheckFailed("the marking ended, but the displays do not show digits")
    return mark


def _port(button: str) -> str:
    if button not in ("new-code", "new_code", "mark"):
        raise BadInput(f"the buttons are 'new-code' and 'mark', not {button!r}")
    return button.replace("-", "_")


def _check_cycles(cycles: object, *, least: int) -> None:
    if not isinstance(cycles, Integral) or int(cycles) < least:
        raise BadInput(f"cycles must be a whole number, {least} or more, not {cycles!r}")
