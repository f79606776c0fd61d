"""The finished circuit boards. `make pcb` makes their folders, beside this file."""

from importlib.resources import files

from ...support.errors import BadInput, listed

FOR_THE_CHIPS = ["marker-74ls", "digits"]
_TAKE_THE_PMOD = ["icebreaker", "go-board"]


def projects_for(board: str) -> list[str]:
    if board not in _TAKE_THE_PMOD:
        raise BadInput(
            f"the thumbwheel Pmod is for {listed(_TAKE_THE_PMOD)}; {board} is wired by hand"
        )
    return ["wheels-pmod"]


def files_of(project: str) -> dict[str, bytes]:
    """The KiCad project, the Gerbers, the parts list and the schematic as a PDF."""
    found = {file.name: file.read_bytes() for file in (files(__package__) / project).iterdir()}
    return dict(sorted(found.items()))
