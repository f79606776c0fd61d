"""A matcher written in Verilog.

Synthesis and export get the source as it is. For simulation, Yosys reduces it to gates, and those
are rebuilt in Amaranth, so that every engine can run them.
"""

import json
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any, get_args

from amaranth import Cat, ClockSignal, Const, Instance, Module, Mux, ResetSignal, Signal, Value
from amaranth.lib.wiring import In

from ...hdl.core import Core
from ...hdl.game import Game
from ...hdl.matchers import Matcher
from ...hdl.probes import Kind
from ...support.errors import BadInput, quoted, suggestion
from ...support.programs import ProgramFailed, yosys
from ...support.text import read_text

_COPY = "matcher.sv"
_SCRIPT = [
    f"read_verilog -sv {_COPY}",
    "hierarchy -check -top matcher",
    # Keep every reg and wire for the waveforms, except the integers that count loops.
    "setattr -set keep 1 matcher/s:1:31 w:$* %d",
    "proc -norom",
    "flatten -noscopeinfo",
    "delete t:$print t:$check",
    "memory -nordff",
    "techmap",
    "check -assert",
    "opt -nodffe -nosdff -keepdc",
    "async2sync t:$_DFF*",
    "dffunmap",
    "write_json result",
]
_GATES: dict[str, Callable[..., Value]] = {
    "$_NOT_": lambda A: ~A,
    "$_AND_": lambda A, B: A & B,
    "$_OR_": lambda A, B: A | B,
    "$_XOR_": lambda A, B: A ^ B,
    "$_MUX_": lambda A, B, S: Mux(S, B, A),
}
# What Yosys says of a mistake, and what we say.
_MISTAKES = {
    r"unexpected end of file": "it ends too soon; is an end or an endmodule missing?",
    rf"{_COPY}:(?P<line>\d+): ERROR: ?(?P<said>.*)": "{said}",
    r"ERROR: Module `matcher' not found": "it has no module named matcher",
    r"ERROR: Module `\\(?P<name>\w+)' referenced": "the module {name} is not in this file",
    r"multiple conflicting drivers for matcher\.\\?(?P<name>\w+)": "{name} is driven in two places",
    r"Wire matcher\.\\?(?P<name>\w+).*has no driver": "{name} is used, but nothing drives it",
    r"(?s)found logic loop.*?wire \\(?P<name>\w+)": "there is a combinational loop through {name}",
    rf"(?s)found logic loop.*?{_COPY}:(?P<line>\d+)": "a value depends on itself, as in a latch",
    r"ERROR: ?(?P<said>.*)": "{said}",
}

Json = dict[str, Any]


def verilog_matcher(path: Path) -> type[Matcher]:
    with path.open("rb") as file:
        source = read_text(file, str(path), most_megabytes=1)
    if clash := re.search(r"^\s*module\s+(marker|top)\b", source, re.M):
        line = source.count("\n", 0, clash.end()) + 1
        raise _mistake(path, line, f"the name {clash[1]} is taken by a module of ours")
    try:
        module = json.loads(yosys({_COPY: source}, _SCRIPT))["modules"]["matcher"]
    except ProgramFailed as failure:
        raise _explained(failure, path, source) from None

    class FromFile(VerilogMatcher):
        def __init__(self, game: Game) -> None:
            super().__init__(path, source, module, game)

    return FromFile


def _explained(failure: ProgramFailed, path: Path, source: str) -> Exception:
    for pattern, message in _MISTAKES.items():
        if found := re.search(pattern, failure.output):
            said = found.groupdict()
            line = int(said.get("line", 0))
            if "name" in said and (
                use := re.search(rf"(?m)^(?:(?!//).)*\b{said['name']}\b", source)
            ):
                line = source.count("\n", 0, use.end()) + 1
            reason = re.sub(r"`\\?", "'", message.format(**said)).replace(_COPY, path.name)
            return _mistake(path, line, reason)
    return failure


def _mistake(path: Path, line: int, reason: str) -> BadInput:
    return BadInput(f"{path}, line {line}: {reason}" if line else f"{path}: {reason}")


