"""`make benchmark`. It needs Linux, g++, Verilator, Icarus and GTKWave's vcd2fst.

ARGS may give the full path of an earlier release's `mastermind`, to be timed beside this one.
"""

import contextlib
import multiprocessing
import os
import platform
import sys
import tempfile

from benchmarks import commands
from benchmarks.timing import call


def simulators():
    from benchmarks import simulators

    simulators.build()
    os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    simulators.one_machine()
    simulators.seven_colour_sweep()
    simulators.from_python()


print(platform.platform(), f"with {os.cpu_count()} cores; Python", platform.python_version())
for tool in ("verilator", "--version"), ("iverilog", "-V"), ("g++", "--version"):
    print(call(*tool).splitlines()[0], flush=True)
with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
    # Linux starts a child's peak memory at its parent's, so this process must stay small.
    child = multiprocessing.get_context("fork").Process(target=simulators)
    child.start()
    child.join()
    assert child.exitcode == 0
    commands.prepare()
    commands.whole_commands(earlier=sys.argv[1] if sys.argv[1:] else None)
    commands.first_verify()
    commands.verify_at_each_size()
    commands.a_class_of_thirty()
    commands.hints()
