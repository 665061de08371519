"""Typed answers.

`notation` brings the text to one spelling, `readings` finds what it may mean, `arithmetic` works
that out, and `verdict` judges it.
"""
