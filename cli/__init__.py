"""The `mastermind` command."""

import atexit
import gc
import sys
from collections.abc import Sequence


def main(arguments: Sequence[str] | None = None) -> int:
    """Run a command, and return its exit status."""
    gc.set_threshold(100_000)  # Importing makes a great many objects, and next to no garbage.
    atexit.register(gc.freeze)  # Nor is there any need to look through them on the way out.
    try:
        from .app import dispatch  # Imported here, since Ctrl-C can come at any time.

        return dispatch(sys.argv[1:] if arguments is None else arguments)
    except KeyboardInterrupt:
        print("\ninterrupted", file=sys.stderr)
        return 130
