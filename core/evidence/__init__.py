"""Passages, their ranking, and the checks that tie a claim to its quotes."""
