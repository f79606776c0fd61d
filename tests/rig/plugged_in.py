"""A finished bitstream under Verilator, with its serial pins behind a pseudo-terminal."""

import os
import select
import subprocess
import threading
from contextlib import suppress
from pathlib import Path

from rig.soldered import unpacked
from rig.tools import call

HERE = Path(__file__).parent


def compile_bench(bitstream, package, rows, folder):
    chip, ports = unpacked(bitstream, package, folder)
    balls = {row.signal: row.ball for row in rows}
    [clock] = ports - set(balls.values())
    pins = [f".pin_{balls[name]}({name})" for name in ("rx", "tx", "led") if balls[name] in ports]
    bench = "module bench(input clk, rx, output tx, led);"
    bench += f"chip chip(.pin_{clock}(clk), {', '.join(pins)}); endmodule\n"
    (folder / "bench.v").write_text(chip + bench, encoding="utf-8")
    options = "--cc --exe --build -O3 -Wno-fatal --x-initial 0 --top-module bench"
    speed = ["-MAKEFLAGS", "OPT_FAST=-O2"]
    call("verilator", *options.split(), *speed, "bench.v", HERE / "serial_bench.cpp", cwd=folder)
    return folder / "obj_dir/Vbench"


class PluggedIn:
    """`port` is the device. `meddle` is called with each byte and its direction, and returns what
    gets through.
    """

    def __init__(self, bench, hertz, folder):
        import pty
        import tty

        self.hertz, self._log = hertz, folder / "line.log"
        self._cable, self._plug = pty.openpty()
        tty.setraw(self._plug)
        self.port, self.meddle = os.ttyname(self._plug), lambda direction, byte: byte
        self._bench = bench
        self._switch_on()

    def _switch_on(self):
        with self._log.open("wb") as log:
            pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "bufsize": 0}
            command = [self._bench, str(self.hertz / 115_200)]
            self._chip = subprocess.Popen(command, stderr=log, **pipes)
        self._unplugged = self._is_restarting = False
        self._thread = threading.Thread(target=self._carry)
        self._thread.start()

    def _carry(self):
        chip_in, chip_out = self._chip.stdin.fileno(), self._chip.stdout.fileno()
        routes = {self._cable: ("in", chip_in), chip_out: ("out", self._cable)}
        while not self._unplugged:
            for source in select.select(list(routes), [], [], 0.05)[0]:
                direction, sink = routes[source]
                data = os.read(source, 4096)
                os.write(sink, b"".join(self.meddle(direction, bytes([byte])) for byte in data))
        if not self._is_restarting:
            os.close(self._cable)

    def restart_the_fpga(self):
        """The USB bridge is another chip, so the port stays open."""
        self._is_restarting = self._unplugged = True
        self._thread.join()
        with self._chip:
            self._chip.kill()
        self._switch_on()

    def say(self, data):
        """Send the host something that the chip did not."""
        os.write(self._cable, data)

    def wait_until_the_host_can_read(self):
        """A pseudo-terminal passes bytes on a moment after they were written."""
        assert select.select([self._plug], [], [], 60)[0]

    def pull_the_cable(self):
        self._unplugged = True

    def seconds(self, event):
        """The board's time at each "in", "out" or "led" so far."""
        lines = map(str.split, self._log.read_text(encoding="ascii").splitlines())
        return [int(line[1]) / self.hertz for line in lines if line[0] == event and line[1:]]

    def close(self):
        self.pull_the_cable()
        self._thread.join()
        os.close(self._plug)
        with self._chip, suppress(ProcessLookupError):
            self._chip.kill()
