"""How the product holds up with many runs and a large library."""
