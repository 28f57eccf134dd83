"""The pages that a run has met, so that one page is one source however it was found."""

import re
import threading
from collections.abc import Callable, Iterable
from urllib.parse import parse_qsl, unquote, urlsplit

from core.records.evidence import Hit

_TRACKING = re.compile(r"utm_\w+|fbclid|gclid|msclkid|mc_[ce]id|ref_src", re.IGNORECASE)
_VARIANT_HOST = re.compile(r"^(www|m)\.|(?<=\.)m\.(?=wikipedia\.org$)")


def page_key(url: str) -> str:
    """The same for addresses that differ only in ways that do not change the page."""
    parts = urlsplit(url)
    host = _VARIANT_HOST.sub("", re.sub(r":(80|443)$", "", parts.netloc.lower()))
    path = re.sub(r"/(index\.html?)?$", "", unquote(parts.path))
    fields = parse_qsl(parts.query, keep_blank_values=True)
    return f"{host}{path}?{sorted(f for f in fields if not _TRACKING.fullmatch(f[0]))}"


class SeenPages:
    """Shared by a run's sources, which search in parallel."""

    def __init__(self) -> None:
        self._first: dict[str, Hit] = {}
        self._whole: dict[str, Hit | None] = {}
        self._locks: dict[str, threading.Lock] = {}

    def merged(self, hits: Iterable[Hit]) -> list[Hit]:
        """Each page once, under the address that the run first met it by."""
        unique: dict[str, Hit] = {}
        for hit in hits:
            key = page_key(hit.source_id)
            first = self._first.setdefault(key, hit)
            address = {"source_id": first.source_id, "url": first.url}
            unique.setdefault(key, hit.model_copy(update=address))
        return list(unique.values())

    def whole(self, snippet: Hit, fetch: Callable[[Hit], Hit | None]) -> Hit:
        """The whole page, else the snippet. No page is fetched twice, even if that failed."""
        key = page_key(snippet.source_id)
        with self._locks.setdefault(key, threading.Lock()):
            if key not in self._whole:
                self._whole[key] = fetch(snippet)
        return self._whole[key] or snippet
