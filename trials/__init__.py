"""Trials of reliability, against loopback servers. Run them with `python -m trials`."""
