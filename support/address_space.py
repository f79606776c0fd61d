"""Whether this process may reserve as much memory as it likes."""

import sys


def is_limited() -> bool:
    """As by `ulimit -v`, which is usual on a server that many people share."""
    if sys.platform == "win32":
        return False
    import resource

    return resource.getrlimit(resource.RLIMIT_AS)[0] != resource.RLIM_INFINITY
