"""A letter or a leaflet turns to another thing with each paragraph, and neighbours mislead."""

import re
from collections.abc import Sequence

from core.evidence.figures import find_figures, years_in
from core.evidence.file_years import periods_in
from core.evidence.letterhead import letterhead_in
from core.evidence.names import Mentions, find_names
from core.evidence.passing_mentions import is_set_apart
from core.evidence.text import sentences
from core.models.stepwise.matching import Match


def is_on_something_else(names: Sequence[str], years: Sequence[str], match: Match) -> bool:
    """Of an amount whose own paragraph lacks a name or a year that was asked for."""
    passage = match.passage
    paragraphs = re.split(r"\n\s*\n", passage.text)
    at = next((at for at, one in enumerate(paragraphs) if match.sentence in one), None)
    if at is None or match.link:
        return False
    own = f"{passage.title}\n\n{paragraphs[at]}"
    is_dated = years_in(letterhead_in(passage.title, passage.source_id))
    lead_in = " ".join(one for before in paragraphs[at - 1 : at] for one in periods_in(before))
    if is_dated and years and not any(year in f"{lead_in} {own}" for year in years):
        return True
    lacking = (name for name in names if not Mentions(own).holds(name))
    return any(_belongs_elsewhere(name, paragraphs, at, match.sentence) for name in lacking)


def _belongs_elsewhere(name: str, paragraphs: Sequence[str], at: int, sentence: str) -> bool:
    """It is only someone else here, or it first comes later, with a like amount of its own."""
    amounts = [one for one in find_figures(sentence) if one.measure]
    naming = [n for n, one in enumerate(paragraphs) if Mentions(one).holds(name)]
    if not (amounts and naming):
        return False
    lines = (line for n in naming for line in sentences(paragraphs[n]))
    if all(is_set_apart(name, line) for line in lines if Mentions(line).holds(name)):
        return True
    has_a_name_of_its_own = find_names(paragraphs[at], known=())
    theirs = find_figures(paragraphs[naming[0]]) if naming[0] > at and has_a_name_of_its_own else []
    return any(one.same_kind(other) for one in amounts for other in theirs)
