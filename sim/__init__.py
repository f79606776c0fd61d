"""The machine in simulation."""

from typing import TYPE_CHECKING

from .games.codes import GrandMark, Mark
from .machine import Machine

if TYPE_CHECKING:
    from .verification import Verdict, verify

__all__ = ["GrandMark", "Machine", "Mark", "Verdict", "verify"]


def __getattr__(name: str) -> object:
    if name not in ("Verdict", "verify"):
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from . import verification  # Late, since NumPy is slow to import.

    return getattr(verification, name)
