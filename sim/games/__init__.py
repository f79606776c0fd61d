"""The game, apart from the machine: colours, codes, rules and codebreakers."""
