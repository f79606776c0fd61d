"""Starting a waveform viewer with the signals laid out."""

import shutil
import subprocess
import tempfile
from pathlib import Path

from ...support.errors import CheckFailed
from ..games.colours import PaletteName
from .layout import grouped, gtkwave_layout, gtkwave_names, surfer_layout
from .read import Window


def view(dump: Path, window: Window, palette: PaletteName, *, chosen_only: bool) -> None:
    """Returns when the viewer is closed. A layout that the user has saved is left alone."""
    game, traces = window.signals.game, window.signals.traces
    if chosen_only or not game:
        groups = {"Signals": [traces[name] for name in window.values]}
    else:
        groups = grouped(traces.values())
    with tempfile.TemporaryDirectory() as folder:
        if viewer := shutil.which("gtkwave"):
            layout, option = Path(folder, "layout.gtkw"), "--save"
            names = Path(folder, "layout.names")
            names.write_text(gtkwave_names(game, palette) if game else "", encoding="utf-8")
            start, end = int(window.times[0]), int(window.times[-1])
            text = gtkwave_layout(groups, start, end, game=game, names=names)
        elif viewer := shutil.which("surfer"):
            layout, option = Path(folder, "layout.sucl"), "--command-file"
            text = surfer_layout(groups)
        else:
            raise CheckFailed("there is no GTKWave or Surfer on PATH to show it in; install one")
        layout.write_text(text, encoding="utf-8")
        done = subprocess.run(
            [viewer, option, layout, dump.absolute()],
            capture_output=True,
            encoding="utf-8",
            errors="replace",
        )
    said = (done.stdout + done.stderr).strip().splitlines() or ["no message"]
    no_screen = [line for line in said if "Could not initialize GTK" in line]  # It exits with 0.
    if done.returncode or no_screen:
        raise CheckFailed(f"{Path(viewer).stem} failed: {(no_screen or said)[-1]}")
