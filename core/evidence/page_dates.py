"""A page's own date may say how recent a claim is, but not when anything happened."""

import re
from collections.abc import Sequence

from core.evidence.dates import DATE, date_parts
from core.records.evidence import Evidence, Source

_ISO = re.compile(r"\d{4}(?:-\d\d){0,2}(?!\d)")
_WRITTEN = re.compile(rf"{DATE.pattern}|\b{_ISO.pattern}")
_DATES_A_PAGE = re.compile(
    r"\b(?:as (?:of|at)|dated|(?:page|source|post|article)s? (?:\w+ ){0,2}"
    r"(?:published|updated|posted) (?:in|on)|stand|a fecha de) (?:early |mid-|late )?$",
    re.I,
)
_PAGE = re.compile(r"\b(?:page|source|article|report|post|guide|website)s?\b", re.I)
_YEAR = re.compile(r"\b(?:1[89]|20)\d\d\b")


def dated_title(source: Source) -> str:
    """For a model, which cannot otherwise tell the newer of two pages."""
    return f"{source.title} (dated {source.published})" if source.published else source.title


def without_page_dates(claim: str, evidence: Sequence[Evidence]) -> str:
    """Less the date of "as of March 2026" or "a page from 2019", if it is a cited page's."""
    # A quote that gives a year of its own is as of that year.
    dated = (_ISO.match(one.published or "") for one in evidence if not _YEAR.search(one.quote))
    published = [_parts(found[0]) for found in dated if found]
    for found in reversed(list(_WRITTEN.finditer(claim))) if published else ():
        before = claim[: found.start()]
        is_of_a_page = (
            _DATES_A_PAGE.search(before)
            or _PAGE.match(claim, found.end() + 1)
            or (before.endswith(" from ") and _PAGE.search(before))
        )
        if is_of_a_page and any(_agree(_parts(found[0]), one) for one in published):
            claim = before + claim[found.end() :]
    return claim


def _parts(written: str) -> Sequence[int]:
    if in_words := DATE.fullmatch(written):
        return date_parts(in_words)
    return [*map(int, written.split("-")), 0, 0][:3]


def _agree(claimed: Sequence[int], published: Sequence[int]) -> bool:
    return all(part in (0, own) for part, own in zip(claimed, published, strict=True))
