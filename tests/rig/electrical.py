"""The 74LS circuit's electrical rules and budgets, worked out from its parts and nets."""

from collections import defaultdict
from functools import cache

LOAD_MA = 0.4  # What one LS input gives out when held low.
VOLTS, LED_VOLTS = 5.25, 1.8  # The highest supply, and the lowest drop, make the most current.
OSCILLATOR = {"sink_ma": 16, "supply_ma": 30}

# Where the supply and polarised pins of the other parts belong, by their references' letters.
RAILS = {
    "X": {"VCC": "VCC", "GND": "GND"},
    "DS": {"CA1": "VCC", "CA2": "VCC"},
    "SW": {"C": "GND"},
    "D": {"K": "VCC"},
    "C": {"-": "GND"},
    "J": {"-": "GND"},
}


def _pins(parts):
    """Each net's pins."""
    nets = defaultdict(list)
    for part in parts:
        for pin, net in part.nets.items():
            nets[net].append((part, pin))
    return nets


def _drives(part, pin):
    return pin in part.kind.chip.outputs() if part.kind.chip else pin == "OUT"


def _resistor_ma(part, net, nets):
    """The current that a resistor brings to a low net from the supply, or from an LED."""
    if not part.reference.startswith("R"):
        return 0
    [far] = set(part.nets.values()) - {net}
    ohms = float(part.kind.value.replace("k", "e3"))
    if any(other.reference.startswith("DS") for other, _ in nets[far]):
        return 1000 * (VOLTS - LED_VOLTS) / ohms
    return 1000 * VOLTS / ohms if far == "VCC" else 0


def loads_ma(parts):
    """What has to be sunk to pull each net low."""
    nets, loads = _pins(parts), defaultdict(float)
    for net in nets.keys() - {"VCC", "GND"}:
        for part, pin in nets[net]:
            if part.kind.chip and not _drives(part, pin):
                heavy = part.kind.chip.LOADS
                loads[net] += LOAD_MA * next((heavy[p] for p in heavy if pin in p.split()), 1)
            loads[net] += _resistor_ma(part, net, nets)
    return loads


def violations(parts):
    nets, loads = _pins(parts), loads_ma(parts)
    for part in parts:
        if chip := part.kind.chip:
            if stray := part.nets.keys() - set(chip.PINOUT.split()):
                yield f"{part.reference} has no pin {min(stray)}"
            for pin in set(chip.PINOUT.split()) - part.nets.keys() - set(chip.outputs()):
                yield f"{part.reference}.{pin} is floating"
            ties = dict.fromkeys(chip.CLOCKS.split(), "clk") | {"VCC": "VCC", "GND": "GND"}
            for pin, net in (ties | dict.fromkeys(chip.ASYNCHRONOUS.split(), "VCC")).items():
                if part.nets.get(pin) != net:
                    yield f"{part.reference}.{pin} must be on {net}"
        else:
            for pin, net in RAILS.get(part.reference.rstrip("0123456789"), {}).items():
                if pin in part.kind.pinout.values() and part.nets.get(pin) != net:
                    yield f"{part.reference}.{pin} must be on {net}"
            if len(part.kind.pinout) == 2 and len(set(part.nets.values())) != 2:
                yield f"{part.reference} must join two nets"
    if not any(part.reference.startswith("SW") for part, _ in nets["VCC"]):
        yield "the power switch does not reach VCC"

    for net, pins in nets.items():
        drivers = [part.kind.chip for part, pin in pins if _drives(part, pin)]
        open_collectors = all(chip and chip.OPEN_COLLECTOR for chip in drivers)
        if net in ("VCC", "GND"):
            if drivers:
                yield f"an output is shorted to {net}"
            continue
        if len(pins) == 1:
            yield f"{net} goes nowhere"
        if len(drivers) > 1 and not open_collectors:
            yield f"{net} has {len(drivers)} drivers"
        pulled_up = any(_resistor_ma(part, net, nets) for part, _ in pins)
        if open_collectors and any(part.kind.chip for part, _ in pins) and not pulled_up:
            yield f"{net} is floating"
        if net == "clk" and (odd := [p for part, p in pins if not p.startswith(("CP", "OUT"))]):
            yield f"the clock is used as data, on {odd[0]}"
        for chip in drivers:
            if loads[net] > (chip.SINK_MA if chip else OSCILLATOR["sink_ma"]):
                yield f"{net} is overloaded"


def longest_path(parts):
    """Nanoseconds from one edge to being ready for the next, and the chips on the way."""
    nets = _pins(parts)

    @cache
    def arrival(net):
        options = [(0, ())]
        for part, pin in nets[net]:
            if (chip := part.kind.chip) and _drives(part, pin):
                [inputs] = (chip.PATHS[group] for group in chip.PATHS if pin in group.split())
                options.append((chip.CLOCK_TO_OUTPUT_NS, (part.reference,)))
                for before in {part.nets[name] for name in inputs.split()} - {"VCC", "GND"}:
                    time, path = arrival(before)
                    options.append((time + chip.DELAY_NS, (*path, part.reference)))
        return max(options)

    return max(
        (arrival(net)[0] + part.kind.chip.SET_UP_NS, (*arrival(net)[1], part.reference))
        for part in parts
        if part.kind.chip and part.kind.chip.CLOCKS
        for pin, net in part.nets.items()
        if not _drives(part, pin)
    )


def supply_ma(parts):
    """The chips, the oscillator, and every resistor conducting at once."""
    nets = _pins(parts)
    chips = sum(part.kind.chip.SUPPLY_MA for part in parts if part.kind.chip)
    resistors = sum(_resistor_ma(part, net, nets) for part in parts for net in part.nets.values())
    return chips + OSCILLATOR["supply_ma"] + resistors
