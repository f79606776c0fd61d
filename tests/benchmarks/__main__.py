"""`make benchmark` prints the page docs/speed.md. It needs Linux, g++, Verilator and Icarus.

ARGS may give the full path of an earlier release's `mastermind`, to be timed beside this one.
"""

import contextlib
import multiprocessing
import os
import platform
import re
import sys
import tempfile
from importlib import metadata
from pathlib import Path

from benchmarks import commands
from benchmarks.timing import RUNS, call


def heading():
    processor = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text("utf-8"))
    versions = [f"Python {platform.python_version()}"]
    versions += [f"{name} {metadata.version(name)}" for name in ("wasmtime", "cocotb", "pywellen")]
    for name, *command in [
        ("Verilator", "verilator", "--version"),
        ("Icarus", "iverilog", "-V"),
        ("g++", "g++", "-dumpfullversion"),
    ]:
        versions.append(name + " " + re.search(r"\d+(\.\d+)+", call(*command))[0])
    print("# Speed\n")
    print("`make benchmark` writes this page.")
    print(f"Peers take turns, and each figure is the median of {RUNS}.")
    print("On a shared virtual machine, a figure can vary by a half between runs.\n")
    print(
        f"- Computer: {processor[1] if processor else platform.machine()}, {os.cpu_count()} cores"
    )
    print(f"- Programs: {', '.join(versions)}", flush=True)


def simulators():
    from benchmarks import rehearsal, simulators

    simulators.build()
    rehearsal.build()
    os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    simulators.one_machine()
    simulators.seven_colour_sweep()
    simulators.recording()
    simulators.from_python()
    rehearsal.side_by_side()


heading()
with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
    # Linux starts a child's peak memory at its parent's, so this process must stay small.
    child = multiprocessing.get_context("fork").Process(target=simulators)
    child.start()
    child.join()
    assert child.exitcode == 0
    commands.prepare()
    commands.whole_commands(earlier=sys.argv[1] if sys.argv[1:] else None)
    commands.verify_at_each_size()
    commands.first_verify()
    commands.a_class_of_thirty()
    commands.hints()
