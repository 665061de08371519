"""The calculator. `topics` lists its questions, and each of the other modules but these words some:

`calculator` is the activity, which shows a question's `form` and its `result`. `writing` spells
numbers and lines of working, `scripts` spells Python, and `pictures` draws. No module here holds
mathematics that a reader could not call: that is in `pools`, `statistics`, `kniffel` and `chains`.
"""
