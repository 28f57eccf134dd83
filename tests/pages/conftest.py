"""The loopback model and search service, for pages that show real runs."""

from tests.evaluation.conftest import model, search

__all__ = ["model", "search"]
