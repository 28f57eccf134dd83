"""Someone who has signed in to a team's server."""

from core.records.base import Record


class Visitor(Record):
    name: str
    """The display name, or the e-mail address that the identity provider gave."""
    admin: bool = False
