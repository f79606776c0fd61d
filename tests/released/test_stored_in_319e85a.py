"""What people stored with the release 319e85a still opens, and its bitstreams still work."""

import gzip
import json
import os
import shutil
import threading
from pathlib import Path

import pytest

from rig.browser import displays, rows, visit
from rig.dumps import Dump
from rig.plugged_in import PluggedIn, compile_bench
from rig.soldered import wiring_table
from rig.tools import need

STORED = Path(__file__).parent / "319e85a"
RUNS = {
    "grand": "run grand.txt --game grand --settable",
    "word": "run word.txt --game word --settable",
    "mine": "mark 1100 0301 --matcher mine.v",
    "eager": "mark 1100 0301 --matcher eager.py",
    "halves": "mark 00011223 01001224 --matcher halves.py --game grand --settable",
}
PAGES = json.loads((STORED / "page.json").read_bytes())
needs_a_pty = pytest.mark.skipif(os.name == "nt", reason="needs a pseudo-terminal")


@pytest.fixture(autouse=True)
def stored_files(tmp_path):
    shutil.copytree(STORED, tmp_path, dirs_exist_ok=True)


@pytest.mark.parametrize("name", RUNS)
def test_a_script_or_a_matcher_gives_the_stored_marks_and_waveform(mastermind, tmp_path, name):
    said = mastermind(*RUNS[name].split(), "--json", "--vcd", "new.vcd").out
    assert said == (STORED / f"{name}.json").read_text(encoding="utf-8")
    then, now = (Dump(tmp_path / f"{stem}.vcd").vcd for stem in (name, "new"))
    assert all(now[signal].tv == then[signal].tv for signal in then.signals)


@pytest.mark.parametrize("name", RUNS)
def test_a_waveform_is_drawn_as_it_was(mastermind, name):
    now = {" ".join(line.split()) for line in mastermind("wave", f"{name}.vcd").out.split("\n")}
    for line in (STORED / f"{name}.wave").read_text(encoding="utf-8").splitlines():
        assert " ".join(line.split()) in now


def test_a_file_of_sizes(mastermind):
    assert mastermind("export", "case", "--board", "icesugar", "--sizes", "sizes.toml").status == 0
    label = Path("case/label.svg").read_text(encoding="utf-8")
    assert ('r="8.1"' in label, 'r="3.175"' in label) == (True, True)


@pytest.mark.parametrize("options", PAGES)
def test_a_game_in_the_pages_storage(mastermind, browser, tmp_path, options):
    then = PAGES[options]
    mastermind("panel", "--no-open", "-o", "page.html", *options.split())
    storing = f"Object.assign(localStorage, {json.dumps(then['storage'])});"
    with visit(browser, tmp_path / "page.html", script=storing) as page:
        assert (rows(page), list(displays(page))) == (then["rows"], then["displays"])


def same_as_simulated(mastermind, port):
    command = "mark", "1000", "0301", "--vcd"
    on_board = mastermind(*command, "board.vcd", "--engine", "board", "--port", port)
    assert (on_board.status, on_board) == (0, mastermind(*command, "simulated.vcd"))
    board, simulated = (Dump(Path(f"{stem}.vcd")).vcd for stem in ("board", "simulated"))
    assert len(board.signals) > 25
    return all(board[signal].tv == simulated[signal].tv for signal in board.signals)


@needs_a_pty
def test_an_exchange_in_serial_protocol_1(mastermind):
    import pty
    import tty

    lines = (STORED / "exchange.txt").read_text(encoding="ascii").splitlines()[1:]
    messages = [bytes.fromhex(line.split()[1]) for line in lines]
    requests, answers, heard = messages[::2], messages[1::2], []
    cable, plug = pty.openpty()
    tty.setraw(plug)

    def play_the_board():
        with os.fdopen(cable, "rb", closefd=False) as line:
            for request, answer in zip(requests, answers, strict=True):
                heard.append(line.read(len(request)))
                os.write(cable, answer)

    threading.Thread(target=play_the_board, daemon=True).start()
    assert same_as_simulated(mastermind, os.ttyname(plug))
    assert heard == requests
    os.close(cable), os.close(plug)


@pytest.mark.slow
@needs_a_pty
def test_a_bitstream_that_it_built(mastermind, tmp_path, patient_host):
    need("verilator"), need("icebox_vlog")
    bitstream = tmp_path / "icestick-serial.bin"
    bitstream.write_bytes(gzip.decompress((STORED / "icestick-serial.bin.gz").read_bytes()))
    wiring = wiring_table(mastermind("boards", "icestick").out, "serial")
    board = PluggedIn(compile_bench(bitstream, "tq144", wiring, tmp_path), 12e6, tmp_path)
    try:
        assert same_as_simulated(mastermind, board.port)
        assert mastermind("verify", "--engine", "board", "--port", board.port).status == 0
    finally:
        board.close()
