"""Unbounded proofs by induction, with the SAT solver in Yosys."""

import re
from typing import NamedTuple

from amaranth import Cat, ClockDomain, Module, Signal
from amaranth.back import rtlil

from mastermind_marker.sim.engines.engine import Inputs
from mastermind_marker.support.programs import yosys


class Counterexample(NamedTuple):
    """The inputs in each cycle from power-on, and the claims that are false in the last."""

    stimulus: list[Inputs]
    broken: set[str]


def prove(harness, claims, *, before=""):
    """Check that every claim always holds, whatever the inputs and for however long."""
    log = _solve(harness, claims, before, "-tempinduct -maxsteps 4")
    assert "Induction step proven: SUCCESS" in log, log[-6000:]


def refute(harness, claims, *, within, before=""):
    """Find the shortest way to break a claim, which must take no more cycles than `within`."""
    log = _solve(harness, claims, before, f"-tempinduct-baseonly -maxsteps {within}")
    _, found, table = log.rpartition("model found for base case: FAIL")
    assert found, f"the claims hold for {within} cycles"
    cycles = {}
    for cycle, name, bits in re.findall(r"^ +(\d+) \\(\w+) .* ([01]+)$", table, re.M):
        cycles.setdefault(int(cycle), {})[name] = int(bits, 2)
    return Counterexample(
        [Inputs(*(values[name] for name in Inputs._fields)) for values in cycles.values()],
        {name for bit, name in enumerate(claims) if not cycles[len(cycles)]["holds"] >> bit & 1},
    )


def _solve(harness, claims, before, mode):
    """`harness.core` takes the inputs. `before` is a Yosys script to run on the hierarchy."""
    assert claims
    m = Module()
    m.domains.sync = domain = ClockDomain()
    m.submodules.harness = harness
    holds, all_hold = Signal(len(claims), name="holds"), Signal(name="all_hold")
    m.d.comb += [holds.eq(Cat(claim.bool() for claim in claims.values())), all_hold.eq(holds.all())]
    inputs = {name: harness.core.probes.get(name, domain.rst) for name in Inputs._fields}
    ports = [(name, signal, None) for name, signal in inputs.items()]

    design = rtlil.convert(m, ports=[domain.clk, holds, all_hold, *ports], emit_src=False)
    script = [
        f"read_rtlil design.il; hierarchy -top top; proc -norom; {before}",
        "flatten; techmap; opt -keepdc",
        f"tee -q -o result sat {mode} -prove all_hold 1 -show-ports",
    ]
    return yosys({"design.il": design}, script)
