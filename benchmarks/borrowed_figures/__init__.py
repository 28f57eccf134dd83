"""Whether a real figure, given to the wrong thing, gets into an answer."""
