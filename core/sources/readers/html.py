"""Web pages, saved or fetched: the main text without menus and adverts, through trafilatura."""

import codecs
import re
import warnings
from collections.abc import Iterator
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass
from datetime import date
from functools import cache
from types import ModuleType
from typing import Any

from core.evidence.cutting import text_pieces
from core.records.evidence import Hit
from core.sources.cleaning import storable
from core.sources.readers.decoding import decode
from core.sources.readers.limits import refusing_damage
from core.sources.readers.outline import title_of

_DECLARED = re.compile(rb"<meta[^>]+charset=[\"']?([\w-]+)", re.IGNORECASE)
_PROLOG = re.compile(r"\A\s*<\?xml[^>]*>")
# A picture's address holds the day that it was uploaded.
_DECLARATIONS = """//link[@rel='canonical'] | //script[@type='application/ld+json']
    | //meta[not(contains(concat(@property, @name, @itemprop), 'image'))]
    [not(@itemprop='copyrightYear')]"""
_NOT_ASIDE = "[not(ancestor::cite or ancestor::aside or ancestor::nav)]"
_MARKED_AS_PUBLISHED = f"""(//time[@pubdate] | //*[@itemprop='datePublished'])
    [not(ancestor::table)]{_NOT_ASIDE}"""
_IS_A_BYLINE = " or ".join(
    [
        *(
            f"contains(concat(@class, @id, @itemprop), '{name}')"
            for name in ("date", "Date", "publish", "posted", "byline", "meta", "lastmod", "datum")
        ),
        *(
            f"contains(concat(' ', @class, ' '), ' {name} ')"
            for name in ("author", "time", "timestamp", "post-info")
        ),
    ]
)
_SAYS_PUBLISHED = " or ".join(
    f"starts-with(normalize-space(), '{label}:')"
    for label in ("Published", "Posted", "Updated", "Last updated")
)
# A table of one cell, or one around the headline, only lays the page out.
_BYLINES = f"""(//time[not(ancestor::table[1][(.//td | .//th)[2]][not(.//h1)])]
    | (//*[@class or @id or @itemprop][{_IS_A_BYLINE}] | //p[{_SAYS_PUBLISHED}])
    [string-length(normalize-space()) < 200][not(ancestor::table)]){_NOT_ASIDE}"""
# What is aimed at or counted tells of no year that has passed.
_YEAR = re.compile(
    r"(?:\b(?:by|until|till|before|bis|about|around|some|over) (?:the end of )?|[$€£])\d{4}\b"
    r"|\b((?:19|20)\d\d)\b"
    r"(?! ?(?:[kcm]?[gm]|k?w|ft|lbs?|tonnes|tons|met(?:re|er)s|miles|people|euros|dollars)\b)",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Article:
    text: str
    title: str | None = None
    published: str | None = None


def read_html(content: bytes, name: str) -> Iterator[Hit]:
    article = main_text(content, name)
    title = title_of(name, article.title)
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
        published = about.date and _own_date(trafilatura.load_html(page), text)
    return Article(_paragraphs(storable(text)), storable(about.title or ""), published)


def _own_date(tree: Any, text: str) -> str | None:
    """Given a whole page, the library may take its subject's birthday for the page's date."""
    for marked in (_DECLARATIONS, _MARKED_AS_PUBLISHED):
        if stated := _date_in(tree.xpath(marked)):
            return stated
    guess = _date_in(tree.xpath(_BYLINES))
    # A page may look a year ahead. One that tells of later years, now past, was written later.
    later = range(int(guess[:4]) + 2, date.today().year + 1) if guess else ()
    return None if any(year and int(year) in later for year in _YEAR.findall(text)) else guess


def _date_in(parts: list[Any]) -> str | None:
    if not parts:
        return None
    page = _library().load_html("<html><body><p></p><p></p></body></html>")
    for part in map(deepcopy, parts):
        part.tail = None
        page.body.append(part)
    found: str | None = _library().extract_metadata(page, extensive=False).date
    return found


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
