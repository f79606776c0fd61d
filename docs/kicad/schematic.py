"""The schematic, in KiCad's own symbols. The sheets are laid out as the manual's are.

A net is a wire from one column to the next, and a label everywhere else.
"""

import json
import uuid
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

import sexpdata

from mastermind_marker.hdl.ttl.parts import RAILS, Part
from mastermind_marker.sim.schematics.junction import hanging_in

from .design import Design, footprint_of
from .library import Pin, symbol, symbol_name, units_of

GRID = 2.54
Point = tuple[float, float]
End = tuple[str, float, float]
"""A net, and where a pin of it is."""

_FONT = "(font (size 1.27 1.27))"
_PAPERS = {
    '"A4"': (297, 210),
    '"A3"': (420, 297),
    '"A3" portrait': (297, 420),
    '"A2" portrait': (420, 594),
}


def schematic(design: Design) -> dict[str, str]:
    """Each file's text by its name. With several sheets, the first is a list of the others."""
    sheets_with = Counter(
        net
        for parts in design.sheets.values()
        for net in {n for p in parts for n in p.nets.values()}
    )
    shared = {net for net, count in sheets_with.items() if count > 1}
    is_alone = len(design.sheets) == 1
    pages, placed = [], set()
    for name, parts in design.sheets.items():
        pages.append(page := _Page(design, "" if is_alone else name, shared))
        unplaced = {part.name: part for part in parts}
        for row in design.rows[name]:
            page.add_row(row, unplaced)
        placed |= {part.reference for part in parts if part.name not in unplaced}
    if not is_alone:
        pages.append(_Page(design, "power", shared))
    pages[-1].add_power(
        [part for part in design.parts if part.kind.chip or part.reference not in placed]
    )
    if not is_alone:
        pages.append(_contents(design, [page.name for page in pages]))
    return {page.file: page.text() for page in pages}


def _stamp(*words: object) -> str:
    return str(uuid.uuid5(uuid.NAMESPACE_OID, " ".join(map(str, words))))


def _at(x: float, y: float) -> str:
    return f"{round(x, 3):g} {round(y, 3):g}"


def _file_of(design: Design, sheet: str) -> str:
    return f"{sheet.replace(' ', '-') or design.name}.kicad_sch"


def _property(name: str, value: str, x: float, y: float, turn: int = 0, more: str = "") -> str:
    return (
        f'(property "{name}" {json.dumps(value)} (at {_at(x, y)} {turn}) (effects {_FONT} {more}))'
    )


