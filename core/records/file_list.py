"""A request for a plan that tells of the user's files. It is not in the public interface."""

from core.records.roles import PlanRequest


class FilesPlanRequest(PlanRequest):
    file_count: int
    files: list[str]
    """Each one's name and title, if there are few."""
