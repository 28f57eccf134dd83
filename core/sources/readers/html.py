"""Web pages, saved or fetched: the main text without menus and adverts, through trafilatura."""

import codecs
import re
import warnings
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from pathlib import PurePosixPath
from types import ModuleType

from core.evidence.cutting import text_pieces
from core.records.evidence import Hit
from core.sources.cleaning import storable
from core.sources.readers.decoding import decode
from core.sources.readers.limits import refusing_damage

_DECLARED = re.compile(rb"<meta[^>]+charset=[\"']?([\w-]+)", re.IGNORECASE)
_PROLOG = re.compile(r"\A\s*<\?xml[^>]*>")


@dataclass(frozen=True)
class Article:
    text: str
    title: str | None = None
    published: str | None = None


def read_html(content: bytes, name: str) -> Iterator[Hit]:
    article = main_text(content, name)
    title = article.title or PurePosixPath(name).stem
    for _, text in text_pieces(article.text):
        yield Hit(
            source_id=name, title=title, location=name, published=article.published, text=text
        )


def main_text(content: bytes, name: str, charset: str | None = None) -> Article:
    """Raises InvalidInputError."""
    trafilatura = _library()
    page = _PROLOG.sub("", _decoded(content, name, charset))
    if "<body" not in page.lower():
        page = f"<html><body>{page}</body></html>"
    with refusing_damage(name, "a web page"):
        options = trafilatura.settings.Extractor(recall=True, comments=False)
        # Below its usual minimum, the library flattens a page, menus and tables and all.
        options.min_extracted_size = 1
        text = trafilatura.extract(page, options=options) or ""
        # The extensive search would take any date in the text for the page's own.
        about = trafilatura.extract_metadata(page, extensive=False)
    return Article(_paragraphs(storable(text)), storable(about.title or ""), about.date)


def _decoded(content: bytes, name: str, charset: str | None) -> str:
    declared = _DECLARED.search(content[:4096])
    # Pages often declare an encoding that they are not in, but are rarely UTF-8 by accident.
    for encoding in ("utf-8-sig", charset, declared[1].decode() if declared else None):
        with suppress(ValueError, LookupError):
            if encoding and b"\0" not in content:
                western = codecs.lookup(encoding).name == "iso8859-1"
                return content.decode("cp1252" if western else encoding)
    return decode(content, name)


def _paragraphs(text: str) -> str:
    """The library ends a paragraph with one line break, which we would read as wrapping."""
    lines = "\n".join(line.strip() for line in text.split("\n") if line.strip())
    # Nor does it part one table from the next, whose header is the row above a rule.
    return re.sub(r"(?<!\|)\n|\n(?!\|)|\n(?=.*\n\|---)", "\n\n", lines)


@cache
def _library() -> ModuleType:
    # It warns that a kind of proxy is not installed, although we never let it download.
    with warnings.catch_warnings(action="ignore"):
        import trafilatura

    return trafilatura
