"""Everything that a reader sees is worded here, so that a catalogue can translate all of it.

`catalogue` holds the language in force, `sentences` fills sentences in, and `numbers` writes
numbers.
"""
