"""What a game is, as far as the hardware is concerned, and the widths that follow."""

from dataclasses import dataclass, replace
from typing import Literal

from amaranth.lib.data import ArrayLayout

from ..support.errors import BadInput, check_choice


@dataclass(frozen=True, kw_only=True)
class Game:
    """Pegs in a code, and colours in the box.

    peg       what one is: a "colour", a "letter", or a "piece" of a colour and a shape, which takes
              two wheels and two counters
    contacts  the width of a thumbwheel
    toggle    there is a toggle, which adds "no peg" as one more colour
    marks     the kinds of mark, each of which has a count and a display
    """

    pegs: int = 4
    colours: int = 6
    peg: Literal["colour", "letter", "piece"] = "colour"
    contacts: int = 4
    toggle: bool = True
    marks: tuple[str, ...] = ("black", "white")

    def __post_init__(self) -> None:
        # A count must fit on one hexadecimal digit, and every colour on a wheel.
        check_choice("peg", self.peg, ("colour", "letter", "piece"))
        if self.contacts not in (4, 5):
            raise BadInput(f"a wheel has 4 or 5 contacts, not {self.contacts!r}")
        most_colours = 2**self.contacts - self.toggle
        for name, value, most in ("pegs", self.pegs, 15), ("colours", self.colours, most_colours):
            if not isinstance(value, int) or not 2 <= value <= most:
                raise BadInput(f"{name} must be a whole number from 2 to {most}, not {value!r}")

    def __str__(self) -> str:
        if self.peg == "piece":
            return f"{self.pegs} pieces of {self.colours} colours and {self.colours} shapes"
        return f"{self.pegs} pegs and {self.colours} {self.peg}s"

    @property
    def name(self) -> str:
        """As in `GAMES`, or else its size."""
        known = (name for name, game in GAMES.items() if game == self)
        return next(known, f"{self.pegs}x{self.colours}")

    @property
    def most_colours(self) -> int:
        """The number of values that a counter can ever take."""
        return self.colours + 1 if self.toggle else self.colours

    @property
    def bits(self) -> int:
        """The width of one counter."""
        return (self.most_colours - 1).bit_length()

    @property
    def counters(self) -> int:
        """How many there are, and how many wheels."""
        return 2 * self.pegs if self.peg == "piece" else self.pegs

    @property
    def peg_bits(self) -> int:
        return self.bits * self.counters // self.pegs

    @property
    def code(self) -> ArrayLayout:
        """A code or a guess, counter 1 in the low bits."""
        return ArrayLayout(self.bits, self.counters)

    @property
    def wheels(self) -> ArrayLayout:
        """The thumbwheels' contacts: 1, 2, 4 and so on for each wheel."""
        return ArrayLayout(self.contacts, self.counters)

    def in_play(self, colours: int | None) -> int:
        """Check a position of the toggle, given as a number of colours. None means the fewer."""
        if colours is None:
            return self.colours
        if not isinstance(colours, int) or colours not in (self.colours, self.most_colours):
            if not self.toggle:
                raise BadInput(f"this game has no toggle; it always has {self}")
            raise BadInput(
                f"the toggle offers {self.colours} or {self.most_colours} colours, not {colours!r}"
            )
        return colours


CLASSIC = Game()
GAMES = {
    "classic": CLASSIC,
    "super": Game(pegs=5, colours=8),
    "grand": Game(colours=5, peg="piece", toggle=False, marks=("black", "white", "blue")),
    "word": Game(colours=26, peg="letter", contacts=5, toggle=False),
}


def named(game: str | Game) -> Game:
    if isinstance(game, Game):
        return game
    check_choice("game", game, GAMES)
    return GAMES[game]


def chosen(game: str | Game | None, pegs: int, colours: int) -> Game:
    """A component takes either a whole game or the size of a plain one."""
    if game is None:
        return Game(pegs=pegs, colours=colours)
    if (pegs, colours) != (CLASSIC.pegs, CLASSIC.colours):
        raise BadInput("a game has its own pegs and colours; leave those out")
    return named(game)


def resized(name: str, pegs: int | None, colours: int | None) -> Game:
    """A game with another number of pegs, and then of colours too if its toggle lacks them."""
    game = named(name)
    if pegs is None:
        return game
    if game.peg != "colour":
        raise BadInput(f"the {name} game has {game.pegs} pegs only")
    if colours is None or colours == game.most_colours:
        colours = game.colours
    return replace(game, pegs=pegs, colours=colours)
