"""Codes as people type them."""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Set
from numbers import Integral

from ...hdl.game import GAMES, Game
from ...support.errors import BadInput, quoted, setting, suggestion
from .codes import AnyMark, Code, code_of, digits, mark_from, number_of, written
from .colours import DECADE, NO_PEG, PALETTES, Colour, PaletteName, Shape, painted, peg_table

CodeLike = str | Iterable[int | str]

_LONGEST = 500
_INVISIBLE = re.compile("[\u00ad\u200b-\u200f\u2060\ufeff]")
_DASHES = re.compile("[\u2010-\u2015\u2212]")
_SEPARATORS = re.compile(r"""[-\s,;/|()\[\]{}"'“”‘’]+""")
_MINUS = re.compile(r"(?<![^\s,;(\[])-\d+")


def plain(text: str) -> str:
    """Undo letter case and the typography that word processors and keyboards add."""
    if not text.isascii():
        text = _DASHES.sub("-", _INVISIBLE.sub("", unicodedata.normalize("NFKC", text)))
    return text.lower().strip()


def listing(things: Iterable[Colour | Shape]) -> str:
    return ", ".join(f"{n} {thing.name} ({thing.letter})" for n, thing in enumerate(things))


def read_mark(text: str, game: Game) -> AnyMark | None:
    """A count for each display in turn, which may be named: "1 2" or "1 black, 2 white"."""
    counts = (rf"([0-9]{{1,2}})(?![0-9])(?:\s*{name}s?)?" for name in game.marks)
    found = re.fullmatch(r"[\s,]*(?:and\s+)?".join(counts) + r"\.?", plain(text))
    return mark_from(map(int, found.groups())) if found else None


class Notation:
    """Reads and names the codes of one game in one palette. Digits count from 0."""

    def __init__(self, game: Game, palette: PaletteName = "bright") -> None:
        self.game = self.size = game
        self.palette = palette
        self.colours = painted(game, palette)
        self._positions = {str(n): n for n in range(max(DECADE, len(self.colours)))}
        for position, colour in reversed(list(enumerate(self.colours))):
            self._positions |= {colour.name: position, colour.letter.lower(): position}
        if game.toggle:
            self._positions |= dict.fromkeys(["blank", "none", "grey", "gray"], game.colours)
        self._looks = peg_table(game, palette)

    def positions(self, code: CodeLike) -> Code:
        """Where to turn the wheels."""
        words = self._words(code) if isinstance(code, str) else self._listed(code)
        if "o" in words and {word.isdigit() for word in words if word != "o"} == {True}:
            raise BadInput("a letter O among digits may be a zero; write 0, or orange's own digit")
        positions = tuple(self._position(word) for word in words)
        if len(positions) != self.game.pegs:
            example = [place % min(self.game.colours, DECADE) for place in range(self.game.pegs)]
            games = [name for name, game in GAMES.items() if game.counters == len(positions)][:1]
            raise BadInput(
                f"a code has {self.game.pegs} pegs, not {len(positions)}; write it like "
                f"{digits(example)} or {''.join(self.colours[peg].letter for peg in example)}"
                + "".join(f", or use {setting('game', name)}" for name in games)
            )
        return positions

    def guess(self, code: CodeLike) -> Code:
        """What the machine makes of those positions: a classic wheel reads 8 and 9 as 0 and 1."""
        return tuple(position % 2**self.game.bits for position in self.positions(code))

    def secret(self, code: CodeLike, colours: int) -> Code:
        """A code that the counters can hold with the toggle at `colours`."""
        secret = self.guess(code)
        if reason := self.impossibility(secret, colours):
            raise BadInput(f"{self.text(secret)} cannot be the secret: {reason}")
        return secret

    def impossibility(self, code: Code, colours: int) -> str | None:
        """Why the counters cannot hold this code, if they cannot."""
        peg = max(code)
        if peg < colours:
            return None
        if self.colours[peg] == NO_PEG:
            toggle = setting("colours", peg + 1)
            return f"a code holds {peg} (no peg) only with {toggle}; digits count from 0"
        return f"no code holds {peg} ({self.colours[peg].name})"

    def check_playable(self, code: Code) -> None:
        """Refuse a code that the machine could take, but that the game's rules forbid."""

    def text(self, code: Code) -> str:
        return written(code, self.game)

    def pegs(self, code: Code) -> list[Colour]:
        game = self.game
        values = code_of(number_of(code, 2**game.bits), 2**game.peg_bits, game.pegs)
        return [self._looks[value] for value in values]

    def names(self, code: Code) -> str:
        return " ".join(self.colours[peg].name.replace(" ", "-") for peg in code)

    def spelt(self, code: Code, form: str) -> str:
        """`form` places its `text` and its `names`, unless they are the same."""
        text, names = self.text(code), self.names(code)
        return text if text == names else form.format(text=text, names=names)

    def examples(self) -> str:
        """One code, in each way of writing it."""
        code = (0, *range(self.game.pegs - 1))
        letters = "".join(peg.letter for peg in self.pegs(code))
        return f"{letters}, {digits(code)} or {self.names(code)}"

    def summary(self) -> str:
        return f"The code is {self.game.pegs} pegs, and colours may repeat."

    def key(self, colours: int) -> dict[str, str]:
        """What the positions in play are called."""
        return {"colours": listing(self.colours[:colours])}

    def _listed(self, code: CodeLike) -> list[str]:
        if not isinstance(code, Iterable) or isinstance(code, bytes | Set | Mapping):
            raise BadInput(f"a code is text such as '0123' or a list of pegs, not {code!r}")
        return [code] if isinstance(code, str) else [_word(peg) for peg in code]

    def _words(self, text: str, *, run_together: bool = True) -> list[str]:
        if len(text) > _LONGEST:
            raise BadInput(f"{quoted(text)} is far too long for a code")
        text = re.sub(r"\bno[-\s_]*peg\b", "none", plain(text)).removesuffix(".")
        if minus := _MINUS.search(text):
            return [minus.group()]  # To be refused, not read as a separator and a digit.
        words = [word for word in _SEPARATORS.split(text) if word]
        if run_together and len(words) == 1 and words[0] not in self._positions:
            [word] = words
            # One unknown letter is a slip among initials; several suggest a misspelt name.
            if sum(letter not in self._positions for letter in word) <= 1:
                return list(word)
        return words

    def _position(self, word: str) -> int:
        if word in self._positions:
            return self._positions[word]
        if re.fullmatch(r"-?[0-9]+", word):
            last = max(self._positions.values())
            form = "one digit" if last < DECADE else "a number"
            raise BadInput(
                f"{quoted(word)} is not a wheel position; each peg is {form}, 0 to {last}"
            )
        for palette, colours in PALETTES.items():
            for colour in colours:
                if word in (colour.name, colour.letter.lower()) and palette != self.palette:
                    needs = setting("palette", palette)
                    raise BadInput(f"{colour.name} is not on these wheels; it needs {needs}")
        names = [name for name in self._positions if len(name) > 1]
        choice = ", ".join(f"{c.name} ({c.letter})" for c in self.colours[: self.game.most_colours])
        raise BadInput(
            f"unknown colour {quoted(word)}; {suggestion(word, names) or 'use ' + choice}"
        )


def _word(peg: object) -> str:
    if not isinstance(peg, Integral | str):
        raise BadInput(f"a peg is a wheel position or a colour's name, not {peg!r}")
    return plain(str(peg))
