"""What all records have in common."""

import hashlib

from pydantic import BaseModel, ConfigDict


class Record(BaseModel):
    model_config = ConfigDict(frozen=True)


def content_id(prefix: str, *parts: str) -> str:
    """An id that follows from the content, so the same thing found twice is one thing."""
    digest = hashlib.sha256("\0".join(parts).encode(errors="replace")).hexdigest()
    return f"{prefix}{digest[:12]}"
