"""Living on somebody else's machine: forks, rationed memory, and signals at the worst moment."""

import os
import signal
import subprocess
import sys

import pytest

from rig.oracle import score
from rig.tools import MASTERMIND

linux = pytest.mark.skipif(sys.platform != "linux", reason="needs fork, and a limit that is kept")

FORKING = """
import multiprocessing
from mastermind_marker.sim import Machine

inherited = Machine()
inherited.secret("1021")

def marks(guess):
    fresh = Machine(matcher="tally")  # So that the child has to compile something.
    fresh.secret("1021")
    return tuple(inherited.mark(guess)), tuple(fresh.mark(guess))

with multiprocessing.get_context("fork").Pool(2) as pool:
    print(pool.map(marks, ["0301", "1120"]))
"""

STOPPED_IN_A_FINALISER = """
import signal, sys, wasmtime
from mastermind_marker.cli import main

number, usual = signal.Signals[sys.argv[1]], wasmtime.FuncType.__del__
signal.signal(signal.SIGINT, signal.default_int_handler)

def once(self):
    wasmtime.FuncType.__del__ = usual
    signal.raise_signal(number)

wasmtime.FuncType.__del__ = once
sys.exit(main(["run", "-"]))
"""


def finished(*command, **options):
    return subprocess.run(command, capture_output=True, encoding="utf-8", timeout=600, **options)


@linux
def test_the_children_of_a_fork_can_use_old_machines_and_make_new_ones():
    expected = [(score("1021", guess),) * 2 for guess in ("0301", "1120")]
    assert finished(sys.executable, "-c", FORKING).stdout == f"{expected}\n"


@linux
@pytest.mark.parametrize(
    ("command", "said"),
    [
        ("mark 1021 0301", "1 black, 1 white"),
        ("verify", "right"),
        pytest.param("export verilog", "endmodule", marks=pytest.mark.slow),
    ],
)
def test_it_works_in_4_gb_of_address_space(tmp_path, command, said):
    import resource

    def limit():
        resource.setrlimit(resource.RLIMIT_AS, (4_000_000 * 1024,) * 2)

    result = finished(*MASTERMIND, *command.split(), cwd=tmp_path, preexec_fn=limit)
    assert (result.returncode, said in result.stdout) == (0, True), result.stderr


@pytest.mark.skipif(os.name == "nt", reason="needs POSIX signals")
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM"])
def test_a_signal_that_lands_in_a_finaliser_still_stops_the_run(name):
    result = finished(sys.executable, "-c", STOPPED_IN_A_FINALISER, name, input="wait 9\nmark")
    assert (result.returncode, result.stdout) == (128 + signal.Signals[name], "")
    assert "Traceback" not in result.stderr
