import pytest

from mastermind_marker.hdl.variant import Variant

VARIANTS = {
    "classic": Variant(),
    "literal": Variant(matcher="literal"),
    "super": Variant(game="super"),
    "ttl": Variant(design="ttl"),
    "tally": Variant(matcher="tally"),
    "super tally": Variant(game="super", matcher="tally"),
}

every_variant = pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)
