"""The research loop: one LangGraph graph, and the rules that code enforces in it."""
