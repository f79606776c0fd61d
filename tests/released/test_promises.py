"""What was released keeps working. The product may add to these, but never change them."""

import json
import shutil
from pathlib import Path

import pytest

from mastermind_marker.hdl import BadInput, Marker, Matcher
from mastermind_marker.sim import Machine, verify
from released import face
from rig.dumps import Dump

STORED = Path(__file__).parent / "stored"
RELEASED = json.loads(Path(face.__file__).with_suffix(".json").read_bytes())
variants = pytest.mark.parametrize("variant", face.VARIANTS, ids=str)


def released(section, variant):
    return RELEASED[section][" ".join(face.options(variant))]


@pytest.mark.parametrize("command", RELEASED["flags"])
def test_commands_and_flags(mastermind, command):
    flags, said = face.flags(mastermind, *command.split()), mastermind(*command.split(), "-h").out
    assert flags.keys() >= RELEASED["flags"][command].keys()
    for choices in RELEASED["flags"][command].values():
        assert all(choice in said for choice in choices)


@pytest.mark.parametrize("package", RELEASED["python"])
def test_python_names_and_arguments(package):
    now = face.python_names(package)
    for name, then in RELEASED["python"][package].items():
        assert name in now
        if then is None:
            continue
        # Both engines give the same results, so which is the default is no part of the promise.
        then, later = ([each for each in side if each[0] != "engine"] for side in (then, now[name]))
        by_place = [each for each in then if each[1] != "KEYWORD_ONLY"]
        assert later[: len(by_place)] == by_place, name
        assert all(each in later for each in then), name
        assert all(each in then or each[2] != "(required)" for each in later), name


@pytest.mark.parametrize("engine", ["amaranth", "netlist"])
def test_the_attributes_of_a_machine(engine):
    machine, seen, edges = Machine(engine=engine), [], []
    machine.on_progress = edges.append
    with machine.watch(seen.append):
        machine.new_code(2)
    assert [[sample["code"] for sample in samples] for samples in seen] == [[0, 1, 2]]
    assert edges == [2]
    assert (machine.variant.size.pegs, machine.variant.size.colours) == (4, 6)
    assert machine.notation.positions("GRBG") == (1, 0, 2, 1)
    black, white = machine.mark("2100")
    assert (black, white) == (3, 0)
    with pytest.raises(ValueError):
        machine.tick(-1)


def test_the_attributes_of_a_marker_and_a_verdict():
    marker = Marker(pegs=3, colours=4)
    assert isinstance(marker.matcher, Matcher) and marker.matcher.size == marker.size
    assert (marker.size.pegs, marker.size.colours, marker.size.bits) == (3, 4, 3)
    assert marker.probes["step"] is marker.matcher.probes["step"]
    assert marker.probes["racing"] is marker.racing
    assert (len(marker.counter_probes), len(marker.wheel_probes), marker.clock_pins) == (3, 3, [])
    verdict = verify(marker)
    assert (verdict.pairs, verdict.wrong, verdict.examples) == (4**6, 0, [])
    assert verdict.marks[3, 0] == 4**3 and verdict.seconds > 0
    with pytest.raises(BadInput):
        Marker(pegs=16)


@variants
def test_verilog_ports(mastermind, variant):
    assert face.verilog_ports(mastermind, variant) == released("verilog", variant)


@variants
def test_probe_names_and_widths(tmp_path, variant):
    machine = Machine(**variant)
    with machine.record(tmp_path / "a.vcd"):
        machine.tick()
    dump = Dump(tmp_path / "a.vcd").vcd
    now = {f"{name}:{dump[f'marker.{name}'].size}" for name in machine.probes}
    assert now >= set(released("probes", variant).split())


@pytest.mark.parametrize("board", RELEASED["pins"])
def test_pin_assignments(mastermind, board):
    now = face.pins(mastermind, board)
    for panel, pins in RELEASED["pins"][board].items():
        assert now[panel].items() >= pins.items()


@pytest.mark.parametrize("arguments", RELEASED["seeds"])
def test_seeded_codes(mastermind, arguments):
    assert face.seeded_codes(mastermind, *arguments.split()) == RELEASED["seeds"][arguments]


MARK = "secret guess black white cycle"
BUILT = "board bitstream logic_cells fmax_mhz clock_mhz"


@pytest.mark.parametrize(
    ("command", "keys", "listed"),
    [
        ("mark 1021 0301", MARK, {}),
        ("run -", MARK, {}),
        ("solve 2521", "guesses", {"guesses": "guess black white"}),
        ("solve --all --engine netlist", "games total worst lengths", {}),
        (
            "verify --matcher literal",
            "pairs wrong seconds marks examples",
            {"examples": "secret guess shown right"},
        ),
        ("build --board icestick", BUILT, {}),
        ("flash --board breakout.py --dry-run", f"{BUILT} command", {}),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_json_keys(mastermind, tmp_path, command, keys, listed):
    shutil.copy(STORED / "breakout.py", tmp_path)
    report = json.loads(mastermind(*command.split(), "--json", stdin="mark").out)
    assert list(report) == keys.split()
    for key, inner in listed.items():
        assert list(report[key][0]) == inner.split()


@pytest.mark.parametrize(
    ("command", "script", "status"),
    [
        ("run -", "mark\nexpect 4 0", 0),
        ("run -", "mark\nexpect 0 0", 1),
        ("verify --matcher literal", "", 1),
        ("run -", "nonsense", 2),
        ("mark 1021", "", 2),
        ("wave absent.vcd", "", 2),
    ],
)
def test_exit_statuses(mastermind, command, script, status):
    """tests/cli/test_process.py has those for signals and a closed pipe."""
    assert mastermind(*command.split(), stdin=script).status == status


@pytest.mark.parametrize("engine", ["amaranth", "netlist"])
@pytest.mark.parametrize(
    ("name", "command"),
    [
        ("game", "run game.txt"),
        ("super", "run super.txt --game super"),
        ("tally", "mark 1100 0301 --matcher tally --vcd-bits"),
        ("ttl", "mark 1000 0001 --design ttl"),
    ],
)
def test_a_stored_run_gives_the_stored_waveform(mastermind, tmp_path, name, command, engine):
    shutil.copytree(STORED, tmp_path, dirs_exist_ok=True)
    assert mastermind(*command.split(), "--engine", engine, "--vcd", "new.vcd").status == 0
    then, now = (Dump(tmp_path / f"{stem}.vcd").vcd for stem in (name, "new"))
    assert all(now[signal].tv == then[signal].tv for signal in then.signals)
    assert now.endtime == then.endtime


def test_a_stored_script_gives_the_stored_marks(mastermind):
    marks = (STORED / "game.json").read_text(encoding="utf-8")
    assert mastermind("run", STORED / "game.txt", "--json").out == marks


@pytest.mark.parametrize("name", ["game", "super", "tally", "ttl"])
def test_a_stored_waveform_is_drawn_as_it_was(mastermind, name):
    """More rows may be added."""
    now = {
        " ".join(line.split())
        for line in mastermind("wave", STORED / f"{name}.vcd").out.split("\n")
    }
    for line in (STORED / f"{name}.wave").read_text(encoding="utf-8").splitlines():
        assert " ".join(line.split()) in now
