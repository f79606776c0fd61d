"""Reading our VCDs back with vcdvcd."""

from vcdvcd import VCDVCD

from mastermind_marker.sim.waves import changes, declarations


def in_pieces_of(size, monkeypatch):
    """Make a small file cross as many boundaries in our reader as a large one does."""
    monkeypatch.setattr(changes, "_PIECE", size)
    monkeypatch.setattr(declarations, "_FIRST_READ", size)


class Dump:
    def __init__(self, path):
        self.vcd = VCDVCD(vcd_string=path.read_text(encoding="ascii"))
        self.edges = [time for time, level in self.vcd["marker.clk"].tv if level == "1"]

    def at(self, name, time):
        return int(self.vcd[f"marker.{name}"][time], 2)
