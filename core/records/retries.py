"""Requests that say what went wrong last time. They are not in the public interface."""

from core.records.roles import ReadRequest, WriteRequest


class RereadRequest(ReadRequest):
    refused: list[str]
    """Each calculation that failed, with its error."""


class RewriteRequest(WriteRequest):
    removals: list[str]
    """Each sentence with the reason. A model wrote both, perhaps in a page's words."""
