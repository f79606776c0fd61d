"""The product's public face, read the way that a user's program would meet it.

face.json is what this gave for the release. Nothing regenerates that file or those in stored/.
"""

import inspect
import re
from importlib import import_module

VARIANTS = [
    {},
    {"matcher": "literal"},
    {"matcher": "tally"},
    {"design": "ttl"},
    {"game": "super"},
    {"game": "super", "matcher": "tally"},
]


def options(variant):
    return [word for name, value in variant.items() for word in (f"--{name}", value)]


def flags(mastermind, *command):
    """Each flag in the help, with the choices that it lists."""
    _, _, listed = mastermind(*command, "--help").out.partition("Options:")
    found = {}
    for names, choices in re.findall(
        r"^  (-[-\w]+(?:(?:, | / )-[-\w]+)*)(?: <(\S+)>)?", listed, re.M
    ):
        found |= dict.fromkeys(re.findall(r"-[-\w]+", names), re.findall(r"\w+", choices))
    return found


def arguments(function):
    """Each parameter's name and kind, and its default if that is plain data."""
    described = []
    for name, parameter in inspect.signature(function).parameters.items():
        default = parameter.default
        if default is parameter.empty:
            default = "(required)"
        elif not isinstance(default, int | str | None):
            default = "(some object)"
        described.append([name, parameter.kind.name, default])
    return described


def python_names(package):
    """The arguments of everything in `__all__`, and of each class's own public methods."""
    module, found = import_module(f"mastermind_marker.{package}"), {}
    for name in module.__all__:
        thing = getattr(module, name)
        plain = not callable(thing) or (inspect.isclass(thing) and issubclass(thing, Exception))
        found[name] = None if plain else arguments(thing)
        for base in thing.__mro__[::-1] if inspect.isclass(thing) else ():
            if base.__module__.startswith("mastermind_marker"):
                for member, value in vars(base).items():
                    if not member.startswith("_"):
                        method = inspect.isfunction(value)
                        found[f"{name}.{member}"] = arguments(value) if method else None
    return found


def verilog_ports(mastermind, variant):
    verilog = mastermind("export", "verilog", *options(variant)).out
    module = re.search(r"^module marker\(.*?^endmodule", verilog, re.S | re.M)[0]
    found = re.findall(r"^  (input|output) (?:\[(\d+):0\] )?(\w+);", module, re.M)
    return {name: f"{way} {int(top or 0) + 1}" for way, top, name in found}


def pins(mastermind, board):
    """For each panel, each signal's FPGA pin and active level."""
    _, *panels = mastermind("boards", board).out.split("\n--panel ")
    row = re.compile(r"^ ([a-z]\w+) .*? (\w+) +(low|high)\b", re.M)
    return {
        panel.split()[0]: {name: f"{ball} {level}" for name, ball, level in row.findall(panel)}
        for panel in panels
    }


def seeded_codes(mastermind, *arguments):
    said = mastermind("play", *arguments, stdin="give up\nnew\n" * 3).out
    return re.findall(r"The code was .*\((\d+)\)", said)
