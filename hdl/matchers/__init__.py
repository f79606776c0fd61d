"""Ways of marking, and the socket that they share."""

import inspect

from ...support.errors import BadInput
from ..game import Game
from .grand import GrandMatcher
from .slipped import LiteralMatcher, SlippedMatcher
from .socket import Matcher
from .tally import TallyMatcher

__all__ = ["MATCHERS", "Matcher", "MatcherLike", "fitted"]

MATCHERS: dict[str, type[Matcher]] = {
    "latched": SlippedMatcher,
    "literal": LiteralMatcher,
    "tally": TallyMatcher,
}

MatcherLike = str | type[Matcher] | Matcher


def fitted(matcher: MatcherLike, game: Game) -> Matcher:
    """A matcher for this game, from its name, its class or itself."""
    if isinstance(matcher, str) and matcher in MATCHERS:
        matcher = GrandMatcher if (matcher, game.peg) == ("latched", "piece") else MATCHERS[matcher]
    if isinstance(matcher, type) and issubclass(matcher, Matcher):
        matcher = _made(matcher, game)
    if not isinstance(matcher, Matcher):
        raise BadInput(f"matcher must be {', '.join(MATCHERS)} or a Matcher, not {matcher!r}")
    if not hasattr(matcher, "size"):
        raise BadInput(f"{type(matcher).__name__}.__init__ must call super().__init__")
    if matcher.size != game:
        raise BadInput(f"the matcher is built for {matcher.size}, but the marker for {game}")
    return matcher


def _made(kind: type[Matcher], game: Game) -> Matcher:
    """A user's class may take a game, or only its size, or be written for just one."""
    parameters = inspect.signature(kind).parameters
    if "game" in parameters or any(each.kind == each.VAR_KEYWORD for each in parameters.values()):
        return kind(game=game)
    if not parameters:
        return kind()
    if game.peg != "colour":
        raise BadInput(f"for the {game.name} game, {kind.__name__} must pass on the argument game")
    return kind(pegs=game.pegs, colours=game.colours)
