"""Proving by induction that some facts always hold, and that the handshake is never breached.

The base: they hold in the first few cycles from power-on. The step: whenever they have held for
that many cycles in a row, they hold in the next. Every control is free in every cycle.
"""

from functools import cache

from ...engines.gates.graph import Word
from ..limits import Stopwatch
from .doubt import Doubt
from .facts import Fact, Guesser, broken
from .samples import Sampler, Samples
from .solver import Solver
from .subject import Cycle, Subject

_CYCLES_AFTER_AN_EXCEPTION = 6


class Induction:
    """`depth` is how many cycles the step may look back on."""

    def __init__(self, subject: Subject, depth: int, stopwatch: Stopwatch) -> None:
        self._base = _Run(subject, depth, stopwatch, from_power_on=True)
        self._step = _Run(subject, depth + 1, stopwatch, from_power_on=False)
        for cycle in self._step.cycles[:-1]:
            self._step.solver.assume(cycle.bit("breach") ^ 1)

    def facts_that_hold(self, guesser: Guesser, samples: Samples, sampler: Sampler) -> list[Fact]:
        """Weaken the guesses until there is no exception. They stand unless `doubt` finds one."""
        while True:
            facts = guesser.facts(samples)
            exception = self._exception_in_step(facts) or self._exception_in_base(facts)
            if exception is None:
                return facts
            # What follows an exception must be allowed for too, and simulating finds it sooner.
            samples += exception + sampler.run(exception.levels[:-1], _CYCLES_AFTER_AN_EXCEPTION)

    def doubt(self, facts: list[Fact]) -> Doubt | None:
        """A breach of the handshake that these facts do not rule out."""
        base, step = self._base, self._step
        for count, cycle in enumerate(base.cycles, start=1):
            if base.solver.can_be(cycle.bit("breach")):
                return Doubt.last_found("breach", base.solver, base.cycles[:count])
        if step.solver.can_be(step.cycles[-1].bit("breach"), *self._held_so_far(facts)):
            return Doubt.last_found("breach", step.solver, step.cycles)
        return None

    def _exception_in_base(self, facts: list[Fact]) -> Samples | None:
        base = self._base
        for cycle in base.cycles:
            if base.solver.one_can_be(base.broken(facts, cycle)):
                return base.sample(cycle)
        return None

    def _exception_in_step(self, facts: list[Fact]) -> Samples | None:
        step, last = self._step, self._step.cycles[-1]
        if step.solver.one_can_be(step.broken(facts, last), *self._held_so_far(facts)):
            return step.sample(last)
        return None

    def _held_so_far(self, facts: list[Fact]) -> Word:
        step = self._step
        return [net ^ 1 for cycle in step.cycles[:-1] for net in step.broken(facts, cycle)]


class _Run:
    """Some cycles in a row, laid out in a solver of their own."""

    def __init__(
        self, subject: Subject, length: int, stopwatch: Stopwatch, *, from_power_on: bool
    ) -> None:
        self.solver = Solver(stopwatch)
        graph = self.solver.graph
        state = subject.power_on(graph) if from_power_on else subject.any_state(graph)
        self.cycles: list[Cycle] = []
        for _ in range(length):
            self.solver.check_limits()
            self.cycles.append(subject.cycle(graph, state, subject.any_inputs(graph)))
            state = self.cycles[-1].next_state()
        self._broken = cache(lambda fact, cycle: broken(fact, graph, cycle))

    def broken(self, facts: list[Fact], cycle: Cycle) -> Word:
        return [self._broken(fact, cycle) for fact in facts]

    def sample(self, cycle: Cycle) -> Samples:
        """That cycle's state, in the case that the solver last found."""
        return Samples(self.solver.levels([*cycle.state, cycle.bit("busy")]), count=1)
