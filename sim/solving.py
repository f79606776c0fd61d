"""A codebreaker playing against the machine."""

from collections.abc import Iterator

from .game.breakers import Breaker, History
from .game.codes import Code
from .machine import Machine


def play(machine: Machine, breaker: Breaker) -> Iterator[History]:
    """Break the machine's present code from its displays. Yields the history after each mark."""
    history: History = ()
    while not history or history[-1][1].black < machine.game.pegs:
        guess = breaker.guess(history)
        history += ((guess, machine.mark(guess)),)
        yield history
    breaker.possible(history)  # Even a win can come with whites that no code explains.


def every_secret(machine: Machine) -> Iterator[Code]:
    """Put each code in the counters in turn, with one cycle of NEW CODE."""
    for _ in range(machine.colours**machine.game.pegs):
        machine.new_code(1)
        yield machine.code
