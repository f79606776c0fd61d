"""The face at true scale, to print on paper: a label, or a template for drilling a bought box."""

from collections.abc import Iterator, Sequence
from typing import Protocol

from .layout import CORNER, WINDOW_LIP, Layout
from .sizes import Sizes

_MARGIN = 16  # With it, the original's size fits both A4 and Letter.
_STYLE = """
text { font: bold 3.6px Helvetica, Arial, sans-serif; text-anchor: middle }
.small { font-size: 2.6px; font-weight: normal } .left { text-anchor: start }
.tiny { font-size: 1.7px; font-weight: normal } .title { font-size: 5.8px; font-style: italic }
.cut { fill: #fff; stroke: #000; stroke-width: .15 }
"""


class Paint(Protocol):
    @property
    def name(self) -> str: ...
    @property
    def paint(self) -> str: ...
    @property
    def ink(self) -> str: ...


def label(sizes: Sizes, colours: Sequence[Paint]) -> str:
    """`colours` has what each position of a wheel stands for."""
    layout = Layout(sizes.box)
    length = layout.face_length
    width, height = round(layout.width + 26), round(length + 46)
    advice = "Print at 100%, not fitted to the page. Both rulers must measure 100 mm."
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}mm" height="{height}mm" '
            f'viewBox="{-_MARGIN} -6 {width} {height}">',
            f"<title>The front of the Master Mind Marker</title><style>{_STYLE}</style>",
            f'<rect id="face" width="{layout.width:g}" height="{length:.2f}" rx="{CORNER}" '
            'fill="#e4e5e1" stroke="#000" stroke-width=".15"/>',
            *_cut_outs(sizes),
            *_lettering(sizes),
            *_key(sizes, colours),
            _ruler(f"translate(0 {length + 8:.2f})"),
            _ruler("translate(-4 0) rotate(90)"),
            _text(0, length + 24, advice, "small left"),
            _text(
                0,
                length + 29,
                "Cut out the white shapes, or drill at their crosses.",
                "small left",
            ),
            "</svg>\n",
        ]
    )


def _at(name: str, sizes: Sizes) -> tuple[float, float]:
    layout = Layout(sizes.box)
    x, up = layout.places[name]
    return round(x, 2), layout.face_length - up


def _text(x: float, y: float, words: object, kind: str = "", ink: str = "#111") -> str:
    return f'<text class="{kind}" x="{x:g}" y="{y:.2f}" fill="{ink}">{words}</text>'


def _rect(x: float, y: float, width: float, height: float, looks: str) -> str:
    """About its middle."""
    corner = f'x="{x - width / 2:.2f}" y="{y - height / 2:.2f}"'
    return f'<rect {corner} width="{width:g}" height="{height:g}" {looks}/>'


def _cut_outs(sizes: Sizes) -> Iterator[str]:
    holes = {
        "display": (sizes.display.width - 2 * WINDOW_LIP, sizes.display.height - 2 * WINDOW_LIP),
        "wheels": (sizes.wheels.hole_width, sizes.wheels.hole_height),
        "toggle": (sizes.toggle.hole,),
        "NEW CODE": (sizes.button.hole,),
        "MARK": (sizes.button.hole,),
    }
    for name, hole in holes.items():
        x, y = _at(name, sizes)
        if len(hole) == 1:
            yield f'<circle class="cut" cx="{x}" cy="{y:.2f}" r="{hole[0] / 2:g}"/>'
        else:
            yield _rect(x, y, hole[0], hole[1], 'class="cut"')
        yield f'<path class="cut" d="M{x - 1} {y:.2f}h2m-1 -1v2"/>'
        figures = " × ".join(f"{size:.1f}" for size in hole)
        yield _text(x, y + 2.5, figures, "tiny")


def _lettering(sizes: Sizes) -> Iterator[str]:
    x, y = _at("display", sizes)
    for name, side in ("BLACK", -1), ("WHITE", 1):
        yield _text(x + 8 * side, y + sizes.display.height / 2 + 4, name)
    for name in "NEW CODE", "MARK":
        x, y = _at(name, sizes)
        yield _text(x, y + max(sizes.button.width, sizes.button.hole) / 2 + 5.5, name)
    x, y = _at("toggle", sizes)
    reach = max(sizes.toggle.width, sizes.toggle.hole) / 2 + 3
    yield from (_text(x - reach, y + 1.3, 6), _text(x + reach, y + 1.3, 7))
    yield _text(x, y + reach + 1, "COLOURS")
    y = _at("display", sizes)[1] - 5
    yield _rect(x, y, 50, 21, 'rx="1" fill="#1f2426"')
    yield _rect(x, y + 1.5, 42, 1, 'fill="#f58a1f"')
    yield _text(x, y - 1.5, "MASTER MIND", "title", "#f1e7d0")
    yield _text(x, y + 7, "M A R K E R", ink="#f1e7d0")


def _key(sizes: Sizes, colours: Sequence[Paint]) -> Iterator[str]:
    """Under the wheels, in two rows of five."""
    middle, y = _at("wheels", sizes)
    y += 23
    for position, colour in enumerate(colours):
        row, column = divmod(position, 5)
        x, top = middle + 13 * (column - 2), y + 10.5 * row
        yield _rect(
            x, top, 12, 9.5, f'rx="1" fill="{colour.paint}" stroke="#555" stroke-width=".1"'
        )
        yield _text(x, top - 0.3, position, ink=colour.ink)
        yield _text(x, top + 3.2, colour.name, "small", colour.ink)


def _ruler(transform: str) -> str:
    ticks = "".join(f"M{n} 0v{4 if n % 10 == 0 else 3 if n % 5 == 0 else 2}" for n in range(101))
    numbers = "".join(_text(n, 7, n, "small") for n in range(0, 101, 10))
    scale = f'<path class="cut" d="M0 0h100{ticks}"/>'
    return f'<g class="ruler" transform="{transform}">{scale}{numbers}</g>'
