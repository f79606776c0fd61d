"""The front panel as one HTML file, which carries the netlist engine's WebAssembly."""

import base64
import json
from importlib.resources import files
from string import Template

from ...hdl.display import DIGITS
from ...variants.variant import Variant
from ..engines.netlist import compile_core
from ..game.colours import PaletteName, painted

_STYLES = ("page.css", "box.css", "lid.css")
_SCRIPTS = ("draw.js", "machine.js", "clock.js", "box.js", "board.js", "lid.js", "main.js")


def page(palette: PaletteName = "bright") -> str:
    core = Variant().build()
    program = compile_core(core)
    design = {
        "probes": [probe._asdict() for probe in core.legend],
        "inputs": {name: (bits.start, bits.stop) for name, bits in program.inputs.items()},
        "outputs": {name: (bits.start, bits.stop) for name, bits in program.outputs.items()},
        "ownBytes": program.own_bytes,
        "digits": DIGITS,
        "colours": [colour._asdict() for colour in painted(core.game, palette)],
        "wasm": base64.b64encode(program.wasm).decode(),
    }

    def read(*names: str) -> str:
        return "\n".join((files(__name__) / name).read_text(encoding="utf-8") for name in names)

    return Template(read("page.html")).substitute(
        style=read(*_STYLES), design=json.dumps(design), script=read(*_SCRIPTS)
    )
