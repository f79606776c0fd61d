"""The machine, in Amaranth."""

from ..support.errors import BadInput, CheckFailed
from .marker import Marker
from .matchers.socket import Matcher

__all__ = ["BadInput", "CheckFailed", "Marker", "Matcher"]
