"""Homework with a different sheet for each student. docs/homework.md describes it.

A `plan` lists the `tasks`, drawn or her `own`, with the `grades`, and `plan_file` saves it.
`homework` joins it to the `names`, `paper` and `word` print it, and `moodle` exports it.
`handed_in` finds the answers in a spreadsheet, and `class_list` whose they are. `judging` takes one
problem, and `marking` all of them, with a query for each doubt. `marks` is the result, which `xlsx`
writes to a file.
"""
