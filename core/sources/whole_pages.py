"""From a search engine's snippets to whole pages."""

import re
import time
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor

from core.calls import wait_for
from core.errors import InvalidInputError
from core.records.evidence import Hit
from core.sources.cleaning import storable
from core.sources.download import Download, NotFetchedError, download
from core.sources.readers.decoding import decode
from core.sources.readers.html import Article, main_text
from core.sources.readers.pdf import is_pdf, pdf_pages
from core.sources.setup import SourceSetup

PAGES_FETCHED = 4
PAGE_SECONDS = 10.0
MOST_PAGE_CHARACTERS = 200_000
# Finding the main text cannot be interrupted, so it is given a bounded amount.
_MOST_HTML_BYTES = 3_000_000
_HTML = re.compile(rb"<(!doctype html|html|head|body)\b", re.IGNORECASE)


def with_whole_pages(
    snippets: Iterable[Hit],
    setup: SourceSetup,
    limit: int,
    fetch: Callable[[Hit], Hit | None] | None = None,
    pages: int = PAGES_FETCHED,
) -> list[Hit]:
    """Filtered and merged, with the best ones read in full."""
    hits = setup.seen.merged(filter(setup.web_filter.allows, snippets))[:limit]
    read = fetch or (lambda hit: _fetch(hit, setup))
    with ThreadPoolExecutor(pages) as pool:
        whole = list(pool.map(lambda hit: setup.seen.whole(hit, read), hits[:pages]))
    # Only now is the date of most pages known.
    return [hit for hit in whole + hits[pages:] if hit.text and setup.web_filter.allows(hit)]


def _fetch(snippet: Hit, setup: SourceSetup) -> Hit | None:
    try:
        page = wait_for(download(snippet.source_id, setup.settings), setup.check, PAGE_SECONDS)
        article = _read(page, setup.check)
    except (NotFetchedError, TimeoutError, InvalidInputError):
        return None
    # A page with less to say than its snippet is a cookie notice or a sign-in form.
    if len(article.text) < len(snippet.text) or not setup.web_filter.allows_site(page.url):
        return None
    published = snippet.published or article.published
    return snippet.model_copy(
        update={"text": article.text[:MOST_PAGE_CHARACTERS], "published": published}
    )


def _read(page: Download, check: Callable[[], None]) -> Article:
    if is_pdf(page.content):
        text, deadline = "", time.monotonic() + PAGE_SECONDS
        for _, part in pdf_pages(page.content, page.url):
            check()
            text += f"{part}\n\n"
            if len(text) > MOST_PAGE_CHARACTERS or time.monotonic() > deadline:
                break
        return Article(text.strip())
    if "html" in page.media_type or _HTML.search(page.content[:2000]):
        return main_text(page.content[:_MOST_HTML_BYTES], page.url, page.charset)
    if page.media_type.startswith("text/"):
        return Article(storable(decode(page.content, page.url)).strip())
    raise NotFetchedError("neither text nor PDF")
