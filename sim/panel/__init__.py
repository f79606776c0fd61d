"""The front panel as one HTML file, which carries the netlist engine's WebAssembly."""

import base64
import json
from dataclasses import asdict
from importlib.resources import files
from string import Template

from ...hdl.display import DIGITS
from ...hdl.matchers.slipped import Comparing
from ...hdl.matchers.socket import LONGEST_MARKING
from ..engines.compiled import compile_core
from ..games.codes import written
from ..games.colours import DECADE, SHAPES, PaletteName, painted, peg_table
from ..games.word import common_words, words
from ..play.pegboard import usual_guesses
from ..variant import Variant
from . import chips

_STYLES = "page box lid"
_SCRIPTS = "draw machine clock game hint store box board status lid hands"
_CHIPS_SCRIPTS = "chips/paper chips/states chips/choose chips/walk"


def page(variant: Variant | None = None, palette: PaletteName = "bright", replay: str = "") -> str:
    """An `rtl` variant must be settable. `replay` is the command that runs a saved script."""
    variant = variant or Variant(settable=True)
    core, game = variant.build(), variant.game
    program = compile_core(core)
    is_word, is_chips = game.peg == "letter", variant.design == "ttl"
    design = {
        "name": " ".join(variant.words),
        "game": asdict(game) | {"counters": game.counters, "bits": game.bits},
        "guesses": usual_guesses(game),
        "positions": game.colours if is_word else DECADE,
        "colours": [colour._asdict() for colour in painted(game, palette)],
        "shapes": [shape._asdict() for shape in SHAPES] if game.peg == "piece" else [],
        "pegs": {value: peg._asdict() for value, peg in peg_table(game, palette).items()},
        "words": sorted(written(word, game) for word in words()) if is_word else [],
        "commonWords": [written(word, game) for word in common_words()] if is_word else [],
        "replay": replay or "mastermind run game.txt",
        "compares": not variant.has_own_matcher
        and isinstance(getattr(core, "matcher", core), Comparing),
        "settable": core.settable,
        "needsReset": core.needs_reset,
        "circuit": chips.circuit() if is_chips else None,
        "probes": [probe._asdict() for probe in core.legend if not probe.part],
        "inputs": {name: (bits.start, bits.stop) for name, bits in program.inputs.items()},
        "outputs": {name: (bits.start, bits.stop) for name, bits in program.outputs.items()},
        "ownBytes": program.own_bytes,
        "digits": DIGITS,
        "longestMarking": LONGEST_MARKING,
        "wasm": base64.b64encode(program.wasm).decode(),
    }

    def read(suffix: str, *names: str) -> str:
        paths = (files(__name__) / f"{name}.{suffix}" for name in " ".join(names).split())
        return "\n".join(path.read_text(encoding="utf-8") for path in paths)

    return Template(read("html", "page")).substitute(
        style=read("css", _STYLES, "chips/chips" if is_chips else ""),
        chips=chips.markup() if is_chips else "",
        design=json.dumps(design).replace("<", "\\u003c"),  # No name may end the script.
        script=read("js", _SCRIPTS, _CHIPS_SCRIPTS if is_chips else "", "main"),
    )
