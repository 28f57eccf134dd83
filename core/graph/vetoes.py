"""Which of code's checks each kind of sentence and cell has to pass."""

import re
from collections.abc import Sequence

from core.evidence.age_limits import without_ages_past_a_limit
from core.evidence.askers_figures import is_a_yardstick, without_askers_figures
from core.evidence.attribution import wrong_result
from core.evidence.derived_dates import (
    with_days_worked_out,
    with_year_before_worked_out,
    without_year_planned_for,
)
from core.evidence.figures import Figure, find_figures, without_figures
from core.evidence.grounds import shown_text
from core.evidence.inferences import find_addition, own_side
from core.evidence.label_units import of_another_unit, with_unit
from core.evidence.language import guess_language, shares_names_with
from core.evidence.lists import LIST_NUMBER, with_lead_in
from core.evidence.mismatch import find_mismatch
from core.evidence.model_numbers import amount_from_a_name
from core.evidence.name_presence import unsupported_name
from core.evidence.names import Mentions, find_names
from core.evidence.negation import is_negated
from core.evidence.overlap import holds_phrase, missing_terms
from core.evidence.own_figures import is_a_circumstance, with_its_date
from core.evidence.page_dates import without_page_dates
from core.evidence.presence import unsupported_figure
from core.evidence.restatements import with_zeros_in_words
from core.evidence.results import wrong_currency, wrong_day
from core.evidence.shares import wrong_share
from core.evidence.stated_limits import without_limits, without_working_week
from core.evidence.text import words
from core.evidence.titles import in_sentence_case
from core.graph.stock import Stock
from core.records.evidence import Computation, Evidence

UNCITED = "It cites nothing that was found."
_MOST_WORDS_IN_A_LINK = 6
_A_RANK = re.compile(r", (?:Rank(?:ing)?|Place|Position|#): \d\d?$")
_RANKED = re.compile(
    r"(?i)\b(?:rank|place[ds]?\b|position|finished|no\. ?\d)|#\d|\d(?:st|nd|rd|th)\b"
)
_OPENS_UNNAMED = re.compile(
    r".[^A-Z]*\b(?:its?|they|their|this)\b|(?:Its?|They|Their|Th(?:is|at))\b"
)


def find_veto(
    stock: Stock,
    kind: str,
    text: str,
    statement: str,
    evidence: Sequence[Evidence],
    sums: Sequence[Computation] = (),
) -> str | None:
    """`statement` is the text, after its row and column if it is a cell."""
    if not evidence:
        return UNCITED
    evidence = [with_year_before_worked_out(statement, item) for item in evidence]
    evidence = [with_lead_in(item) for item in with_days_worked_out(text, evidence)]
    labels = statement.removesuffix(text)
    text = LIST_NUMBER.sub("", text)
    quotes = "\n\n".join(item.quote for item in evidence)
    if kind == "inference" and _A_RANK.search(statement) and not _RANKED.search(quotes):
        return None  # The writer's own ordering is for the checker.
    text = without_ages_past_a_limit(with_zeros_in_words(text, labels, quotes), evidence)
    if kind == "inference":
        text = without_year_planned_for(text, stock.everything)
    text = without_limits(without_page_dates(text, evidence), sums, stock.question)
    if sums:
        text = without_working_week(text, sums)
        text = without_figures(text, _the_askers(stock, text, evidence))
    wording = _as_prose(stock, text) if labels else text
    about = _with_subjects(stock, wording, labels)
    labelled = f"{labels.replace(',', '')}{text}"
    if sums and (veto := wrong_result(labelled, list(stock.computations.values()))):
        return veto
    if veto := wrong_share(text, sums) or wrong_currency(text, evidence, sums, stock.question):
        return veto
    if veto := wrong_day(text, evidence, sums, stock.question):
        return veto
    if veto := _translated_for_another(stock, text, evidence):
        return veto
    amount = with_unit(text, labels)
    if amount != text and not sums and (veto := _not_in_its_unit(amount, evidence)):
        return veto
    if kind == "inference":
        added = find_addition(wording, about, evidence, sums, stock.names, stock.question)
        if added or sums:
            return added
        return _concluded_for_another(stock, wording, evidence) or _guessed(stock, text, evidence)
    veto = find_mismatch(wording, evidence, sums, stock.names, stock.question)
    if veto or about == wording:
        return veto
    return find_mismatch(about, evidence, sums, stock.names, stock.question)


