"""A line under "Results for 2023" is of 2023, though its quote does not say so."""

import re
from collections.abc import Sequence

from core.evidence.dates import DATE
from core.evidence.figures import Figure, find_figures, years_among
from core.evidence.markdown_headings import may_be_a_heading, sections, without_heading_marks
from core.evidence.text import sentences, terms
from core.graph.findings import quote_as_evidence
from core.graph.stock import Stock
from core.records.evidence import Evidence

_MOST_WORDS_RUN_IN = 4
_STANDS_ALONE = re.compile(r"(?:\*\*)?\w[^|]{0,120}(?<![.!?,;])")
# A letter's date says when it was written, and not what year its figures are of.
_DATELINE = re.compile(r"(?i)\b(?:date|sent|published|posted|updated)\b")
_OF_ANOTHER_YEAR = re.compile(
    r"(?i)\b(?:(?:last|next|previous|prior|following|coming) year|year (?:before|earlier|after)"
    r"|ago|(?:up|down) from|will)\b"
)
_NEXT_AMOUNT = re.compile(r";|,? (?:to|and|but|while|whereas|against|than|compared|up|down) ")


def headings_that_date(stock: Stock, text: str, cited: Sequence[Evidence]) -> list[Evidence]:
    """Those over the quoted amounts, with a year that the text gives and their lines do not."""
    figures = find_figures(text)
    amounts = [one for one in figures if not one.is_year]
    found = {}
    for item in cited:
        heading = _year_heading(item)
        is_undated = not (_years_in(item.quote) or _OF_ANOTHER_YEAR.search(item.quote))
        has_an_amount = any(stock.lines_giving(one, [item]) for one in amounts)
        if is_undated and has_an_amount and _years_in(heading) & years_among(figures):
            above = quote_as_evidence(item, item.passage, heading, stock.round)
            found[above.id] = above
    return list(found.values())


def misdates_an_amount(stock: Stock, text: str, evidence: Sequence[Evidence]) -> bool:
    """Whether it gives an amount one year, where each line that has the amount is of another."""
    for amount in (one for one in find_figures(text) if not one.is_year):
        claimed = _years_claimed_for(amount)
        quoted = [
            _years_of(item, line.in_mind)
            for item in evidence
            for line in stock.lines_giving(amount, [item])
        ]
        if claimed and quoted and all(one and not one & claimed for one in quoted):
            return True
    return False


def _years_of(item: Evidence, in_mind: frozenset[str]) -> set[str]:
    above = _years_in(_year_heading(item)) or _years_in(item.title)
    return above | _years_in(" and ".join(in_mind))


def _years_claimed_for(amount: Figure) -> set[str]:
    own = _NEXT_AMOUNT.split(amount.before)[-1] + " " + _NEXT_AMOUNT.split(amount.after)[0]
    return _years_in(own) or _years_in(amount.found_in)


def _year_heading(item: Evidence) -> str:
    """The nearest above the quote that has a year, as the passage writes it."""
    before = item.passage.partition(item.quote)[0]
    *_, (marked, _) = sections(before)
    for block in reversed(re.split(r"\n\s*\n|\n(?=#)", before)):
        first, top = "".join(sentences(block)[:1]), block.strip().partition("\n")[0]
        if may_be_a_heading(first):
            if without_heading_marks(first) in map(str.strip, marked) and _years_in(first):
                return first
        elif _STANDS_ALONE.fullmatch(first) and _years_in(first) and not _is_a_dateline(first):
            return first
        elif len(top.split()) <= _MOST_WORDS_RUN_IN and _years_in(top) and top != first:
            break  # A heading that runs into its paragraph cannot be quoted alone.
    return ""


def _is_a_dateline(text: str) -> bool:
    return bool(_DATELINE.search(text)) or (not terms(DATE.sub("", text)) and not text.isdigit())


def _years_in(text: str) -> set[str]:
    return years_among(find_figures(text))
