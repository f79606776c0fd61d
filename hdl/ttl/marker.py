"""The circuit's chips, joined by its nets, behind the ports of the core."""

from collections import defaultdict
from collections.abc import Sequence

from amaranth import Cat, Const, Module, ResetSignal, Value

from ..core import Core
from ..game import CLASSIC
from ..matchers.slipped import Comparing
from .circuit import LOGIC
from .parts import Part, bits

_PEGS = range(1, 5)

# The nets behind each output and probe, least significant first.
_OUTPUTS = {
    "black": bits("black", 4),
    "white": bits("white", 4),
    "busy": ["busy"],
    "code": [net for n in _PEGS for net in bits(f"counter{n}", 3)],
    "racing": ["racing"],
    **{f"{side}_{n}": bits(f"{side}{n}", 3) for side in ("counter", "wheel") for n in _PEGS},
    "step": bits("i", 2) + bits("slip", 2),
    "slip": bits("slip", 2),
    "counter_select": bits("i", 2),
    "wheel_select": bits("j", 2),
    "selected_counter": bits("counter_i", 3),
    "selected_wheel": bits("wheel_j", 3),
    "match": ["match"],
    "score": ["score"],
    **{f"{side}_latches": [f"{side}{n}_used" for n in _PEGS] for side in ("counter", "wheel")},
}


class TtlMarker(Core, Comparing):
    """The classic latched marker in 74LS chips. It needs one edge with `rst` high to start.

    Each chip's pins are probes, such as `U13.O_eq`.
    """

    needs_reset = True

    def __init__(self, parts: Sequence[Part] = LOGIC) -> None:
        super().__init__(CLASSIC)
        self._probe_comparisons(self.game, passes=4)
        self._chips = [(part, part.kind.chip()) for part in parts if part.kind.chip]
        for part, chip in self._chips:
            for pin in chip.signal_pins():
                self._watch(f"{part.reference}.{pin}", getattr(chip, pin), "count", group="")
            self.clock_pins += [f"{part.reference}.{pin}" for pin in chip.CLOCKS.split()]

    def elaborate(self, platform: object) -> Module:
        m = Module()

        drivers: dict[str, list[Value]] = defaultdict(list)
        drivers |= {"VCC": [Const(1)], "GND": [Const(0, 1)], "rst": [ResetSignal()]}
        drivers |= {name: [self.probes[name]] for name in ("extended", "new_code", "mark")}
        for n, wheel in zip(_PEGS, self.wheels, strict=True):
            drivers |= {net: [wheel[bit]] for bit, net in enumerate(bits(f"wheel{n}", 3))}
        for part, chip in self._chips:
            m.submodules[part.reference] = chip
            for pin in chip.outputs():
                if pin in part.nets:
                    drivers[part.nets[pin]].append(getattr(chip, pin))

        # Where open collectors share a net, any of them can pull it low.
        nets = {
            name: pins[0] if len(pins) == 1 else Cat(pins).all() for name, pins in drivers.items()
        }

        for part, chip in self._chips:
            for pin in chip.signal_pins():
                if pin not in chip.outputs():
                    m.d.comb += getattr(chip, pin).eq(nets[part.nets[pin]])
        for name, names in _OUTPUTS.items():
            m.d.comb += self.probes[name].eq(Cat(nets[net] for net in names))
        for name in "black", "white":  # A segment is lit when its cathode is low.
            cathodes = Cat(nets[f"{name}_{segment}_n"] for segment in "abcdefg")
            m.d.comb += self.probes[f"{name}_segments"].eq(~cathodes)

        return m
