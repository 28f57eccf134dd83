"""Where evidence comes from. A new source is one file, and one row in `catalog`."""
