"""Reading our VCDs back with vcdvcd."""

from vcdvcd import VCDVCD


class Dump:
    def __init__(self, path):
        self.vcd = VCDVCD(vcd_string=path.read_text(encoding="ascii"))
        self.edges = [time for time, level in self.vcd["marker.clk"].tv if level == "1"]

    def at(self, name, time):
        return int(self.vcd[f"marker.{name}"][time], 2)
