"""The product's public face, read the way that a user's program would meet it.

face.json is what this gave for the release 61f9716, and stored/ has files of that release. The
folder 319e85a/ has the same for that one. Nothing regenerates any of them.
"""

import hashlib
import inspect
import json
import re
from importlib import import_module
from random import Random


def variant_of(options):
    """`Machine`'s arguments for some of the command's options."""
    return {name: value or True for name, value in re.findall(r"--(\w+) ?(\w*)", options)}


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


def verilog_ports(mastermind, options):
    verilog = mastermind("export", "verilog", *options.split()).out
    module = re.search(r"^module marker\(.*?^endmodule", verilog, re.S | re.M)[0]
    found = re.findall(r"^  (input|output) (?:\[(\d+):0\] )?(\w+);", module, re.M)
    return {name: f"{way} {int(top or 0) + 1}" for way, top, name in found}


def verilog_port_order(mastermind, options):
    """An instance may connect its ports by place."""
    verilog = mastermind("export", "verilog", *options.split()).out
    return re.search(r"^module marker\((.*?)\);", verilog, re.S | re.M)[1].replace(",", "").split()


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
    return re.findall(r"The (?:code was .*\(|word was )(\w+)", said)


def json_keys(mastermind, command):
    """The path to each value in a command's JSON, such as `examples.secret`."""

    def paths(value, above):
        if isinstance(value, list):
            return {path for each in value for path in paths(each, above)}
        if isinstance(value, dict):
            return {path for key, each in value.items() for path in paths(each, [*above, key])}
        return {".".join(above)}

    return sorted(paths(json.loads(mastermind(*command.split(), "--json").out), []))


def behaviour(machine, probes):
    """A digest of some probes at every cycle, while seeded hands fiddle with every control."""
    random, game, digest = Random(0), machine.game, hashlib.sha256()

    def note(samples):
        digest.update(repr([[sample[name] for name in probes] for sample in samples]).encode())

    def near_the_code():
        each = game.counters // game.pegs
        pegs = [machine.code[first : first + each] for first in range(0, game.counters, each)]
        wheels = [position for peg in random.choices(pegs, k=game.pegs) for position in peg]
        wheels[random.randrange(game.counters)] = random.randrange(10)
        return wheels

    with machine.watch(note):
        for _ in range(400):
            if random.random() < 0.5:
                machine.wheels = near_the_code()
            machine.colours = random.choice([game.colours, game.most_colours])
            (machine.press if random.random() < 0.5 else machine.release)("mark")
            (machine.press if random.random() < 0.1 else machine.release)("new-code")
            if random.random() < 0.01:
                machine.reset()
            machine.tick(random.randint(1, 30))
    return digest.hexdigest()[:16]
