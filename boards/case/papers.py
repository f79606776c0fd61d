"""A card of instructions and a score sheet, to print and give away with the box."""

from collections.abc import Iterable, Sequence
from textwrap import wrap

from ...hdl.game import CLASSIC
from ...sim.games import rulebook_of
from .label import Paint

_STYLE = (
    "text { font: 3.4px Helvetica, Arial, sans-serif } "
    ".heading { font-size: 6px; font-weight: bold }"
)
_RULE = 'fill="none" stroke="#000" stroke-width=".2"'
_LINE = 4.6


def card(colours: Sequence[Paint]) -> str:
    """`colours` has what each position of a wheel stands for."""
    rulebook = rulebook_of(CLASSIC)
    marks = " ".join(f"A {mark} is for {meaning}." for mark, meaning in rulebook.meanings.items())
    paragraphs = [
        f"The box hides {rulebook.description}, which may repeat.",
        f"1. Switch on, and hold NEW CODE for a moment. You have {rulebook.usual_guesses} guesses.",
        "2. Turn the four wheels to your guess, and press MARK. The left digit counts the blacks, "
        f"and the right digit the whites. {marks}",
        "3. Write the guess and its mark on the score sheet. Four blacks win.",
        "For a harder game, put the switch at 7 before you press NEW CODE. "
        'A place may then be empty. Guess that with 6, "no peg".',
        "7, bronze, is never in a code. Use it to fill a place that you do not want to ask about. "
        "8 and 9 are the same as 0 and 1.",
    ]
    parts, y = ['<text class="heading" x="8" y="13">Master Mind Marker</text>'], 17.0
    for paragraph in paragraphs:
        for line in wrap(paragraph, 72):
            parts.append(f'<text x="8" y="{(y := y + _LINE):.1f}">{line}</text>')
        y += 1.5
    for position, colour in enumerate(colours[:8]):
        x = 8 + 16.6 * position
        parts.append(
            f'<rect x="{x:g}" y="86" width="15.6" height="12" rx="1" '
            f'fill="{colour.paint}" stroke="#555" stroke-width=".1"/>'
        )
        for words, level in (position, 91), (colour.name, 95.8):
            parts.append(
                f'<text x="{x + 7.8:g}" y="{level}" text-anchor="middle" '
                f'fill="{colour.ink}">{words}</text>'
            )
    return _page(148, 105, parts)


def score_sheet() -> str:
    """Six games to a page."""
    guesses, cell, parts = rulebook_of(CLASSIC).usual_guesses, 8, []
    for game in range(6):
        left, top = 8 + 60 * (game % 3), 14 + 116 * (game // 3)
        parts.append(f'<text x="{left}" y="{top - 2}">Guess</text>')
        parts += (
            f'<text x="{left + 36 + cell * n}" y="{top - 2}">{name}</text>'
            for n, name in enumerate("BW")
        )
        for row in range(guesses):
            y = top + cell * row
            parts.append(f'<text x="{left - 1}" y="{y + 5.3}" text-anchor="end">{row + 1}</text>')
            places = [left + cell * n for n in range(CLASSIC.pegs)] + [left + 34, left + 34 + cell]
            parts += (
                f'<rect x="{x}" y="{y}" width="{cell}" height="{cell}" {_RULE}/>' for x in places
            )
    return _page(186, 236, parts)


def _page(width: int, height: int, parts: Iterable[str]) -> str:
    size = f'width="{width}mm" height="{height}mm" viewBox="0 0 {width} {height}"'
    paper = f'<style>{_STYLE}</style><rect width="100%" height="100%" fill="#fff"/>'
    return "\n".join(
        [f'<svg xmlns="http://www.w3.org/2000/svg" {size}>', paper, *parts, "</svg>\n"]
    )
