"""Homework with a different sheet for each student. docs/homework.md describes it.

`homework` picks the problems for `names`, and `paper` prints them. `handed_in` finds the answers in
a table, and `class_list` whose they are. `marking` asks about all that is in doubt, after `judging`
each answer, and `marks` sums them up for `spreadsheet`. `moodle` exports.
"""
