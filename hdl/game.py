"""What a game is, as far as the hardware is concerned, and the widths that follow."""

from dataclasses import dataclass, replace

from amaranth.lib.data import ArrayLayout

from ..support.errors import BadInput, check_choice


@dataclass(frozen=True, kw_only=True)
class Game:
    """Pegs in a code, and colours in the box.

    contacts  the width of a thumbwheel
    toggle    there is a toggle, which adds "no peg" as one more colour
    marks     the kinds of mark, each of which has a count and a display
    """

    pegs: int = 4
    colours: int = 6
    contacts: int = 4
    toggle: bool = True
    marks: tuple[str, ...] = ("black", "white")

    def __post_init__(self) -> None:
        # A count must fit on one hexadecimal digit, and every colour on a wheel.
        if self.contacts not in (4, 5):
            raise BadInput(f"a wheel has 4 or 5 contacts, not {self.contacts!r}")
        most_colours = 2**self.contacts - self.toggle
        for name, value, most in ("pegs", self.pegs, 15), ("colours", self.colours, most_colours):
            if not isinstance(value, int) or not 2 <= value <= most:
                raise BadInput(f"{name} must be a whole number from 2 to {most}, not {value!r}")

    def __str__(self) -> str:
        return f"{self.pegs} pegs and {self.colours} colours"

    @property
    def name(self) -> str:
        """As in `GAMES`, or else its size."""
        known = (name for name, game in GAMES.items() if game == self)
        return next(known, f"{self.pegs}x{self.colours}")

    @property
    def most_colours(self) -> int:
        """The number of values that a peg can ever take."""
        return self.colours + 1 if self.toggle else self.colours

    @property
    def bits(self) -> int:
        """The width of one peg."""
        return (self.most_colours - 1).bit_length()

    @property
    def code(self) -> ArrayLayout:
        """A code or a guess, peg 1 in the low bits."""
        return ArrayLayout(self.bits, self.pegs)

    @property
    def wheels(self) -> ArrayLayout:
        """The thumbwheels' contacts: 1, 2, 4 and so on for each wheel."""
        return ArrayLayout(self.contacts, self.pegs)

    def in_play(self, colours: int | None) -> int:
        """Check a position of the toggle, given as a number of colours. None means the fewer."""
        if colours is None:
            return self.colours
        if not isinstance(colours, int) or colours not in (self.colours, self.most_colours):
            if not self.toggle:
                raise BadInput(f"this game has no toggle; it always has {self.colours} colours")
            raise BadInput(
                f"the toggle offers {self.colours} or {self.most_colours} colours, not {colours!r}"
            )
        return colours


CLASSIC = Game()
GAMES = {"classic": CLASSIC, "super": Game(pegs=5, colours=8)}


def named(name: str) -> Game:
    check_choice("game", name, GAMES)
    return GAMES[name]


def resized(name: str, pegs: int | None, colours: int | None) -> Game:
    """A game with another number of pegs, and then of colours too if its toggle lacks them."""
    game = named(name)
    if pegs is None:
        return game
    if colours is None or colours == game.most_colours:
        colours = game.colours
    return replace(game, pegs=pegs, colours=colours)
