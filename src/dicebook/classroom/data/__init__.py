"""Throws of real dice: a class's own, a simulated sample, and Wolf's counts.

`reading` takes a file or text. `delimited` or `workbook` turns it into rows of `cells`, `header`
and `layout` find the dice in them, and `sheet` yields the throws.
"""
