"""Playing against the machine: the tables that people sit at, and the codebreakers."""
