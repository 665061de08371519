"""Throws and counts of real dice: a class's own, a simulated sample, and Wolf's.

What is clear is read. What could change the result and is in doubt is asked about, and the reader's
`choices` settle it.

`reading` takes a file or text, which `delimited` or `workbook` turns into rows of `cells`. A
`sheet` is a `tally`, or else `header` and `layout` find its dice. `headings` knows the words.
"""
