"""Ways of marking, and the socket that they share."""

import inspect

from ...support.errors import BadInput
from ..game import Game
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
        matcher = MATCHERS[matcher]
    if isinstance(matcher, type) and issubclass(matcher, Matcher):
        has_sizes = inspect.signature(matcher).parameters  # It may be written for just one game.
        matcher = matcher(pegs=game.pegs, colours=game.colours) if has_sizes else matcher()
    if not isinstance(matcher, Matcher):
        raise BadInput(f"matcher must be {', '.join(MATCHERS)} or a Matcher, not {matcher!r}")
    if not hasattr(matcher, "size"):
        raise BadInput(f"{type(matcher).__name__}.__init__ must call super().__init__")
    if matcher.size != game:
        raise BadInput(f"the matcher is built for {matcher.size}, but the marker for {game}")
    return matcher
