"""The rules in rig/rules.py, proved for every sequence of inputs of any length."""

import pytest

from mastermind_marker.hdl import Marker
from mastermind_marker.sim.engines.python import AmaranthEngine
from rig.faults import FAULTS
from rig.oracle import Model
from rig.prover import prove, refute
from rig.rules import Rules
from rig.stimulus import under_engine, under_model


@pytest.mark.parametrize(("matcher", "busy_cycles"), [("latched", 16), ("tally", 1)])
def test_the_rules_always_hold(matcher, busy_cycles):
    rules = Rules(Marker(matcher=matcher), busy_cycles)
    prove(rules, rules.claims | rules.lemmas)


@pytest.mark.parametrize("cover", Rules(Marker(), 16).covers)
def test_what_the_rules_speak_of_can_happen(cover):
    rules = Rules(Marker(), 16)
    assert refute(rules, {cover: ~rules.covers[cover]}, within=30).broken == {cover}


@pytest.mark.parametrize(
    ("fault", "rule"), [("a latch dropped", 1), ("a wrong slip", 1), ("a wrong modulus", 5)]
)
def test_a_planted_fault_breaks_a_rule_and_the_counterexample_simulates(fault, rule, monkeypatch):
    rules = Rules(FAULTS[fault](monkeypatch), 16)
    claim = {name: claim for name, claim in rules.claims.items() if name.startswith(f"{rule}.")}
    stimulus = refute(rules, claim, within=22).stimulus[:-1]
    faulty = under_engine(AmaranthEngine(FAULTS[fault](monkeypatch)), stimulus)
    assert faulty[-1] != under_model(Model(), stimulus)[-1]