def holds_a_fact_to_the_question(
    stock: Stock, text: str, statement: str, evidence: Sequence[Evidence]
) -> bool:
    """ "It runs at -28 °C, past the -20 °C mark" is a conclusion, though its writer said fact."""
    if statement != text:
        return False
    text = LIST_NUMBER.sub("", text)
    yardsticks = _the_askers(stock, text, evidence)
    if not yardsticks:
        return False
    rest = without_figures(text, yardsticks)
    return not find_veto(stock, "fact", rest, rest, evidence)


def _the_askers(stock: Stock, text: str, evidence: Sequence[Evidence]) -> list[Figure]:
    """The figures that no quote has, and that the question gave as a need or a circumstance."""
    shown, question = shown_text(text, evidence), stock.question
    return [
        with_its_date(one)
        for one in find_figures(text)
        if (is_a_yardstick(one, question, evidence) or is_a_circumstance(one, question, shown))
        and unsupported_figure(one.signed_text, shown)
    ]


def states_a_fact(stock: Stock, link: str) -> bool:
    has_names = shares_names_with(link, [stock.question], stock.question)
    return bool(
        any(not figure.may_count_a_list for figure in find_figures(link))
        or unsupported_figure(link, stock.everything)
        or (has_names and unsupported_name(link, stock.everything, stock.names))
    )


def too_wordy(stock: Stock, link: str) -> str | None:
    """A link has no citation, so nothing is lost with it, and a long one may hide a claim."""
    subjects = " ".join([stock.question, *(item.title for item in stock.evidence.values())])
    is_long = len(missing_terms(link, subjects)) > _MOST_WORDS_IN_A_LINK
    return "It says too much to be only a link." if is_long else None


def _not_in_its_unit(amount: str, evidence: Sequence[Evidence]) -> str | None:
    """Of a bare cell, read with the unit of its label."""
    shown = shown_text(amount, evidence)
    passages = "\n\n".join(item.passage for item in evidence)
    return amount_from_a_name(amount, evidence, shown) or of_another_unit(amount, shown, passages)


def _concluded_for_another(stock: Stock, text: str, evidence: Sequence[Evidence]) -> str | None:
    """A conclusion may name what the question does, but not give it another page's figure."""
    own = own_side(without_askers_figures(text, stock.question, evidence))
    figures = find_figures(own)
    if not any(figure.measure for figure in figures) or _OPENS_UNNAMED.match(own):
        return None
    cited = Mentions("\n\n".join(f"{item.title}\n\n{item.passage}" for item in evidence))
    names = find_names(without_figures(own, figures), stock.names)
    if any(map(cited.holds, names)):
        return None
    titles = [item.title for item in stock.evidence.values()]
    other = next((name for name in names if any(name in title for title in titles)), None)
    return other and f"The cited facts are not about {other}."


def _guessed(stock: Stock, text: str, evidence: Sequence[Evidence]) -> str | None:
    """Told that a part was not found, a writer may conclude it anyway from what came close."""
    if not stock.has_gaps or is_negated(text) or any(item.answers for item in evidence):
        return None
    return "It is a guess: none of its quotes answers any part of the question."


def _as_prose(stock: Stock, cell: str) -> str:
    # What a cell lists starts afresh after each separator, capital letter and all.
    items = re.split(r"(?:;| /) (?=[A-Z])", cell)
    return ". ".join(in_sentence_case(item, stock.everything, stock.names) for item in items)


def _translated_for_another(stock: Stock, text: str, evidence: Sequence[Evidence]) -> str | None:
    """Names go unchecked in a translation, but not another page's title, spelled as it is."""
    if not find_figures(text) or guess_language(text) == "en":
        return None
    cited = "\n\n".join(f"{item.title}\n\n{item.passage}" for item in evidence)
    for item in stock.evidence.values():
        if item.title in text and item.title and not holds_phrase(cited, item.title):
            return f"The name “{item.title}” is not in the quoted passage."
    return None


def _with_subjects(stock: Stock, text: str, labels: str) -> str:
    """A cell's row and column say what its figures are claimed for."""
    if not labels or not find_figures(text):
        return text
    labels = re.sub(r"\([^()]*\)", "", labels)
    titles = [item.title for item in stock.evidence.values()]
    subjects = [
        name
        for name in find_names(labels, stock.names)
        if name in stock.question
        or (set(words(name)) <= stock.names and any(name in title for title in titles))
    ]
    return f"For {' '.join(subjects)} {text}" if subjects else text
