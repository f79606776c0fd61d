def miswired(parts, place, net):
    """A copy of the circuit with one pin, such as "U5.I1", on another net or on none."""
    reference, pin = place.split(".")

    def moved(part):
        nets = {name: old for name, old in part.nets.items() if name != pin}
        return part._replace(nets=nets | ({pin: net} if net else {}))

    assert any(part.reference == reference for part in parts)
    return [moved(part) if part.reference == reference else part for part in parts]
