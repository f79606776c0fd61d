"""Ways to sit round the machine and play. Each is a `Table`, which talks in lines of text."""
