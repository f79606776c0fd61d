"""Checking what a sweep of the pairs cannot: the handshake, and memory of earlier markings.

A trial is a script, played from power-on under the referee. It is made of episodes, each of which
leaves both buttons up, so a trial that fails can be cut down to the episodes that matter.
"""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import chain
from random import Random

from ...hdl.core import Core
from ..engines.compiled import NetlistEngine
from ..engines.gates.netlist import Netlist
from ..engines.program import Program
from ..engines.samples import Sample
from ..games import rulebook_of
from ..games.codes import Code
from ..machine import Machine
from ..script.parse import Action
from ..script.perform import perform
from .referee import LastEdge
from .verdict import Breach

Episode = list[Action]

_TRIALS = 12
_EPISODES = 150
_LONGEST_TO_PRUNE = 64
_UNTIL_IDLE = Action("wait", name="idle")

# By the last edge: what is wrong if `busy` is, and what is wrong if a count is.
_REASONS = {
    LastEdge.POWER_ON: (
        "busy is high at power-on or after a reset",
        "the counts are not 0 at power-on or after a reset",
    ),
    LastEdge.CLEAR: ("clear does not lower busy", "clear does not zero the counts"),
    LastEdge.START: ("start does not raise busy", "start does not zero the counts"),
    LastEdge.REST: ("busy rises with no start", "the counts move between markings"),
}


def tap(guess: Code) -> Episode:
    """A marking that leaves no idle cycle before the next."""
    press = [Action("press", name="mark"), Action("wait", (1,)), Action("release", name="mark")]
    return [Action("wheels", guess), *press, _UNTIL_IDLE]


class Trials:
    def __init__(self, core: Core, netlist: Netlist, colours: int) -> None:
        self._core, self.colours, self._program = core, colours, Program(netlist)
        self.markings = 0

    def machine(self) -> Machine:
        return Machine(self._core, engine=lambda core: NetlistEngine(self._program))

    def search(self, *, judge_marks: bool) -> Breach | None:
        """Seeded, so that a result can be repeated."""
        for seed in range(_TRIALS):
            episodes = list(self._episodes(Random(seed)))
            self.markings += sum(_ends_marking(action) for action in chain(*episodes))
            if breach := self.attempt(episodes, judge_marks=judge_marks):
                return breach
        return None

    def _episodes(self, random: Random) -> Iterator[Episode]:
        """Repeats, wins and near misses are far more frequent than chance would make them."""

        def any_code() -> Code:
            return tuple(random.choices(range(self.colours), k=self._core.game.counters))

        def some_cycles() -> tuple[int]:
            return (int(2 ** (17 * random.random() ** 3)),)

        secret = guess = any_code()
        each = len(secret) // self._core.game.pegs
        yield [Action("wait", some_cycles())]  # The first code comes with no `clear` after it.
        for _ in range(_EPISODES):
            pegs = [secret[first : first + each] for first in range(0, len(secret), each)]
            shuffled = tuple(chain(*random.sample(pegs, len(pegs))))
            guess = random.choice([guess, secret, shuffled, any_code(), any_code()])
            match random.randrange(12):
                case 0 | 10:
                    secret = random.choice([secret, guess, any_code()])
                    yield [Action("secret", secret)]
                case 1:
                    yield [Action("wheels", guess), Action("wait", some_cycles())]
                case 2:  # A marking that NEW CODE may cut short.
                    yield [
                        *tap(guess)[:-1],
                        Action("wait", some_cycles()),
                        Action("new-code", (1,)),
                    ]
                case 11:
                    yield [*tap(guess)[:-1], Action("wait", some_cycles()), Action("reset")]
                    yield [Action("wait", some_cycles())]
                case 3 | 4 | 5:
                    yield tap(guess)
                case _:
                    yield [Action("mark", guess)]

    def attempt(self, episodes: list[Episode], *, judge_marks: bool = True) -> Breach | None:
        """If this trial fails, a short script that fails too."""

        def fails(some: Sequence[Episode]) -> bool:
            return self._fails(self._actions(some), judge_marks)

        if not fails(episodes):
            return None
        count = bisect_left(range(len(episodes)), True, key=lambda n: fails(episodes[:n]))
        kept, size = episodes[:count], count // 2
        while size and len(kept) <= size * _LONGEST_TO_PRUNE:
            for start in reversed(range(0, len(kept), size)):
                if fails(fewer := kept[:start] + kept[start + size :]):
                    kept = fewer
            size //= 2
        return self._first_breach(self._actions(kept), judge_marks)

    def _actions(self, episodes: Sequence[Episode]) -> list[Action]:
        """The referee sees a cycle at the edge that ends it, hence the last one."""
        return [Action("colours", (self.colours,)), *chain(*episodes), Action("wait", (1,))]

    def _fails(self, actions: list[Action], judge_marks: bool) -> bool:
        machine = self.machine()
        for action in actions:
            if action.verb == "mark" and machine.busy:  # Something has been breached already.
                break
            perform(action, machine)
            if judge_marks and _wrong_mark(action, machine):
                return True
        return bool(machine.probes["breached"])

    def _first_breach(self, actions: list[Action], judge_marks: bool) -> Breach:
        machine, made = self.machine(), 0  # Unlike `machine.cycle`, that goes on after a reset.
        done: list[Action] = []
        for action in actions:
            if found := self._port_breached(machine.probes):
                return self._breach(found[0], [*done, found[1]], made)
            stretches: list[list[Sample]] = []
            with machine.watch(stretches.append):
                perform(action, machine)
            edges = 0
            for stretch in stretches:
                for count, sample in enumerate(stretch[:-1], start=edges):  # As each edge found it.
                    if found := self._port_breached(sample):
                        lead_up = _part_of(action, count, sample)
                        return self._breach(found[0], [*done, *lead_up, found[1]], made + count)
                edges += len(stretch) - 1
            made += edges
            done.append(action)
            if judge_marks and (expectation := _wrong_mark(action, machine)):
                reason = "a mark depends on what came before it"
                return self._breach(reason, [*done, expectation], made)
        raise AssertionError("the trial failed once, but not again")

    def _breach(self, reason: str, actions: list[Action], cycle: int) -> Breach:
        return Breach(reason, "".join(f"{each.text(self._core.game)}\n" for each in actions), cycle)

    def _port_breached(self, sample: Sample) -> tuple[str, Action] | None:
        for port in "busy", *self._core.game.marks:
            if sample[port] != (due := sample[f"due {port}"]) and not sample["rst"]:
                reasons = _REASONS[LastEdge(sample["last edge"])]
                return reasons[port != "busy"], Action("expect", (due,), port)
        return None


def _ends_marking(action: Action) -> bool:
    return action.verb == "mark" or action == _UNTIL_IDLE


def _wrong_mark(action: Action, machine: Machine) -> Action | None:
    """The `expect` that would fail after this action, if any."""
    if not _ends_marking(action):
        return None
    right = rulebook_of(machine.game).mark(machine.code, machine.wheels)
    return None if machine.displays == right else Action("expect", tuple(right))


def _part_of(action: Action, edges: int, sample: Sample) -> list[Action]:
    """Lines that make only the first few edges of an action, and leave its button as sampled."""
    waits = [Action("wait", (edges,))] if edges else []
    if action.verb == "mark":
        release = [] if sample["mark"] else [Action("release", name="mark")]
        return [Action("wheels", action.values), Action("press", name="mark"), *waits, *release]
    if action.verb in ("secret", "new-code"):
        return [Action("press", name="new-code"), *waits]
    return waits
