"""The front panel as one HTML file, which carries the netlist engine's WebAssembly."""

import base64
import json
from dataclasses import asdict
from importlib.resources import files
from string import Template

from ...hdl.display import DIGITS
from ...hdl.game import Game
from ...hdl.matchers.socket import LONGEST_MARKING
from ..engines.compiled import compile_core
from ..games import notation_for, rulebook_of
from ..games.colours import PaletteName
from ..variant import Variant
from . import chips

_STYLES = "page box lid"
_SCRIPTS = "draw machine clock game hint store box board status words lid gestures"
_CHIPS_SCRIPTS = "chips/paper chips/states chips/choose chips/walk"
# With these, the lid can draw a matcher as one comparator that works through the pairs.
_PROBES_OF_A_COMPARATOR = {
    *("step", "slip", "match"),
    *("counter_select", "counter_latches", "wheel_select", "wheel_latches"),
}


def page(variant: Variant | None = None, palette: PaletteName = "bright", replay: str = "") -> str:
    """An `rtl` variant must be settable. `replay` is the command that runs a saved script."""
    variant = variant or Variant(settable=True)
    core, is_chips = variant.build(), variant.design == "ttl"
    program = compile_core(core)
    design = {
        "name": " ".join(variant.words),
        **_facts_of(variant.game, palette),
        "replay": replay or "mastermind run game.txt",
        "compares": core.probes.keys() >= _PROBES_OF_A_COMPARATOR,
        "sentences": [
            {"pieces": each.pieces, "when": each.when, "scores": each.scores}
            for each in core.sentences
        ],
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


def _facts_of(game: Game, palette: PaletteName) -> dict[str, object]:
    """All that the scripts know of the game."""
    rulebook, notation = rulebook_of(game), notation_for(game, palette)
    dictionary = rulebook.dictionary
    return {
        "game": asdict(game) | {"counters": game.counters, "bits": game.bits},
        "guesses": rulebook.usual_guesses,
        "secretIsCalled": rulebook.secret_is_called,
        "description": rulebook.description,
        "meanings": rulebook.meanings,
        "example": notation.example(),
        "isNumbered": notation.is_numbered,
        "positions": len(notation.whole_wheel),
        "faces": [[face._asdict() for face in faces] for faces in notation.faces],
        "pegs": {value: look._asdict() for value, look in notation.looks.items()},
        "dictionary": dictionary
        and {
            "playable": sorted(map(notation.text, dictionary.playable)),
            "common": list(map(notation.text, dictionary.common)),
        },
    }
