"""What code can prove wrong about a claim. Anything less than definite is left to the checker."""

import re
from collections.abc import Collection, Sequence
from decimal import Decimal

from core.evidence.attribution import wrong_owner
from core.evidence.equivalents import other_names
from core.evidence.figures import find_figures
from core.evidence.language import guess_language
from core.evidence.names import MONTHS, Mentions, find_names, name_words
from core.evidence.presence import unsupported_figure, unsupported_name
from core.evidence.text import sentences, terms, words
from core.records.evidence import Computation, Evidence

_NEGATION = re.compile(
    r"\b(?:not(?! only| just)|never|cannot|no(?![.-]| (?:more|less|fewer) than)|neither)\b"
    r"|n['’]t\b",
    re.I,
)
# A sentence with one of these may well mean the same as one with "not".
_NEGATIVE_SENSE = re.compile(
    r"\b(?:without|lack\w*|fail\w*|refus\w*|den[iy]\w*|unable|instead|rather than|none|nor|non"
    r"|nothing|nobody|except|free|miss\w*|unlike|little|rare\w*|avoid\w*|ceased|stopped|yet"
    r"|unlikely|impossible|incapable|absent|seldom|hardly)\b",
    re.I,
)
_CONTRAST = re.compile(r";|,?\s+(?:while|whereas|but|although)\s+")
_LIST_NUMBER = re.compile(r"^\d{1,2}[.)]\s+(?=\w)")
_SAME_STATEMENT_SHARE = 0.75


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
    claim = _LIST_NUMBER.sub("", claim)
    quotes = "\n\n".join(item.quote for item in evidence)
    titles = "\n\n".join(item.title for item in evidence)
    results = stated_results(computations)
    if computations:
        # A result is named in the question's terms, as when three months' rows add up to "Q3".
        unit = ["USD"] if "dollar" in question.lower() else []
        years = [figure.text for figure in find_figures(question) if figure.is_year]
        results = "\n\n".join([results, *years, *find_names(question, known=()), *unit])
    if figure := unsupported_figure(claim, f"{quotes}\n\n{titles}\n\n{results}"):
        return f"The figure {figure} is not in the quoted text."
    language = guess_language(claim)
    # A translation spells names its own way, and German capitalises every noun.
    if language != "de" and language in {guess_language(item.passage) for item in evidence}:
        # A quote may say "it" for something that its passage or title names.
        context = "\n\n".join([titles, results, *(item.passage for item in evidence)])
        opening = _opening_name(claim, quotes, {*known_names, *words(titles)})
        if name := unsupported_name(claim, context, {*known_names, *opening}):
            return f"The name “{name}” is not in the quoted passage."
        if month := _wrong_month(claim, quotes):
            return f"The quoted text gives another month than {month}."
        if not computations and (reason := wrong_owner(claim, evidence, known_names)):
            return reason
    if language == "en" and _negation_differs(claim, quotes):
        return "The quoted text says the opposite."
    return None


def stated_results(computations: Sequence[Computation]) -> str:
    """The results, and each plain share as a percentage too."""
    results = [one.result or "" for one in computations]
    for one in computations:
        is_share = "/" in one.expression and not re.search(r"percent|\b100\b", one.expression)
        if is_share and one.result and re.fullmatch(r"-?0\.\d+", one.result):
            results.append(f"{Decimal(one.result) * 100:f}%")
    return "\n\n".join(results)


def is_negated(text: str) -> bool:
    return _NEGATION.search(text) is not None


def _opening_name(claim: str, quotes: str, known_names: Collection[str]) -> list[str]:
    """The claim's first word, if a quote has a name in its place: so it is a name too."""
    opening, quoted = words(claim)[:3], words(quotes)
    in_its_place = (
        word for at, word in enumerate(quoted) if quoted[at + 1 : at + 3] == opening[1:]
    )
    swapped = len(opening) == 3 and any(word in known_names for word in in_its_place)
    return opening[:1] if swapped else []


def _wrong_month(claim: str, quotes: str) -> str | None:
    quoted = Mentions(re.sub(r"\b(?:may|march)\b", "", f"{quotes}\n\n{other_names(quotes)}"))
    if not any(quoted.holds(month) for month in MONTHS):
        return None
    months = (word for word in re.findall(r"[A-Z][a-z]+", claim) if word.lower() in MONTHS)
    return next((month for month in months if not quoted.holds(month)), None)


def _negation_differs(claim: str, quotes: str) -> bool:
    wanted = set(terms(_NEGATION.sub(" ", claim)))
    close = [
        sentence
        for sentence in sentences(quotes)
        if len(wanted & set(terms(sentence))) >= _SAME_STATEMENT_SHARE * len(wanted) > 0
    ]
    # "The mill has a wheel, but the barn has no wheel" denies nothing about the mill.
    clauses = (clause for sentence in close for clause in _CONTRAST.split(sentence))
    if any(wanted <= set(terms(one)) and is_negated(one) == is_negated(claim) for one in clauses):
        return False
    return bool(close) and all(
        _denies(claim, sentence) or _denies(sentence, claim) for sentence in close
    )


def _denies(negative: str, positive: str) -> bool:
    if is_negated(positive) or _NEGATIVE_SENSE.search(positive):
        return False
    affirmed = set(terms(positive))
    following = (terms(negative[match.end() :])[:2] for match in _NEGATION.finditer(negative))
    return any(denied and set(denied) <= affirmed for denied in following)


def known_name_words(question: str, evidence: Sequence[Evidence]) -> set[str]:
    return name_words("\n\n".join([question, *(item.passage for item in evidence)]))
