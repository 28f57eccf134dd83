"""Making outside text and addresses safe to store and to show."""

from urllib.parse import urlsplit


def storable(text: str) -> str:
    """Without null characters and halves of surrogate pairs, which databases refuse."""
    return text.encode(errors="replace").decode().replace("\0", "")


def web_address(url: object) -> str | None:
    """The address if it is http(s), else None: any other scheme could run code when clicked."""
    if not isinstance(url, str) or not url.strip().isprintable():
        return None
    try:
        parts = urlsplit(url.strip())
    except ValueError:
        return None
    return url.strip() if parts.scheme in ("http", "https") and parts.hostname else None
