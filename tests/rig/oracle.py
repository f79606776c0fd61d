"""The game and the machine in plain Python, sharing no code with the product."""

from collections import Counter

SEGMENTS = [0x3F, 0x06, 0x5B, 0x4F, 0x66, 0x6D, 0x7D, 0x07, 0x7F, 0x6F, 0x77, 0x7C, 0x39]
DASH = 0x40

KNOWN_MARKS = [
    ("1021", "0301", 1, 1),
    ("1021", "1140", 1, 2),
    ("1421", "2412", 1, 2),  # Knuth's example.
    ("0123", "0011", 1, 1),
    ("0001", "0011", 3, 0),
    ("0123", "0000", 1, 0),
    ("0011", "0110", 2, 2),
    ("0101", "1010", 0, 4),
    ("0000", "0000", 4, 0),
]


def score(secret, guess):
    black = sum(a == b for a, b in zip(secret, guess, strict=True))
    return black, (Counter(secret) & Counter(guess)).total() - black


def grand_score(secret, guess):
    """Each code is eight digits: the colour and the shape of each piece in turn."""
    ours, theirs = (list(zip(code[::2], code[1::2], strict=True)) for code in (secret, guess))
    rest = [(a, b) for a, b in zip(ours, theirs, strict=True) if a != b]
    blue = sum(
        (a[0] == b[0] or a[1] == b[1]) and all(a != d and b != c for c, d in rest) for a, b in rest
    )
    return (*score(ours, theirs), blue)


def pack(pegs, bits):
    return sum(int(peg) << bits * place for place, peg in enumerate(pegs))


class Model:
    """The rules of docs/machine.md, edge by edge."""

    def __init__(self, pegs=4, colours=6, matcher="latched"):
        self.pegs, self.colours, self.matcher = pegs, colours, matcher
        self.bits = colours.bit_length()
        self.power_on()

    def power_on(self):
        self.code = [0] * self.pegs
        self.black = self.white = 0
        self.step = None
        self.marked = self.touched = self.mark_was_down = False

    def edge(self, rst, wheels, extended, new_code, mark):
        if rst:
            return self.power_on()
        guess = [(wheels >> 4 * place) % 2**self.bits for place in range(self.pegs)]
        if new_code:
            self.step, self.black, self.white, self.marked = None, 0, 0, False
        elif self.step is not None:
            self.compare(guess)
        elif mark and not self.mark_was_down:
            self.step, self.black, self.white, self.marked, self.used = 0, 0, 0, True, set()
        self.touched |= bool(new_code or mark)
        self.mark_was_down = mark
        if new_code or not self.touched:
            for place in range(self.pegs):
                if self.code[place] < self.colours + extended - 1:
                    self.code[place] += 1
                    break
                self.code[place] = 0

    def compare(self, guess):
        if self.matcher == "tally":
            (self.black, self.white), self.step = score(self.code, guess), None
            return
        slip, i, j, pair = self.comparison(self.step)
        if self.code[i] == guess[j] and (self.matcher == "literal" or not pair & self.used):
            self.used |= pair
            self.black += slip == 0
            self.white += slip != 0
        later = range(self.step + 1, self.pegs**2)
        if self.matcher == "skipping":
            later = [step for step in later if not self.comparison(step)[-1] & self.used]
        self.step = next(iter(later), None)

    def comparison(self, step):
        slip, i = divmod(step, self.pegs)
        j = i ^ slip if self.pegs in (2, 4, 8) else (i + slip) % self.pegs
        return slip, i, j, {("counter", i), ("wheel", j)}

    def outputs(self):
        return {
            "black": self.black,
            "white": self.white,
            "black_segments": SEGMENTS[self.black] if self.marked else DASH,
            "white_segments": SEGMENTS[self.white] if self.marked else DASH,
            "busy": int(self.step is not None),
            "code": pack(self.code, self.bits),
        }
