"""Frozen, JSON-shaped records that every layer shares."""
