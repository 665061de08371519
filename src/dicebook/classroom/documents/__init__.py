"""What is printed, described once. docs/homework.md has the rules.

A document is pages of `blocks`. `web` writes them as HTML, and `docx` as a Word file. For that,
`formulas` finds the calculations in plain text, and `omml` is Word's markup for them.
"""
