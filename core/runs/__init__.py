"""Starting, executing, stopping and resuming runs: all that the front ends call."""
