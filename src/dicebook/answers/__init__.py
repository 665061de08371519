"""Typed answers. Nothing is passed over: what is not understood is named, and asked for again.

`tokens` cuts the text into `numerals` and the `words` that are known. The `grammar` makes a `tree`
of each statement, and `arithmetic` works it out. `readings` asks about whatever has two meanings.
`verdict` judges a number, as closely as `precision` says, and `formulas` judges a formula. `checks`
is for the asserts of a coding exercise, and loads the `_check` modules to explain a failure. `dice`
reads dice notation with the same grammar.
"""
