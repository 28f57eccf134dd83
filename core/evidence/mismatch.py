"""What code can prove wrong about a claim. Anything less than definite is left to the checker."""

import re
from collections.abc import Collection, Sequence

from core.evidence.attribution import wrong_owner
from core.evidence.balances import turned_balance
from core.evidence.changes import turned_change
from core.evidence.dates import mixed_date, with_whole_months, without_true_date_bounds
from core.evidence.equivalents import other_names
from core.evidence.figures import find_figures, without_figures
from core.evidence.grounds import shown_text, worked_out_text
from core.evidence.language import guess_language, shares_names_with
from core.evidence.letterhead import owner_in_title
from core.evidence.lists import LIST_NUMBER
from core.evidence.model_numbers import amount_from_a_name
from core.evidence.name_presence import unsupported_name
from core.evidence.names import MONTHS, Mentions, name_words
from core.evidence.negation import says_the_opposite
from core.evidence.notation import in_the_sources_notation
from core.evidence.parallels import crossed_statements
from core.evidence.presence import unsupported_figure
from core.evidence.relations import turned_relation
from core.evidence.results import terms_of_the_question, without_results
from core.evidence.slots import name_in_first_slot
from core.evidence.subjects import has_no_rival, without_unnamed_subject
from core.evidence.tables import with_scaled_rows
from core.evidence.text import words
from core.records.evidence import Computation, Evidence

_SETS_RIGHT = re.compile(r"(?:(?:,|\band) not|\brather than) (?:(?:in|on|at|by|for) )?$")


def find_mismatch(
    claim: str,
    evidence: Sequence[Evidence],
    computations: Sequence[Computation] = (),
    known_names: Collection[str] = (),
    question: str = "",
) -> str | None:
    """Why the claim cannot rest on these quotes, in a sentence; None if code sees no reason.

    `known_names` are folded words that the run has seen used as names.
    """
    claim = without_unnamed_subject(with_whole_months(LIST_NUMBER.sub("", claim)), evidence)
    shown = shown_text(claim, evidence)
    evidence = [with_scaled_rows(item) for item in evidence]
    quotes = "\n\n".join(item.quote for item in evidence)
    titles = "\n\n".join(item.title for item in evidence)
    claim = in_the_sources_notation(without_true_date_bounds(claim, quotes), shown)
    claim = _without_denied_premises(claim, question)
    results = worked_out_text(claim, computations, shown, question)
    if computations:
        results += f"\n\n{terms_of_the_question(question, quotes)}"
    grounds = f"{shown}\n\n{results}"
    if figure := unsupported_figure(claim, grounds):
        return f"The figure {figure} is not in the quoted text."
    if reason := amount_from_a_name(claim, evidence, grounds):
        return reason
    quoted_part = without_results(claim, computations)
    if shares_names_with(claim, (item.passage for item in evidence), question):
        # A quote may say "it" for something that its passage or title names.
        context = "\n\n".join([titles, results, *(item.passage for item in evidence)])
        opening = name_in_first_slot(claim, quotes, {*known_names, *words(titles)})
        name = unsupported_name(claim, context, {*known_names, *opening})
        if name and not has_no_rival(name, claim, evidence):
            return f"The name “{name}” is not in the quoted passage."
        if month := _wrong_month(claim, f"{quotes}\n\n{results}", titles):
            return f"The quoted text gives another month than {month}."
        if reason := wrong_owner(quoted_part, evidence, known_names, question):
            return reason
        if date := mixed_date(quoted_part, quotes):
            return f"The quoted text gives another year than {date}."
    elif len(find_figures(claim)) == 1:
        # Clauses cannot be told apart here, but a name that kept its spelling still owns a figure.
        return wrong_owner(quoted_part, evidence, known_names, question)
    if guess_language(claim, question) != "en":
        return None
    if says_the_opposite(claim, quotes):
        return "The quoted text says the opposite."
    return (
        turned_change(quoted_part, quotes, titles)
        or turned_balance(quoted_part, quotes)
        or turned_relation(claim, quotes, titles)
        or crossed_statements(quoted_part, quotes, titles)
    )


def _without_denied_premises(claim: str, question: str) -> str:
    """To put the asker right, "in 2025, not in 2023" repeats a figure that no source has."""
    asked = {figure.value for figure in find_figures(question)}
    repeated = (one for one in find_figures(claim) if one.value in asked)
    return without_figures(claim, (one for one in repeated if _SETS_RIGHT.search(one.before)))


def _wrong_month(claim: str, quotes: str, titles: str) -> str | None:
    # "The January circular" names its page, and dates nothing in it.
    claim = re.sub(r"\b[Tt]he ([A-Z]\w+) [a-z]", lambda m: "" if m[1] in titles else m[0], claim)
    months = [word for word in re.findall(r"[A-Z][a-z]+", claim) if word.lower() in MONTHS]
    if not months:
        return None
    quoted = Mentions(re.sub(r"\b(?:may|march)\b", "", f"{quotes}\n\n{other_names(quotes)}"))
    if not any(quoted.holds(month) for month in MONTHS):
        return None
    return next((month for month in months if not quoted.holds(month)), None)


def known_name_words(question: str, evidence: Sequence[Evidence]) -> set[str]:
    owners = map(owner_in_title, {item.title: item for item in evidence}.values())
    in_titles = {word for owner in owners for word in words(owner)[:1]}
    return in_titles | name_words("\n\n".join([question, *(item.passage for item in evidence)]))
