"""Spreadsheets as people save them, and a class's throws or tallies in them.

What is read needs a reason. What could change the result and is in doubt is asked about, and the
reader's `choices` settle it.

`sources` takes a file or text, which `delimited` or `workbook` turns into rows of `cells`.
`spreadsheet` finds the header and the body, with the words that `headings` knows. `dice` reads the
throws from the `dice_columns`, or a `tally` from those `tally_lines` that hold counts. `results`
reads the numbers that a `worksheet` has pupils collect. `wolf` has the counts of two real dice.
"""
