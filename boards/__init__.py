"""The machine on an iCE40 board. These names are what a board's description is written in."""

from .board import Board, ButtonsPanel, SerialPanel, WheelsPanel
from .displays import OwnDigits, PmodDisplay
from .pins import Pin, fitted, header
from .programmers import ICEPROG, ICEPROG_FT232H, Programmer
from .wheels import DirectWheels, ScannedWheels

__all__ = [
    "ICEPROG",
    "ICEPROG_FT232H",
    "Board",
    "ButtonsPanel",
    "DirectWheels",
    "OwnDigits",
    "Pin",
    "PmodDisplay",
    "Programmer",
    "ScannedWheels",
    "SerialPanel",
    "WheelsPanel",
    "fitted",
    "header",
]