class _Unit:
    """One symbol, with its pins as they lie once it is turned."""

    def __init__(self, part: Part, number: int, turn: int = 0) -> None:
        self.part, self.number, self.turn = part, number, turn
        self.pins = units_of(symbol_name(part))[number]
        for _ in range(turn // 90):
            self.pins = [Pin(p.number, p.y, -p.x, (p.way[1], -p.way[0])) for p in self.pins]
        self.left, self.right = (
            min(-GRID, *(p.x for p in self.pins)),
            max(GRID, *(p.x for p in self.pins)),
        )
        margins = [(p.y, GRID * (3.5 if p.way[1] else 1)) for p in self.pins]
        self.top = min(y - room for y, room in margins) - 2 * GRID
        self.bottom = max(y + room for y, room in margins)

    def net_on(self, pin: Pin) -> str | None:
        names = {str(number): name for number, name in self.part.kind.pinout.items()}
        return self.part.nets.get(names[pin.number])


def _units(part: Part, *, power: bool = False) -> list[_Unit]:
    """Those that draw this part or gate. A package of several has one more for its power."""
    units = units_of(symbol_name(part))
    if len(units) == 1:
        is_upright = part.letters in ("R", "C")
        return [] if power else [_Unit(part, 1, 90 * is_upright)]
    own = {str(part.number(pin)) for pin in (RAILS if power else part.pins)}
    return [
        _Unit(part, n) for n, pins in sorted(units.items()) if own & {pin.number for pin in pins}
    ]


def _on_grid(length: float) -> float:
    return -(-round(length, 3) // (GRID / 2)) * GRID / 2


class _Page:
    def __init__(self, design: Design, name: str, shared: set[str]) -> None:
        self._design, self.name, self._shared = design, name, shared
        self.file, self.items = _file_of(design, name), []
        self._symbols: set[str] = set()
        self._right, self._top = 0.0, 8 * GRID

    # Small things.

    def _wire(self, *points: Point) -> None:
        for a, b in pairwise(points):
            if _at(*a) != _at(*b):
                self.items.append(f"(wire (pts (xy {_at(*a)}) (xy {_at(*b)})))")

    def _instance(
        self, name: str, reference: str, unit: int, x: float, y: float, turn: int, more: str
    ) -> None:
        self._symbols.add(name)
        path = f"/{_stamp(self._design.name)}" + (
            f"/{_stamp('sheet', self.name)}" if self.name else ""
        )
        self.items.append(
            f'(symbol (lib_id "{name}") (at {_at(x, y)} {turn}) (unit {unit}) (in_bom yes) (on_board yes)'
            f' (uuid "{_stamp(reference, unit)}") {more} (instances (project "{self._design.name}"'
            f' (path "{path}" (reference "{reference}") (unit {unit})))))'
        )

    def _rail(self, net: str, x: float, y: float, way: tuple[int, int]) -> None:
        """A power symbol, pointing away from its pin."""
        turn = (
            {(0, -1): 0, (-1, 0): 90, (0, 1): 180, (1, 0): 270}[way] + 180 * (net == "GND")
        ) % 360
        page = [*self._design.sheets, "power", ""].index(self.name)
        reference = f"#PWR{page}{len(self.items):04}"
        reach = GRID * (3.4 if net == "PWR_FLAG" and way[0] else 2.2 if way[0] else 1.6)
        words = _property("Value", net, x + way[0] * reach, y + way[1] * reach, 90 * bool(way[0]))
        self._instance(
            f"power:{net}",
            reference,
            1,
            x,
            y,
            turn,
            _property("Reference", reference, x, y, 0, "(hide yes)") + words,
        )

    def _label(self, net: str, x: float, y: float, way: tuple[int, int]) -> None:
        if net in RAILS:
            return self._rail(net, x, y, way)
        turn, side = {
            (1, 0): (0, "left"),
            (-1, 0): (180, "right"),
            (0, -1): (90, "left"),
            (0, 1): (270, "right"),
        }[way]
        if net in self._shared:
            kind, justify = f'global_label "{net}" (shape passive)', side
        else:
            kind, justify = f'label "{net}"', f"{side} bottom"
        self.items.append(f"({kind} (at {_at(x, y)} {turn}) (effects {_FONT} (justify {justify})))")

    def _draw(
        self, unit: _Unit, x: float, y: float, *, is_hanging: bool = False
    ) -> tuple[list[End], list[End]]:
        """Returns the ends on its left and on its right. Pins above and below get labels."""
        part, is_turned = unit.part, unit.turn % 180
        has_top_pin = any(pin.way == (0, -1) for pin in unit.pins)
        above = y + unit.top + GRID * (3 if has_top_pin else 0.4)
        words_at, side = (x + GRID, above), "(justify left)"
        if is_hanging:
            words_at, side = (x + 2.6 * GRID, y - GRID / 2), ""
        elif not has_top_pin:
            words_at, side = (x, above), ""
        fields = [
            _property("Reference", part.reference, *words_at, is_turned, side),
            _property(
                "Value", part.kind.value, words_at[0], words_at[1] + 0.8 * GRID, is_turned, side
            ),
            _property("Footprint", footprint_of(part), x, y, 0, "(hide yes)"),
        ]
        self._instance(
            symbol_name(part), part.reference, unit.number, x, y, unit.turn, " ".join(fields)
        )
        sides: dict[int, list[End]] = {-1: [], 1: []}
        for pin in unit.pins:
            net, point = unit.net_on(pin), (x + pin.x, y + pin.y)
            if net is None:
                self.items.append(f"(no_connect (at {_at(*point)}))")
            elif pin.way[0]:
                sides[pin.way[0]].append((net, *point))
            elif not is_hanging:
                self._label(net, *point, pin.way if net in RAILS else (1, 0))
        return sides[-1], sides[1]

    # Rows and columns.

    def add_row(self, row: str, parts: dict[str, Part]) -> None:
        x, bottom = 6 * GRID, self._top
        sources: list[End] = []
        level = self._top + 6 * GRID if "/" in row else None
        for number, names in enumerate(row.split("|")):
            if "/" in names:
                x, sources = self._junction(names.strip(), parts, sources, x, level)
                bottom = max(bottom, level + 6 * GRID)
                continue
            units = [unit for name in names.split() for unit in _units(parts.pop(name))]
            # Every other column drops by half a square, so that no two wires can run into each other.
            y, levels = self._top + (0 if level else GRID / 2 * (number % 2)), []
            for unit in units:
                if level:
                    y = level - min(unit.pins, key=lambda pin: unit.net_on(pin) in RAILS).y
                else:
                    y += GRID * -(unit.top // GRID)
                levels.append(y)
                y += GRID * -(-unit.bottom // GRID)
            inputs = [unit.net_on(pin) for unit in units for pin in unit.pins if pin.way[0] < 0]
            tracks, x = self._tracks(sources, [net for net in inputs if net], x)
            x = _on_grid(x - min(unit.left for unit in units))
            ends = [self._draw(unit, x, level) for unit, level in zip(units, levels, strict=True)]
            self._join(sources, [end for left, _ in ends for end in left], tracks)
            sources = [end for _, right in ends for end in right]
            x, bottom = x + max(unit.right for unit in units), max(bottom, y)
        self._join(sources, [], {})
        self._right, self._top = max(self._right, x + 10 * GRID), _on_grid(bottom + GRID)

    def _tracks(
        self, sources: list[End], inputs: list[str], x: float
    ) -> tuple[dict[str, float], float]:
        """The x of an upright wire for each net that crosses to the next column, and the gap's end."""

        def room(nets: list[str]) -> float:
            return _on_grid(1.15 * max(map(len, nets), default=0) + 2 * GRID)

        joined = [
            net
            for net in dict.fromkeys(net for net, _, _ in sources)
            if net in inputs and net not in RAILS
        ]
        x += room([net for net, _, _ in sources])
        tracks = {net: _on_grid(x) + GRID * n for n, net in enumerate(reversed(joined))}
        return tracks, x + GRID * len(tracks) + room([net for net in inputs if net not in joined])

    def _join(self, sources: list[End], sinks: list[End], tracks: dict[str, float]) -> None:
        for ends, way in (sources, 1), (sinks, -1):
            for net, x, y in ends:
                if net not in tracks:
                    self._wire((x, y), (x + way * GRID, y))
                    self._label(net, x + way * GRID, y, (way, 0))
                elif way > 0:
                    self._wire((x, y), (x + GRID / 2, y), (tracks[net], y))
                    self._label(net, x + GRID / 2, y, (1, 0))
                else:
                    self._wire((tracks[net], y), (x, y))
        for net, track in tracks.items():
            legs = Counter(round(y, 3) for each, _, y in sources + sinks if each == net)
            self._wire(*((track, y) for y in sorted(legs)))
            for y, count in legs.items():
                if count + (min(legs) < y) + (y < max(legs)) > 2:
                    self.items.append(f"(junction (at {_at(track, y)}))")

    def _junction(
        self, name: str, parts: dict[str, Part], sources: list[End], x: float, level: float
    ) -> tuple[float, list[End]]:
        """One wire, with parts that go up from it to VCC and down to GND."""
        above, below = ([parts.pop(each) for each in side] for side in hanging_in(name))
        net = next(
            net for net in (above or below)[0].nets.values() if net != ("VCC" if above else "GND")
        )
        places = [_on_grid(x) + GRID * (7 + 6 * n) for n in range(max(len(above), len(below)))]
        self._join([end for end in sources if end[0] != net], [], {})
        end = places[-1] + 4 * GRID
        start = [(x, y) for each, x, y in sources if each == net]
        self._wire(*start, *((each, level) for each in places), (end, level))
        for side, way in (above, -1), (below, 1):
            for part, at in zip(side, places, strict=False):
                self._draw(
                    _Unit(part, 1, 270 if part.letters == "D" else 0),
                    at,
                    level + way * 2.5 * GRID,
                    is_hanging=True,
                )
                self._wire((at, level), (at, level + way * GRID))
                self._rail("VCC" if way < 0 else "GND", at, level + way * 4 * GRID, (0, way))
        self.items += [f"(junction (at {_at(at, level)}))" for at in places]
        return end, [(net, end, level)]

    def add_power(self, parts: list[Part]) -> None:
        """The power pins of packages of gates, the decoupling, and flags that say the rails are fed."""
        units = [
            unit
            for part in parts
            for unit in (_units(part, power=True) if part.kind.chip else [_Unit(part, 1)])
        ]
        for n, unit in enumerate(units):
            row, column = divmod(n, 12)
            x, y = GRID * (10 + 8 * column), self._top + GRID * (8 + 15 * row)
            self._draw(unit, x, y, is_hanging=not unit.part.kind.chip)
            if not unit.part.kind.chip:
                self._rail("VCC", x, y - 1.5 * GRID, (0, -1))
                self._rail("GND", x, y + 1.5 * GRID, (0, 1))
        top = self._top + GRID * (2 + 15 * -(-len(units) // 12))
        used = {net for part in self._design.parts for net in part.nets.values()}
        for n, rail in enumerate(rail for rail in RAILS if rail in used):
            x = GRID * (12 + 12 * n)
            self._wire((x, top), (x + 2 * GRID, top))
            self._rail(rail, x, top, (-1, 0))
            self._rail("PWR_FLAG", x + 2 * GRID, top, (1, 0))
        self._top, self._right = top + 2 * GRID, max(self._right, GRID * 106 * bool(units))

    def text(self) -> str:
        # The title block takes the bottom 35 mm.
        paper = next(
            name
            for name, (wide, high) in _PAPERS.items()
            if self._right < wide and self._top < high - 35
        )
        title = " - ".join(filter(None, [self._design.title, self.name]))
        stamp = _stamp(self._design.name, self.name) if self.name else _stamp(self._design.name)
        lines = [
            f'(kicad_sch (version 20250114) (generator "mastermind-marker") (uuid "{stamp}") (paper {paper})',
            f'(title_block (title "{title}") (comment 1 "Our own design. Nobody has built it yet."))',
            "(lib_symbols",
            *(sexpdata.dumps(symbol(name)) for name in sorted(self._symbols)),
            ")",
            *self._stamped(),
            ")\n",
        ]
        return "\n".join(lines)

    def _stamped(self) -> Iterator[str]:
        for number, item in enumerate(self.items):
            yield item if "(uuid" in item else f'{item[:-1]} (uuid "{_stamp(self.file, number)}"))'


def _contents(design: Design, sheets: list[str]) -> _Page:
    page = _Page(design, "", set())
    for number, name in enumerate(sheets):
        row, column = divmod(number, 3)
        x, y = GRID * (14 + 30 * column), GRID * (14 + 15 * row)
        page.items.append(
            f'(sheet (at {_at(x, y)}) (size 63.5 25.4) (uuid "{_stamp("sheet", name)}") '
            + _property("Sheetname", name, x, y - GRID / 2, 0, "(justify left)")
            + _property(
                "Sheetfile", _file_of(design, name), x, y + 10.6 * GRID, 0, "(justify left)"
            )
            + f' (instances (project "{design.name}" (path "/{_stamp(design.name)}" (page "{number + 2}")))))'
        )
    return page
