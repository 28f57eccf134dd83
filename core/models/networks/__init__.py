"""Two optional downloads: a network that points at an answer, and one that judges a claim.

Neither writes anything. They run in NumPy, as PyTorch would add gigabytes for these few lines.
"""
