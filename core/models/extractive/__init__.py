"""The optional reading model: a downloaded network that points at an answer, and writes nothing."""
