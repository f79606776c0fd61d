"""What is particular to Word Mastermind: letters, and which rows of them are words."""

import re
from functools import cache
from string import ascii_uppercase

from ...support.errors import BadInput, quoted
from .codes import Code
from .notation import CodeLike, Notation

# Common words that should not turn up in a classroom, and those that are commands in `play`.
_NOT_SECRETS = """
babe bang blow bomb bust chub coke drug hate jerk kill lewd lick nuke pimp slit thug weed
exit help hint quit
"""


def _code(word: str) -> Code:
    return tuple(map(ascii_uppercase.index, word.upper()))


@cache
def words() -> frozenset[Code]:
    """Those that may be guessed, from pyspellchecker's dictionary."""
    from spellchecker import SpellChecker

    return frozenset(_code(word) for word in SpellChecker() if re.fullmatch("[a-z]{4}", word))


@cache
def common_words() -> list[Code]:
    """Those that may be dealt, from wonderwords' lists, in alphabetical order."""
    from wonderwords import RandomWord, filter_profanity

    polite = filter_profanity(RandomWord(enhanced_prefixes=False).filter(regex="[a-z]{4}"))
    return sorted({_code(word) for word in polite if word not in _NOT_SECRETS.split()} & words())


class WordNotation(Notation):
    """A peg is a letter, or else its position on the wheel, where A is 0."""

    def positions(self, code: CodeLike) -> Code:
        parts = [
            word for peg in self._listed(code) for word in self._words(peg, run_together=False)
        ]
        pegs = list(parts[0]) if len(parts) == 1 and parts[0].isalpha() else parts
        if len(pegs) != self.game.pegs:
            raise BadInput(f"a code is {self.game.pegs} letters, such as {self.examples()}")
        return tuple(map(self._letter, pegs))

    def _letter(self, word: str) -> int:
        if re.fullmatch("[a-z]", word):
            return _code(word)[0]
        if re.fullmatch("[0-9]{1,2}", word) and int(word) < self.game.colours:
            return int(word)
        raise BadInput(f"{quoted(word)} is not a letter from A to Z")

    def check_playable(self, code: Code) -> None:
        if code not in words():
            raise BadInput(f"{self.text(code)} is not in the dictionary")

    def names(self, code: Code) -> str:
        return self.text(code)

    def summary(self) -> str:
        return "The code is a four-letter word. To guess a command, spell it out: H E L P."

    def key(self, colours: int) -> dict[str, str]:
        return {}

    def examples(self) -> str:
        return "LIAR"
