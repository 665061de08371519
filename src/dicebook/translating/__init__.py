"""Makes a page of another language from the English one and its catalogue.

docs/translating.md describes the catalogues.

passages    the pieces that are translated one by one, and the interface to a translator
prose       finds them in Markdown
code        finds them in Python
notation    a language's way to write numbers and formulas
pages       whole pages
"""
