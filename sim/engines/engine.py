"""What every engine offers."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ...support.errors import BadInput
from .samples import Samples


class Inputs(NamedTuple):
    rst: int = 0
    wheels: int = 0
    extended: int = 0
    new_code: int = 0
    mark: int = 0


# A step is known by its identity, so that one that is used again is quickly recognised.
@dataclass(frozen=True, eq=False)
class Step:
    """Apply the inputs, and make rising edges."""

    inputs: Inputs
    cycles: int
    until_idle: bool = False
    """Stop at the first edge that leaves `busy` low. If none does, skip all later steps."""


class Engine(ABC):
    """Runs a core, touching nothing but its inputs and its clock."""

    stride: int
    """Cycles that take a small fraction of a second. Long runs are made in pieces of this size."""

    @abstractmethod
    def play(self, steps: Sequence[Step], *, trace: bool = False) -> Samples:
        """Sample the probes after each step and, with `trace`, before each edge too."""

    def copy(self) -> "Engine":
        """Another, in the same state."""
        raise BadInput("only a simulated machine can be copied; `twin` gives a new one like this")

    def close(self) -> None:  # noqa: B027  Most engines hold nothing.
        """Let go of anything that another engine may need."""
