"""Our loop beside three other designs, on the same questions, model and sources."""
