"""Making outside text and addresses safe to store and to show."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime
from email.utils import parsedate_to_datetime
from urllib.parse import urlsplit

from core.records.evidence import Hit


def storable(text: str) -> str:
    """Without null characters and halves of surrogate pairs, which databases refuse."""
    return text.encode(errors="replace").decode().replace("\0", "")


def listed(items: Sequence[object], most: int) -> str:
    """Such as "3, 4, 9 and 12 more"."""
    shown = storable(", ".join(map(str, items[:most])))
    return f"{shown} and {len(items) - most:,} more" if len(items) > most else shown


def web_address(url: object) -> str | None:
    """The address if it is http(s), else None: any other scheme could run code when clicked."""
    if not isinstance(url, str) or not url.strip().isprintable():
        return None
    try:
        parts = urlsplit(url.strip())
    except ValueError:
        return None
    return url.strip() if parts.scheme in ("http", "https") and parts.hostname else None


def _iso_date(text: str | None) -> str | None:
    for parse in (datetime.fromisoformat, parsedate_to_datetime):
        with suppress(ValueError):
            return parse(text or "").date().isoformat()
    return None


def web_hit(
    url: object, title: str | None, text: str | None, date: str | None = None
) -> Hit | None:
    """A search result, or None if it has no web address."""
    address = web_address(url)
    if address is None:
        return None
    return Hit(
        source_id=address,
        url=address,
        title=" ".join(storable(title or "").split()) or address,
        text=storable(text or "").strip(),
        published=_iso_date(date),
    )
