"""DuckDuckGo's plain HTML results.

The usual client library fixes the address, and reports being blocked as finding nothing.
"""

from typing import Any
from urllib.parse import parse_qs, urlsplit

from core.errors import SearchError
from core.records.evidence import Hit
from core.sources.cleaning import web_address, web_hit
from core.sources.service import WebService
from core.sources.setup import SourceSetup
from core.sources.whole_pages import with_whole_pages

_BLOCKED = (
    "DuckDuckGo is blocking searches from this machine",
    "wait a while, or choose another source",
)
SERVICE = WebService("DuckDuckGo", "duckduckgo_base_url", dict.fromkeys((202, 403, 418), _BLOCKED))


class DuckDuckGoSearch:
    def __init__(self, setup: SourceSetup) -> None:
        SERVICE.address(setup.settings)
        self._setup = setup

    def search(self, query: str, *, limit: int) -> list[Hit]:
        from lxml import etree, html

        wanted = self._setup.web_filter
        fields = {"q": wanted.with_operators(query), "b": ""}
        if wanted.recency:
            fields["df"] = wanted.recency[0]
        reply = SERVICE.ask(self._setup, "/html/", fields, post=True)
        try:
            page = html.fromstring(reply.content, parser=html.HTMLParser(encoding="utf-8"))
        except etree.ParserError:
            raise SearchError(*_BLOCKED) from None
        results = page.find_class("result")
        if not results and not page.find_class("no-results"):
            # Only the page that says so means that nothing was found.
            is_challenge = b"anomaly" in reply.content or b"challenge-form" in reply.content
            raise SearchError(*_BLOCKED) if is_challenge else SERVICE.unreadable()
        return with_whole_pages(filter(None, map(_hit, results)), self._setup, limit)


def _hit(result: Any) -> Hit | None:
    links = result.find_class("result__a")
    if not links or "result--ad" in result.classes:
        return None
    link = links[0].get("href", "")
    url = web_address(f"https:{link}" if link.startswith("//") else link)
    if url and urlsplit(url).hostname == "duckduckgo.com":
        # Its own links are adverts, or detours that name the real address.
        url = parse_qs(urlsplit(url).query).get("uddg", [""])[0]
    snippet = " ".join(part.text_content() for part in result.find_class("result__snippet"))
    return web_hit(url, links[0].text_content(), " ".join(snippet.split()))
