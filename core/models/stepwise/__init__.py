"""The roles in small steps, where code does everything but pick the answer out of a passage.

A small language model does that one thing; for `builtin`, code does it too. The grammar rules
are for English. A question in another language is researched whole.
"""
