"""A line under "Results for 2023" is of 2023, though its quote does not say so."""

import re
from collections.abc import Sequence

from core.evidence.dates import DATE
from core.evidence.figures import Figure, find_figures, years_in
from core.evidence.file_years import OF_ANOTHER_YEAR
from core.evidence.markdown_headings import may_be_a_heading, sections, without_heading_marks
from core.evidence.tables import less_bulk_rows
from core.evidence.text import sentences
from core.graph.findings import quote_as_evidence
from core.graph.stock import Stock
from core.records.evidence import Evidence

_STANDS_ALONE = re.compile(r"(?:\*\*)?\w[^|]{0,120}(?<![.!?,;])")
# These say when a page or a picture was made, and not what year the page's figures are of.
_DATES_THE_PAGE = re.compile(
    r"(?i)\b(?:date|sent|published|posted|updated|reviewed|revised|modified|copyright|photo|image)"
    r"(?::|(?: on| in)?(?: \w+)? \d)(?<! for \d)"
)
_ENDS_A_PERIOD = re.compile(r"(?i)\b(?:to|end(?:ed|ing)) $")
_OF_ANOTHER_YEAR = re.compile(rf"{OF_ANOTHER_YEAR.pattern}|\bwill\b")
_NEXT_PHRASE = re.compile(
    r"[;,] (?!at )| (?:to|and|but|while|whereas|against|than|compared|up|down) "
)
_OPENS_WITH_A_YEAR = re.compile(r"(?:In|For|During) \d{4}, ")


def headings_that_date(stock: Stock, text: str, cited: Sequence[Evidence]) -> list[Evidence]:
    """Those over its quotes with one of its years. None, if it may give an amount another."""
    years, found = years_in(text), {}
    for item in less_bulk_rows(cited) if years else ():
        heading = _year_heading(item)
        if not heading or years_in(item.quote) or _OF_ANOTHER_YEAR.search(item.quote):
            continue
        amounts = (one for one in amounts_in(text) if stock.lines_giving(one, [item]))
        if not all((_years_beside(one) or years) <= years_in(heading) for one in amounts):
            return []
        if years & years_in(heading):
            above = quote_as_evidence(item, item.passage, heading, stock.round)
            found[above.id] = above
    return list(found.values())


def misdates_an_amount(stock: Stock, text: str, evidence: Sequence[Evidence]) -> bool:
    """Whether it gives an amount one year, where each line that has the amount is of another."""
    for amount in amounts_in(text):
        claimed = _years_beside(amount)
        quoted = [
            years_in(" and ".join([_year_heading(item) or item.title, *line.in_mind]))
            for item in evidence
            for line in stock.lines_giving(amount, [item])
        ]
        if claimed and quoted and all(one and not one & claimed for one in quoted):
            return True
    return False


def amounts_in(text: str) -> list[Figure]:
    return [one for one in find_figures(text) if not (one.is_year or one.ends_a_split_year)]


def _years_beside(amount: Figure) -> set[str]:
    own = f"{_NEXT_PHRASE.split(amount.before)[-1]} {_NEXT_PHRASE.split(amount.after)[0]}"
    opening = _OPENS_WITH_A_YEAR.match(amount.found_in)
    return years_in(own) or years_in(opening[0] if opening else "")


def _year_heading(item: Evidence) -> str:
    """The one above the quote, as the passage writes it, unless another year comes between."""
    before, _, after = item.passage.partition(item.quote)
    if item.quote in after:
        return ""
    *_, (marked, _) = sections(before)
    between: set[str] = set()
    for block in reversed(re.split(r"\n\s*\n|\n(?=#)", before)):
        first = "".join(sentences(block)[:1])
        if may_be_a_heading(first):
            is_a_heading = without_heading_marks(first) in map(str.strip, marked)
        else:
            is_a_heading = bool(_STANDS_ALONE.fullmatch(first))
        if is_a_heading and _is_a_dateline(first) and not may_be_a_heading(first):
            continue
        if is_a_heading and _OF_ANOTHER_YEAR.search(first):
            break
        between |= years_in(block)
        if is_a_heading and years_in(first):
            return first if between <= years_in(first) and not _is_a_dateline(first) else ""
    return ""


def _is_a_dateline(text: str) -> bool:
    """A day alone is one too, but not in a marked heading such as "## Meeting on 4 May 2023"."""
    days = (one for one in DATE.finditer(text) if (one[1] or one[3]) and not may_be_a_heading(text))
    is_of_a_day = any(not _ENDS_A_PERIOD.search(text, 0, one.start()) for one in days)
    return is_of_a_day or bool(_DATES_THE_PAGE.search(text))
