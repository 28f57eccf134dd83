"""Keeping web results to some sites and to recent pages, whatever the service made of it."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from urllib.parse import urlsplit

from core.records.evidence import Hit
from core.records.options import RECENCY_DAYS, Recency


@dataclass(frozen=True)
class WebFilter:
    sites: Sequence[str] = ()
    exclude_sites: Sequence[str] = ()
    recency: Recency | None = None

    def with_operators(self, query: str) -> str:
        """The query as search engines take it."""
        wanted = " OR ".join(f"site:{site}" for site in self.sites)
        unwanted = (f"-site:{site}" for site in self.exclude_sites)
        # A word that begins with "!" would choose an engine, or send the search elsewhere.
        return " ".join(filter(None, [query.replace("!", " "), wanted, *unwanted]))

    def allows_site(self, url: str) -> bool:
        host = f".{urlsplit(url).hostname or ''}".rstrip(".")

        def among(sites: Sequence[str]) -> bool:
            return any(host.endswith(f".{site}") for site in sites)

        return (not self.sites or among(self.sites)) and not among(self.exclude_sites)

    def allows(self, hit: Hit) -> bool:
        """A page that gives no date stays in."""
        if self.recency and hit.published:
            oldest = date.today() - timedelta(days=RECENCY_DAYS[self.recency])
            if hit.published < oldest.isoformat():
                return False
        return self.allows_site(hit.url or "")
