"""The manual's tables of size and speed, from Yosys' and nextpnr's reports: `make sizes`."""

import tempfile
from pathlib import Path

from mastermind_marker.boards import catalogue
from mastermind_marker.boards.build import Target, build
from mastermind_marker.sim.export.module import ice40_cells
from mastermind_marker.sim.variant import Variant
from mastermind_marker.sim.verification import cost


def built(name, **options):
    with tempfile.TemporaryDirectory() as folder:
        target = Target(name=name, board=catalogue.load(name)[1], **options)
        return build(target, Path(folder), on_stage=lambda stage: None)


def rows():
    for name in catalogue.NAMES:
        for panel in catalogue.load(name)[1].panels:
            _, used, fmax, clock = built(name, panel=panel)
            yield f"`{name}`", panel, used, f"{clock:g}", f"{fmax:.0f}"
    for matcher in "latched", "skipping", "tally":
        variant = Variant(matcher=matcher)
        boards = [built(name, variant=variant) for name in ("icebreaker", "icestick")]
        fmax = (f"{board.fmax_mhz:.0f}" for board in boards)
        super_luts, _ = ice40_cells(Variant(game="super", matcher=matcher).build())
        luts, flip_flops, least, _, most = cost(variant)
        cycles = f"{least} to {most}" if least < most else most
        yield f"`{matcher}`", luts, flip_flops, cycles, *fmax, super_luts


if __name__ == "__main__":
    for row in rows():
        print("|", " | ".join(map(str, row)), "|", flush=True)
