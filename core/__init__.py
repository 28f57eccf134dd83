"""Everything the product does, apart from drawing pages and writing SQL."""

__version__ = "0.6.7"
