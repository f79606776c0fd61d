"""Getting a bitstream into a board, and explaining why not."""

import os
import shutil
import subprocess
import sys
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from ..support.errors import CheckFailed

_FTDI_ACCESS = {
    "linux": "check that you may use its USB device (docs/boards.md has the udev rule)",
    "win32": "give its interface 0 the libusbK driver, with Zadig",
}


@dataclass(frozen=True, kw_only=True)
class Programmer:
    """A program that takes the bitstream's path after `command`.

    install   how to get it
    no_board  what it prints when it cannot reach the board
    cure      what else to try then; by default, what helps with an FTDI chip
    failure   what it prints, in any letter case, on a failure for which it still exits with 0
    """

    command: Sequence[str]
    install: str = "see your board's manual"
    no_board: str | None = None
    cure: str | None = None
    failure: str | None = None

    def find(self) -> str | None:
        """Its path. As in amaranth-boards, a variable such as ICEPROG can give that."""
        name = self.command[0]
        # pip puts tinyprog beside the interpreter, which need not be on PATH.
        path = os.pathsep.join([*os.get_exec_path(), str(Path(sys.executable).parent)])
        return shutil.which(os.environ.get(name.upper()) or name, path=path)

    def command_line(self, bitstream: Path) -> list[str]:
        return [self.find() or self.command[0], *self.command[1:], str(bitstream.absolute())]

    def flash(self, bitstream: Path) -> None:
        done = subprocess.run(
            self.command_line(bitstream),
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
        )
        name, lines = self.command[0], [line.strip() for line in done.stdout.strip().splitlines()]
        if self.no_board and self.no_board in done.stdout:
            cure = self.cure or _FTDI_ACCESS.get(sys.platform, "close other programs that use it")
            raise CheckFailed(
                f"{name} cannot reach the board. Plug it in, with a cable that carries data.\n"
                f"If it is plugged in, {cure}."
            )
        failures = [line for line in lines if self.failure and self.failure in line.lower()]
        if done.returncode or failures:
            said = (failures or lines or [f"exit status {done.returncode}"])[-1]
            raise CheckFailed(f"{name} failed: {said}\nUnplug the board, plug it in and try again.")


def choose(programmers: Sequence[Programmer]) -> Programmer:
    """The first that is installed."""
    for programmer in programmers:
        if programmer.find():
            return programmer
    names = " or ".join(programmer.command[0] for programmer in programmers)
    cures = " ".join(f"For {p.command[0]}: {p.install}." for p in programmers)
    raise CheckFailed(f"this board's programmer is not installed; it takes {names}.\n{cures}")


_ICEPROG = Programmer(
    command=["iceprog"],
    install="apt install fpga-icestorm, or the OSS CAD Suite",
    no_board="Can't find iCE FTDI USB device",
)
_LOADER = Programmer(
    # Without -f it would load the FPGA alone, which forgets at power-off.
    command=["openFPGALoader", "-b", "ice40_generic", "-f", "--verify"],
    install="apt or brew install openfpgaloader",
    no_board="unable to open ftdi device",
    failure="fail",
)
ICEPROG = (_ICEPROG, _LOADER)
"""For a board with an FT2232H."""
ICEPROG_FT232H = (_ICEPROG, replace(_LOADER, command=[*_LOADER.command, "-c", "ft232"]))
