"""A codebreaker playing against the machine."""

from collections.abc import Iterator

from ...support.errors import BadInput
from ..games.codes import Code
from ..games.word import common_words
from ..machine import Machine
from .breakers import Breaker, History


def play(machine: Machine, breaker: Breaker) -> Iterator[History]:
    """Break the machine's present code from its displays. Yields the history after each mark."""
    history: History = ()
    while not history or history[-1][1].black < machine.game.pegs:
        guess = breaker.guess(history)
        history += ((guess, machine.mark(guess)),)
        yield history
    breaker.possible(history)  # Even a win can come with whites that no code explains.


def secrets_in(machine: Machine) -> int:
    """How many games `every_secret` sets up."""
    if machine.game.peg == "piece":
        raise BadInput("the grand game has too many secrets to play them all; give one")
    return (
        len(common_words()) if machine.game.peg == "letter" else machine.colours**machine.game.pegs
    )


def every_secret(machine: Machine) -> Iterator[Code]:
    """Put each code that can be dealt in the counters in turn, by holding NEW CODE."""
    if machine.game.peg == "letter":
        for word in sorted(common_words(), key=lambda word: word[::-1]):  # As the counters count.
            machine.secret(word)
            yield machine.code
        return
    for _ in range(secrets_in(machine)):
        machine.new_code(1)
        yield machine.code
