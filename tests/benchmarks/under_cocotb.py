"""What `Machine.mark` does, as a cocotb test. The clock is the simulator's, which is quickest."""

import time
from pathlib import Path

import cocotb
from cocotb.clock import Clock
from cocotb.triggers import ClockCycles, FallingEdge

from benchmarks.timing import SECRET, random_guesses
from rig.oracle import SEGMENTS, pack, score


@cocotb.test()
async def mark_random_guesses(dut):
    dut.rst.value = dut.extended.value = dut.mark.value = dut.wheels.value = 0
    dut.new_code.value = 1
    Clock(dut.clk, 1000, "ns", impl="gpi").start(start_high=False)
    await ClockCycles(dut.clk, sum(peg * 6**place for place, peg in enumerate(SECRET)))
    dut.new_code.value = 0

    guesses, marks, began = random_guesses(2_000), [], time.perf_counter()
    for guess in guesses:
        dut.wheels.value, dut.mark.value = pack(guess, 4), 1
        await FallingEdge(dut.busy)
        dut.mark.value = 0
        await dut.clk.rising_edge
        shown = dut.black_segments.value, dut.white_segments.value
        marks.append(tuple(SEGMENTS.index(int(segments)) for segments in shown))
    seconds = time.perf_counter() - began
    assert marks == [score(SECRET, guess) for guess in guesses]
    Path("rate").write_text(str(len(guesses) / seconds), encoding="ascii")
