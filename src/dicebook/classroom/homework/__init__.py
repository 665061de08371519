"""Homework with a different sheet for each student. docs/homework.md describes it.

`homework` picks the problems for the `names`, `paper` and `word` print them, and `moodle` exports
them.
`handed_in` finds the answers in a spreadsheet, and `class_list` whose they are. `judging` takes one
answer, and `marking` all of them, with a query for each doubt. `marks` is the result, which `xlsx`
writes to a file.
"""
