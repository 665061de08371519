"""What the two games share. A game is its rules, its seats and a log of events.

`log` turns events into situations, `game` rolls the dice and takes moves back, and `saving`
writes a game as text and reads it again.
"""
