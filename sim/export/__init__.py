"""Handing a design to other tools."""
