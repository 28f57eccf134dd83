"""What the Settings page saves."""

from pydantic import Field

from core.records.base import Record
from core.records.options import Depth, RoleName


class Defaults(Record):
    """What a run uses when nobody chooses. An empty model or list is left to the machine."""

    model: str | None = None
    role_models: dict[RoleName, str] = {}
    sources: list[str] = []
    depth: Depth = "standard"


class SavedKey(Record):
    key: str = Field(repr=False)
    address: str
    """The only address that it may be sent to. Empty for the service's own."""


class Saved(Record):
    addresses: dict[str, str] = {}
    """By the service's name, as are the keys."""
    keys: dict[str, SavedKey] = {}
    defaults: Defaults = Defaults()
    reading_model: str | None = None
