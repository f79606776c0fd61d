from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mastermind_marker.hdl import BadInput
from mastermind_marker.sim import Machine, Mark
from mastermind_marker.sim.table import Table
from rig.oracle import score


def codes(colours):
    return st.tuples(*[st.integers(0, colours - 1)] * 4)


def test_a_mark_takes_eighteen_cycles():
    machine = Machine(colours=6)
    machine.new_code(cycles=1000)
    assert machine.mark("orange yellow red red") == Mark(black=1, white=1)
    assert (machine.cycle, machine.wheels, machine.code) == (1018, (4, 3, 0, 0), (4, 4, 3, 4))


@given(codes(7), codes(6), codes(10))
def test_a_secret_is_reached_from_whatever_a_seven_colour_game_left(left, secret, wheels):
    machine = Machine(colours=7)
    machine.secret(left)
    machine.colours = 6
    machine.secret(secret)
    assert machine.code == secret
    assert machine.mark(wheels) == score(secret, [position % 8 for position in wheels])


def test_a_stray_six_is_not_mistaken_for_a_five():
    machine = Machine(colours=7)
    machine.secret("0006")
    machine.colours = 6
    machine.secret("1005")
    assert machine.code == (1, 0, 0, 5)


def test_the_secret_already_there_takes_a_full_turn():
    machine = Machine()
    machine.secret("0000")
    assert (machine.code, machine.cycle) == ((0, 0, 0, 0), 1296)


def test_mark_never_reports_an_old_mark():
    machine = Machine()
    machine.press("mark")
    machine.tick()
    with pytest.raises(BadInput, match="held"):
        machine.mark()
    machine.release("mark")
    with pytest.raises(BadInput, match="under way"):
        machine.mark()
    machine.press("mark")
    machine.tick(16)
    machine.release("mark")
    with pytest.raises(BadInput, match="not yet seen"):
        machine.mark()
    machine.tick()
    assert machine.mark("0011") == (2, 0)


@pytest.mark.parametrize(
    "misuse",
    [
        lambda: Machine(colours=8),
        lambda: Machine(game="super", colours=6),
        lambda: Machine(game="super", matcher="literal"),
        lambda: Machine(engine="spice"),
        lambda: Machine(palette="pastel"),
        lambda: Machine().tick(-1),
        lambda: Machine().tick(1.5),
        lambda: Machine().new_code(0),
        lambda: Machine().press("power"),
    ],
)
def test_misuse(misuse):
    with pytest.raises(BadInput):
        misuse()


def test_a_deal_holds_for_any_length_up_to_one_full_turn(monkeypatch):
    """The chain shows every code once in a turn, so even holds make even codes."""
    machine, holds = Machine(), Counter()
    monkeypatch.setattr(machine, "new_code", lambda cycles: holds.update([cycles]))
    table = Table(machine, guesses=12, seed=0)
    for _ in range(1296 * 30):
        table.deal()
    assert holds.keys() == set(range(1, 1297))
    chi_squared = sum((count - 30) ** 2 / 30 for count in holds.values())
    assert chi_squared < 1295 + 4 * (2 * 1295) ** 0.5
