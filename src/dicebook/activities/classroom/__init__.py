"""A teacher's three activities, each a `spreadsheet_activity` with a `preview` of what it has read.

`fairness_test` tests a class's throws, and shows a `fairness_report`. `homework_desk` keeps a list
of `homework_entry`s, and shows the `homework_forms` and a `marks_report`. `class_results` piles
up what one of the `lessons` collects, and shows it in `result_charts`.
"""
