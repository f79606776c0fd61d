"""Checking a marker through its ports: every secret against every guess, and the handshake."""

from .costs import Cost, cost
from .verdict import Verdict
from .whole import verify

__all__ = ["Cost", "Verdict", "cost", "verify"]
