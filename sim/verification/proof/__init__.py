"""Proving that the referee never objects, whatever is done to the controls and for however long.

argument.py   the steps of the proof. Start here
facts.py      guessing facts about the registers, from states that samples.py has seen
induction.py  keeping the facts that always hold, and proving the handshake from them
marking.py    proving one marking right, from any state that fits those facts
doubt.py      a case that a step could not rule out, and the registers that are to blame
search.py     looking for a script that leads from power-on to a real fault
"""
