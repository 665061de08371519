"""Problems made from a seed. docs/homework.md says what may never change in them.

`families` holds a module for each chapter or topic. A family's function takes a `draw`, and writes
a `Draft` with the help of `stories`, `calculation`, `binomial_steps`, `look_up` and `choices`.
`family` turns the first sound draft into a `problem`.
"""
