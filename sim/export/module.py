"""A core as the module `marker`, for other people's tools."""

import json
from typing import NamedTuple

from amaranth.back import rtlil

from ...hdl.core import Core
from ...support.programs import SMALL_YOSYS, yosys

# Yosys relies on Verilog's implicit widening, which Verilator refuses unless told that it is meant.
_VERILOG = "/* verilator lint_off WIDTH */\n{}/* verilator lint_on WIDTH */\n"


class _Sources(dict[str, str]):
    """Stands in for a platform, to collect the Verilog that a design instantiates."""

    def add_file(self, name: str, text: str) -> None:
        self[name] = text


def to_rtlil(core: Core) -> str:
    """Self-contained: a matcher that was written in Verilog appears as gates."""
    return str(rtlil.convert(core, name="marker", emit_src=False))


def _with_sources(core: Core) -> tuple[str, _Sources]:
    sources = _Sources()
    return str(rtlil.convert(core, name="marker", platform=sources, emit_src=False)), sources


def to_verilog(core: Core) -> str:
    """A matcher that was written in Verilog follows at the end, as it was written."""
    design, sources = _with_sources(core)
    # Amaranth's own conversion makes `always @*` blocks, which a SystemVerilog simulator leaves
    # unknown until one of their inputs changes. Continuous assignments start right everywhere.
    script = ["read_rtlil marker.il", "proc -norom", "write_verilog -noattr result"]
    verilog = yosys({"marker.il": design}, script, program=SMALL_YOSYS)
    return _VERILOG.format("\n".join([verilog, *(f"{text}\n" for text in sources.values())]))


class Cells(NamedTuple):
    luts: int
    flip_flops: int


def ice40_cells(core: Core) -> Cells:
    """What the core alone comes to in `synth_ice40`."""
    design, sources = _with_sources(core)
    script = [
        *(f"read_verilog -sv {name}" for name in sources),
        "read_rtlil marker.il",
        "synth_ice40 -top marker",
        "tee -q -o result stat -json",
    ]
    report = json.loads(yosys({"marker.il": design, **sources}, script))
    counts = report["design"]["num_cells_by_type"]
    flip_flops = sum(count for kind, count in counts.items() if kind.startswith("SB_DFF"))
    return Cells(counts.get("SB_LUT4", 0), flip_flops)
