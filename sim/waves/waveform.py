"""A drawn waveform, for a program or a notebook."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from ...support.errors import BadInput
from ...support.files import check_output, write_whole
from ..games.colours import PaletteName
from .columns import MOST_CYCLES
from .diagram import diagram
from .read import read
from .svg import title_of, to_svg


class Waveform:
    """A VCD file, drawn as `mastermind wave` draws it: by default, its last marking.

    svg     the picture
    cycles  the range of cycles that it shows
    values  for each signal in it, the value at the end of each of those cycles
    """

    def __init__(
        self,
        path: str | os.PathLike[str],
        *,
        signals: str | Sequence[str] = (),
        cycles: range | None = None,
        clock: str | None = None,
        palette: PaletteName = "bright",
    ) -> None:
        if not isinstance(path, str | os.PathLike):
            raise BadInput("Waveform takes the name of a VCD file; `Machine.record` writes one")
        names: list[Any] = list(signals) if isinstance(signals, list | tuple) else [signals]
        if not all(isinstance(name, str) for name in names):
            raise BadInput(f"signals must be names, such as 'busy, black', not {signals!r}")
        if cycles is not None and not _is_drawable(cycles):
            raise BadInput(f"cycles must be a range of 1 to {MOST_CYCLES:,}, like range(100, 140)")
        self._path = Path(path)
        with self._path.open("rb") as file:
            window = read(file, names=names, cycles=cycles, clock=clock)
        drawing = diagram(window, palette)
        self._title = title_of(self._path, drawing)
        self.svg = to_svg(drawing, self._title)
        self.cycles, self.values = window.cycles, window.values

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the picture to an SVG file."""
        check_output(Path(path), ".svg", source=self._path)
        if Path(path).suffix.lower() != ".svg":
            raise BadInput(f"the picture is SVG, so its name must end in .svg, unlike {path}")
        write_whole(Path(path), self.svg)

    def __repr__(self) -> str:
        return f"<Waveform {self._title}: {len(self.values)} signals>"

    def _repr_svg_(self) -> str:
        """A notebook shows this picture."""
        return self.svg


def _is_drawable(cycles: object) -> bool:
    if not isinstance(cycles, range):
        return False
    return cycles.step == 1 and cycles.start >= 0 and 1 <= len(cycles) <= MOST_CYCLES
