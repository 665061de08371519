"""Problems made from a seed. docs/homework.md says what may never change in them.

`families` holds a module for each chapter. A family's function takes a `draw`, and writes a `Draft`
with the help of `stories`, `calculation` and `binomial_steps`. `family` turns the first sound draft
into a `problem`.
"""
