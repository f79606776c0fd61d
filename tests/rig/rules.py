"""What a classic marker must do, stated on its ports alone. Nothing is assumed of the inputs."""

from amaranth import Array, Cat, Elaboratable, Module, Mux, ResetSignal, Signal, Value

from rig.oracle import DASH, SEGMENTS


def implies(condition, consequence):
    return ~condition | consequence


def colour_counting(code, guess):
    """Black, and black plus white: the sum over the colours of the smaller of the two counts."""
    black = sum(a == b for a, b in zip(code, guess, strict=True))
    counts = ([sum(peg == colour for peg in pegs) for pegs in (code, guess)] for colour in range(8))
    return black, sum(Mux(a < b, a, b) for a, b in counts)


class Rules(Elaboratable):
    """`claims` must always be true, and each of `covers` must be able to come true.

    `lemmas` look inside the core. They are proved along with the claims, never assumed, and let the
    solver reason about one comparison instead of sixteen at once.
    """

    def __init__(self, core, busy_cycles):
        self.core, self._m = core, Module()
        m, rst = self._m, ResetSignal()
        m.submodules.core = core

        def past(value):
            register = Signal(len(Value.cast(value)), reset_less=True)
            m.d.sync += register.eq(value)
            return register

        code, guess = list(core.code), [wheel[:3] for wheel in core.wheels]
        cut_short = rst | core.new_code
        starts = core.mark & ~past(core.mark & ~rst) & ~core.busy & ~cut_short

        # An onlooker's notes: the cycles of `busy` still due, and whether the wheels have moved.
        due, still, touched = Signal(range(busy_cycles + 1)), Signal(), Signal()
        wheels_at_start = Signal(12)
        m.d.sync += [
            due.eq(Mux(core.new_code, 0, Mux(starts, busy_cycles, due - due.any()))),
            still.eq(still & (Cat(guess) == wheels_at_start)),
            touched.eq(touched | core.new_code | core.mark),
        ]
        with m.If(due == busy_cycles):
            m.d.sync += [wheels_at_start.eq(Cat(guess)), still.eq(1)]
        completed = past((due == 1) & ~cut_short)

        guessed = [wheels_at_start.word_select(n, 3) for n in range(4)]
        black, both = colour_counting(code, guessed)
        counts = Cat(core.black, core.white)
        shown = Cat(core.black_segments, core.white_segments)
        digits = Cat(Array(SEGMENTS)[count] for count in (core.black, core.white))

        stepped, carry = [], core.new_code | ~(touched | core.mark)
        for peg in code:
            wraps = peg >= 5 + core.extended
            stepped.append(Mux(carry, Mux(wraps, 0, peg + 1), peg)[:3])
            carry &= wraps

        self.claims = {
            "1. A completed marking, with the wheels still, equals colour counting": implies(
                completed & still, (core.black == black) & (core.black + core.white == both)
            ),
            "2. Black plus white never exceeds four": core.black + core.white <= 4,
            "3. Busy lasts its full time unless NEW CODE or reset cuts it short": (
                core.busy == due.any()
            ),
            "4. After the first press the code changes only under NEW CODE or reset": implies(
                past((touched | core.mark) & ~cut_short), Cat(code) == past(core.code)
            ),
            '5. No counter exceeds "no peg"': Cat(peg <= 6 for peg in code).all(),
            "6. The counters step like an odometer": Cat(code) == past(Mux(rst, 0, Cat(stepped))),
            "7. A marking shows its counts; power-on, NEW CODE and reset give zeros and dashes": (
                implies(core.busy | completed, shown == digits)
                & implies(~past(~cut_short), (shown == DASH * 0x81) & (counts == 0))
            ),
            "8. Between markings the counts and the displays stand still": implies(
                past(~core.busy & ~starts & ~cut_short),
                Cat(counts, shown) == past(Cat(counts, shown)),
            ),
        }
        self.lemmas = {"a marking follows a press": implies(core.busy, touched)}
        if "step" in core.probes:
            self.lemmas |= _why_slipping_works(core, guessed, due, still & (core.busy | completed))
        self.covers = {
            "a win": completed & still & (core.black == 4),
            "two black and two white": completed & still & (core.black == 2) & (core.white == 2),
            "a wheel turned during a marking": completed & ~still,
            "a marking cut short": past(core.busy & core.new_code),
            "a marking reset": past(core.busy & rst),
            "a code left alone after a press": past(touched & ~cut_short) & (Cat(code) != 0),
            "no peg": code[0] == 6,
        }

    def elaborate(self, platform):
        return self._m


def _why_slipping_works(core, guess, due, still):
    """Latched pegs pair off colour by colour, until no colour has a free peg on both sides."""
    code, probes = list(core.code), core.probes
    counters, wheels = probes["counter_latches"], probes["wheel_latches"]
    made, under_way = (16 - due)[:5], still & (due != 16)
    pairs = [(step, step % 4, step % 4 ^ step // 4) for step in range(16)]

    def latched(pegs, latches, colour):
        return sum(latch & (peg == colour) for peg, latch in zip(pegs, latches, strict=True))

    return {
        "the step counts the comparisons": implies(
            core.busy,
            (due <= 16)
            & (probes["step"] == made)
            & (probes["wheel_select"] == made[:2] ^ made[2:4]),
        ),
        "a marking starts with nothing latched": implies(due == 16, Cat(counters, wheels) == 0),
        "each score latches one counter": core.black + core.white == sum(counters),
        "black counts the straight matches so far": implies(
            under_way, core.black == sum((made > n) & (code[n] == guess[n]) for n in range(4))
        ),
        "the straight pass finds each pair free": implies(
            core.busy & (made < 4), (counters | wheels) >> made == 0
        ),
        "each colour has as many counters latched as wheels": implies(
            under_way,
            Cat(latched(code, counters, c) == latched(guess, wheels, c) for c in range(8)).all(),
        ),
        "no pair that has met is equal and free": implies(
            under_way,
            Cat(
                implies((made > step) & (code[i] == guess[j]), counters[i] | wheels[j])
                for step, i, j in pairs
            ).all(),
        ),
    }
