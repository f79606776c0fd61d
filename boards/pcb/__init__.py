"""The 74LS circuit as things to buy and to wire."""
