"""Tables as people save them, and real dice: a class's own, a simulated sample, and Wolf's.

What is read needs a reason. What could change the result and is in doubt is asked about, and the
reader's `choices` settle it.

`reading` takes a file or text, which `delimited` or `workbook` turns into rows of `cells`, and
`table` into a header and a body. A `sheet` of dice is a `tally`, or else `layout` finds its dice.
`headings` knows the words. A homework's answers are a `table` too.
"""
