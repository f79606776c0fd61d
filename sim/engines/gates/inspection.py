"""Looking over a design before Amaranth writes it as RTLIL, for what would go wrong there."""

from collections.abc import Iterator
from typing import Any

from amaranth import Const, Elaboratable, Signal, Value
from amaranth.hdl import Fragment

from ....support.errors import BadInput

_WIDEST_VALUE = 2**16
_PARTS = ("lhs", "rhs", "operands", "parts", "value", "offset", "test", "cases")


def inspected(design: Elaboratable) -> Fragment:
    """Elaborate it, and close up any space in a name, which RTLIL cannot hold."""
    top: Fragment = Fragment.get(design, platform=None)
    for _, fragment in fragments_of(top):
        fragment.subfragments[:] = [
            (inner, name and "_".join(name.split()), *rest)
            for inner, name, *rest in fragment.subfragments
        ]
        for value in values_in(fragment):
            if isinstance(value, Signal):
                value.name = "_".join(value.name.split())
            elif getattr(value, "operator", "") == "<<" and len(value) > _WIDEST_VALUE:
                raise BadInput(
                    f"the shift on line {value.src_loc[1]} is by a number of "
                    f"{len(value.operands[1])} bits, which makes a value {len(value):,} bits wide; "
                    "shift by a slice of that number"
                )
    return top


def fragments_of(top: Fragment, path: str = "") -> Iterator[tuple[str, Fragment]]:
    """A module and all within it, each after a path such as `adder.carry.`."""
    yield path, top
    for number, (inner, name, *_) in enumerate(top.subfragments):
        yield from fragments_of(inner, f"{path}{name or f'U{number}'}.")


def values_in(fragment: Fragment) -> Iterator[Any]:
    """Every signal and expression in a module's own statements, once."""
    pending: list[object] = list(reversed(fragment.statements.values()))
    seen = set()
    while pending:
        part = pending.pop()
        if isinstance(part, list | tuple):
            pending += reversed(part)
        elif not isinstance(part, str | int | None) and id(part) not in seen:
            seen.add(id(part))
            if isinstance(part, Value):
                yield part
            if not isinstance(part, Signal | Const):
                pending += (getattr(part, name) for name in reversed(_PARTS) if hasattr(part, name))
