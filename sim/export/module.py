"""A core as the module `marker`, for other people's tools."""

from typing import NamedTuple

from amaranth import Value
from amaranth.back import rtlil

from ...hdl.core import Core
from ...support.programs import SMALL_YOSYS, json_from_yosys, yosys
from ..engines.gates.inspection import inspected

# Yosys relies on Verilog's implicit widening, which Verilator refuses unless told that it is meant.
_VERILOG = "/* verilator lint_off WIDTH */\n{}/* verilator lint_on WIDTH */\n"


def to_rtlil(core: Core) -> str:
    ports = {name: (Value.cast(getattr(core, name)), None) for name in core.signature.members}
    return str(rtlil.convert(inspected(core), name="marker", ports=ports, emit_src=False))


def to_verilog(core: Core) -> str:
    # Amaranth's own conversion makes `always @*` blocks, which a SystemVerilog simulator leaves
    # unknown until one of their inputs changes. Continuous assignments start right everywhere.
    script = ["read_rtlil marker.il", "proc -norom", "write_verilog -noattr"]
    return _VERILOG.format(
        yosys({"marker.il": to_rtlil(core)}, script, program=SMALL_YOSYS).results
    )


class Cells(NamedTuple):
    luts: int
    flip_flops: int


def ice40_cells(core: Core) -> Cells:
    """What the core alone comes to in `synth_ice40`."""
    script = ["read_rtlil marker.il", "synth_ice40 -top marker", "write_json -selected"]
    [netlist], _ = json_from_yosys({"marker.il": to_rtlil(core)}, script)
    kinds = [cell["type"] for cell in netlist["modules"]["marker"]["cells"].values()]
    return Cells(kinds.count("SB_LUT4"), sum(kind.startswith("SB_DFF") for kind in kinds))
