"""Keeping WebAssembly within a limit on address space, such as `ulimit -v` sets."""

import wasmtime


def in_little_address_space(config: wasmtime.Config) -> wasmtime.Config:
    """Left to itself, wasmtime reserves over 4 GB for each memory, to save checking addresses."""
    config.memory_reservation = 0
    config.memory_guard_size = 2**16
    config.memory_reservation_for_growth = 2**24
    return config
