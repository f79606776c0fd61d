"""Errors, files and outside programs. Nothing here knows of Master Mind."""
