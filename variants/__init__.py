"""Choosing a machine, and handing it to other tools."""
