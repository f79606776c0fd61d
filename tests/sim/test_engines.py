import pytest
from amaranth import ClockDomain, ClockSignal, Instance, Module, Signal
from amaranth.lib.memory import Memory

from mastermind_marker.hdl import BadInput
from mastermind_marker.sim import engines
from mastermind_marker.sim.engines import gates
from mastermind_marker.sim.engines.engine import Inputs
from mastermind_marker.sim.engines.lanes import Lanes, Program
from rig.icarus import under_icarus
from rig.stimulus import under_engine, wiggle
from rig.variants import every_variant


@every_variant
def test_amaranth_and_the_netlist_agree_on_every_probe(variant):
    ours, theirs = (engines.start(name, variant) for name in ("netlist", "amaranth"))
    for number, inputs in enumerate(wiggle(2, 1500, variant.size.pegs)):
        run = (inputs, number % 3, number % 2 == 0)
        assert ours.run(*run) == theirs.run(*run), number


@every_variant
def test_both_agree_with_the_verilog_under_icarus(variant, tmp_path):
    stimulus = [Inputs(rst=1), *wiggle(3, 3000, variant.size.pegs)]
    expected = under_icarus(variant, stimulus, tmp_path)
    assert sum(inputs.rst for inputs in stimulus) > 5
    for name in "amaranth", "netlist":
        assert under_engine(engines.start(name, variant), stimulus) == expected


@every_variant
def test_the_engines_write_the_same_vcd(mastermind, tmp_path, variant):
    pegs, options = variant.size.pegs, variant.options
    script = f"wait 7\nnew-code 2100\nmark {'29031'[:pegs]}\nwait 3\nmark {'0' * pegs}"
    results = [
        mastermind("run", "-", *options, "--engine", name, "--vcd", f"{name}.vcd", stdin=script)
        for name in ("amaranth", "netlist")
    ]
    assert results[0].out == results[1].out != ""
    assert (tmp_path / "amaranth.vcd").read_bytes() == (tmp_path / "netlist.vcd").read_bytes()


def test_a_long_script_names_the_faster_engine(mastermind):
    script = "expect 0 0\nwait 30000000"
    assert "--engine netlist" in mastermind("run", "-", stdin=script).err
    assert "--engine netlist" not in mastermind("run", "-", "--engine", "netlist", stdin=script).err
    done = mastermind("run", "-", "--engine", "netlist", "--json", stdin="wait 12961000\nmark")
    assert '"secret": "4434"' in done.out


def accumulator():
    """Nothing to do with Master Mind: a total that starts at 5, and a table of squares."""
    m, addend, total = Module(), Signal(7), Signal(10, init=5)
    m.submodules.squares = squares = Memory(shape=6, depth=8, init=[n * n for n in range(8)])
    port = squares.read_port(domain="comb")
    m.d.sync += total.eq(total + addend)
    m.d.comb += port.addr.eq(addend)
    return Program(m, {"addend": addend}, {"total": total, "square": port.data})


def test_each_lane_is_a_separate_machine():
    program = accumulator()
    step = program.step(3, 1, addend=range(128))
    for number, sample in enumerate(Lanes(program).play([step], rounds=2), start=1):
        for lane in range(128):
            word = sum((int(v[lane // 8]) >> lane % 8 & 1) << bit for bit, v in enumerate(sample))
            assert (word % 1024, word // 1024) == (5 + 3 * number * lane, (lane % 8) ** 2)


@pytest.mark.parametrize("oddity", ["latch", "falling edge", "second clock", "clock as data"])
def test_it_refuses_a_cell_that_it_does_not_know(oddity):
    m, d, q = Module(), Signal(2), Signal()
    if oddity == "latch":
        m.submodules += Instance("$_DLATCH_P_", i_E=d[0], i_D=d[1], o_Q=q)
    elif oddity == "clock as data":
        m.d.comb += q.eq(d[0] & ClockSignal())
    else:
        falling = oddity == "falling edge"
        m.domains.odd = odd = ClockDomain(clk_edge="neg" if falling else "pos")
        m.d.comb += odd.clk.eq(ClockSignal() if falling else d[0])
        m.d.odd += q.eq(d[1])
    with pytest.raises(BadInput, match="cannot run this design's"):
        Program(m, {"d": d}, {"q": q})


def test_the_cache_only_ever_saves_time(tmp_path, monkeypatch):
    runs, yosys = [], gates.programs.yosys
    monkeypatch.setattr(gates.programs, "yosys", lambda *job: runs.append(job) or yosys(*job))
    monkeypatch.setattr(gates, "user_cache_path", lambda *_, **__: tmp_path / "cache")
    wasm = accumulator().wasm
    assert (accumulator().wasm, len(runs)) == (wasm, 1)

    [entry] = (tmp_path / "cache").iterdir()
    good = entry.read_bytes()
    for damaged in good.replace(b"$_XOR_", b"$_AND_"), good[:100], b"":
        runs.clear()
        entry.write_bytes(damaged)
        assert (accumulator().wasm, len(runs), entry.read_bytes()) == (wasm, 1, good)

    monkeypatch.setattr(gates.programs, "identity", lambda program: "a later Yosys")
    assert (accumulator().wasm, len(runs)) == (wasm, 2)

    monkeypatch.setattr(gates, "user_cache_path", lambda *_, **__: entry / "under a file")
    assert accumulator().wasm == wasm