class VerilogMatcher(Matcher):
    """`module` is Yosys' JSON for the source."""

    def __init__(self, path: Path, source: str, module: Json, game: Game) -> None:
        super().__init__(game=game)
        self._path, self._source, self._module = path, source, module
        self._check_ports()
        self._check_cells()

        self._watched: list[tuple[Signal, list[int | str]]] = []
        taken = {"clk", "rst", "code_taken", "code_refused", *Core(game).probes}
        for name, wire in sorted(self._wires(), key=lambda item: _place(item[1])):
            if "keep" in wire["attributes"] and name not in module["ports"]:
                kind = wire["attributes"].get("kind", "signed" if wire.get("signed") else "count")
                if kind not in get_args(Kind):
                    kinds = ", ".join(get_args(Kind))
                    raise self._mistake(wire, f"the kind of {name} must be one of {kinds}")
                name = re.sub(r"\W+", "_", name.removesuffix("]"))
                while name in taken or name in self.probes:
                    name = f"matcher_{name}"
                self._watched.append((self.probe(name, len(wire["bits"]), kind), wire["bits"]))

    def _wires(self) -> list[tuple[str, Json]]:
        """Those that the source names."""
        return [(name, wire) for name, wire in self._module["netnames"].items() if "$" not in name]

    def _mistake(self, item: Json, reason: str) -> BadInput:
        return _mistake(self._path, _place(item)[0], reason)

    def _check_ports(self) -> None:
        wanted = {"clk": ("input", 1), "rst": ("input", 1)}
        for name, member in self.signature.members.items():
            direction = "input" if member.flow == In else "output"
            wanted[name] = direction, len(Value.cast(getattr(self, name)))
        ports = self._module["ports"]
        for name, port in ports.items():
            wire = self._module["netnames"][name]
            if name not in wanted:
                cure = suggestion(name, wanted) or f"the ports are {', '.join(wanted)}"
                raise self._mistake(wire, f"a matcher has no port {quoted(name)}; {cure}")
            if (port["direction"], len(port["bits"])) != wanted[name]:
                raise self._mistake(
                    wire, f"for {self.game}, write {_declared(name, *wanted[name])}"
                )
        for name in wanted:
            if name not in ports and name != "rst":
                raise self._mistake({}, f"a port is missing: {_declared(name, *wanted[name])}")

    def _check_cells(self) -> None:
        clock = self._module["ports"]["clk"]["bits"]
        for cell in self._module["cells"].values():
            kind, pins = cell["type"], cell["connections"]
            bits = pins.get("Q", [None])
            name = next((name for name, wire in self._wires() if bits[0] in wire["bits"]), "a reg")
            if kind.startswith("$_DLATCH"):
                raise self._mistake(cell, f"a latch is inferred for {name}; set it on every path")
            if kind.startswith("$_DFF") and (kind, pins["C"]) != ("$_DFF_P_", clock):
                raise self._mistake(cell, f"{name} must be clocked by posedge clk alone")
            if kind not in (*_GATES, "$_DFF_P_"):
                raise self._mistake(cell, f"{kind.strip('$_')} cannot be simulated")
            if any(bits == clock for pin, bits in pins.items() if pin != "C"):
                raise self._mistake(cell, "clk is used as data; it can only clock registers")

    def elaborate(self, platform: Any) -> Module:
        m = Module()
        ports: dict[str, Value] = {"clk": ClockSignal(), "rst": ResetSignal()}
        ports |= {name: Value.cast(getattr(self, name)) for name in self.signature.members}
        if "rst" not in self._module["ports"]:  # Then a reset must clear it.
            ports |= {
                "clear": ports["clear"] | ResetSignal(),
                "start": ports["start"] & ~ResetSignal(),
            }

        if platform is None:
            self._rebuild(m, ports)
        else:
            platform.add_file(_COPY, self._source)
            pins = self._module["ports"].items()
            connections = ((port["direction"][0], name, ports[name]) for name, port in pins)
            m.submodules.verilog = Instance("matcher", *connections)
        return m

    def _rebuild(self, m: Module, ports: dict[str, Value]) -> None:
        """Yosys numbers each net, and calls a constant "0", "1", "x" or "z"."""
        module, nets = self._module, {}
        starts_high = {
            bit
            for wire in module["netnames"].values()
            for bit, level in zip(
                wire["bits"], wire["attributes"].get("init", "")[::-1], strict=False
            )
            if level == "1"
        }
        for cell in module["cells"].values():
            [bit] = cell["connections"].get("Q") or cell["connections"]["Y"]
            nets[bit] = Signal(name=f"net_{bit}", init=bit in starts_high, reset_less=True)
        for name, port in module["ports"].items():
            if port["direction"] == "input":
                nets.update(zip(port["bits"], ports[name], strict=True))

        def value(bits: list[int | str]) -> Value:
            return Cat(nets.get(bit, Const(bit == "1" or bit in starts_high, 1)) for bit in bits)

        for cell in module["cells"].values():
            pins = {pin: value(bits) for pin, bits in cell["connections"].items()}
            if cell["type"] in _GATES:
                output = pins.pop("Y")
                m.d.comb += output.eq(_GATES[cell["type"]](**pins))
            else:
                m.d.sync += pins["Q"].eq(pins["D"])
        for name, port in module["ports"].items():
            if port["direction"] == "output":
                m.d.comb += ports[name].eq(value(port["bits"]))
        m.d.comb += [probe.eq(value(bits)) for probe, bits in self._watched]


def _place(item: Json) -> tuple[int, int]:
    """The line and the column of a wire or a cell, or zeros."""
    found = re.search(rf"{_COPY}:(\d+)\.(\d+)", item.get("attributes", {}).get("src", ""))
    return (int(found[1]), int(found[2])) if found else (0, 0)


def _declared(name: str, direction: str, width: int) -> str:
    return f"'{direction} [{width - 1}:0] {name}'" if width > 1 else f"'{direction} {name}'"
