"""A board's description, from which both the bitstream and the wiring table come."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from amaranth.vendor import LatticeICE40Platform

from ..support.errors import BadInput, counted, setting
from .displays import OwnDigits, PmodDisplay
from .pins import Pin, Wire, switch
from .programmers import Programmer
from .wheels import DirectWheels, ScannedWheels


@dataclass(frozen=True, kw_only=True)
class WheelsPanel:
    """The original's front: thumbwheels, two buttons, the toggle and two digits."""

    wheels: DirectWheels | ScannedWheels
    new_code: Pin
    mark: Pin
    toggle: Pin
    display: PmodDisplay | OwnDigits

    @property
    def buttons(self) -> dict[str, Pin]:
        return {"new_code": self.new_code, "mark": self.mark}

    def wires(self, complement: bool = False) -> list[Wire]:
        toggle = switch("toggle", self.toggle, "toggle (closed: 7)")
        return [*self.wheels.wires(complement), toggle, *_shared_wires(self)]

    def shopping(self) -> list[str]:
        toggle = [] if self.toggle.fitted else ["1 toggle switch, single pole"]
        return [*self.wheels.shopping, *toggle, *_shared_shopping(self)]

    def advice(self) -> list[str]:
        return [self.wheels.advice, self.display.advice]


@dataclass(frozen=True, kw_only=True)
class ButtonsPanel:
    """Four buttons and two digits. Select and turn stand in for the wheels and the toggle."""

    select: Pin
    turn: Pin
    new_code: Pin
    mark: Pin
    display: PmodDisplay | OwnDigits

    @property
    def buttons(self) -> dict[str, Pin]:
        return {name: getattr(self, name) for name in ("select", "turn", "new_code", "mark")}

    def wires(self, complement: bool = False) -> list[Wire]:
        if complement:
            raise BadInput(
                f"{setting('complement', True)} is for thumbwheels, and the buttons panel has none"
            )
        return _shared_wires(self)

    def shopping(self) -> list[str]:
        return _shared_shopping(self)

    def advice(self) -> list[str]:
        return [self.display.advice]


Panel = WheelsPanel | ButtonsPanel


def _shared_wires(panel: Panel) -> list[Wire]:
    buttons = [
        switch(name, pin, f"{name.upper().replace('_', ' ')} button")
        for name, pin in panel.buttons.items()
    ]
    return buttons + panel.display.wires()


def _shared_shopping(panel: Panel) -> list[str]:
    count = sum(not pin.fitted for pin in panel.buttons.values())
    buttons = [f"{counted(count, 'push button')}, normally open"] if count else []
    return [*buttons, *panel.display.shopping]


@dataclass(frozen=True, kw_only=True)
class Board:
    """`programmers` are in order of preference; `advice` is printed with the wiring tables."""

    title: str
    platform: type[LatticeICE40Platform]
    programmers: Sequence[Programmer]
    wheels: WheelsPanel
    buttons: ButtonsPanel | None = None
    advice: str = ""

    def __post_init__(self) -> None:
        if not (
            isinstance(self.platform, type) and issubclass(self.platform, LatticeICE40Platform)
        ):
            raise BadInput("platform must be an iCE40 platform class, as in amaranth-boards")
        if self.clock_hz < 1e6:
            raise BadInput("the board's clock must run at 1 MHz or more")
        if not self.programmers:
            raise BadInput("a board needs a programmer, such as ICEPROG")
        for panel in self.panels.values():
            taken: dict[str, str] = {}
            for wire in panel.wires():
                if not isinstance(wire.pin.ball, str):
                    raise BadInput(f'{wire.name}: put the pin in quotes, as "{wire.pin.ball}"')
                if (other := taken.setdefault(wire.pin.ball, wire.name)) != wire.name:
                    raise BadInput(f"{other} and {wire.name} are both on pin {wire.pin.ball}")

    @property
    def clock_hz(self) -> float:
        return float(self.platform().default_clk_frequency)

    @property
    def panels(self) -> dict[Literal["wheels", "buttons"], Panel]:
        if self.buttons:
            return {"wheels": self.wheels, "buttons": self.buttons}
        return {"wheels": self.wheels}
