"""A request to write again after a draft lost sentences. It is not in the public interface."""

from core.records.roles import WriteRequest


class RewriteRequest(WriteRequest):
    removals: list[str]
    """Each sentence with the reason. A model wrote both, perhaps in a page's words."""
