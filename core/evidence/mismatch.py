"""What code can prove wrong about a claim. Anything less than definite is left to the checker."""

import re
from collections.abc import Collection, Sequence

from core.evidence.figures import Figure, find_figures
from core.evidence.language import guess_language
from core.evidence.names import MONTHS, Mentions, find_names, name_words
from core.evidence.text import sentences, terms, words
from core.records.evidence import Computation, Evidence

_NEGATION = re.compile(r"\b(?:not(?! only| just)|never|cannot|no(?![.-])|neither)\b|n['’]t\b", re.I)
# A sentence with one of these may well mean the same as one with "not".
_NEGATIVE_SENSE = re.compile(
    r"\b(?:without|lack\w*|fail\w*|refus\w*|den[iy]\w*|unable|instead|rather than|none|nor|non"
    r"|nothing|nobody|except|free|miss\w*|unlike|little|rare\w*|avoid\w*|ceased|stopped|yet)\b",
    re.I,
)
_CLAUSE_BREAK = re.compile(r";|\n(?=\|)|,?\s+(?:while|whereas|but|and)\s+|,\s+(?=(?:the )?[A-Z])")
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
    results = "\n\n".join(item.result or "" for item in computations)
    if computations:
        # A result is named in the question's terms, as when three months' rows add up to "Q3".
        years = [figure.text for figure in find_figures(question) if figure.is_year]
        results = "\n\n".join([results, *years, *find_names(question, known=())])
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
        if not computations and (
            reason := _from_elsewhere(claim, evidence, known_names)
            or _misattributed(claim, evidence, known_names)
        ):
            return reason
    if language == "en" and _negation_differs(claim, quotes):
        return "The quoted text says the opposite."
    return None


def unsupported_figure(claim: str, source: str) -> str | None:
    available = find_figures(source)
    for figure in find_figures(claim):
        if any(figure.follows_from(other) for other in available):
            continue
        # "Two reasons" may be a count of what the source lists, unless it gives its own number.
        if figure.spelled and not figure.measure and not _counted(figure, claim, source):
            continue
        # The 2 of "CO 2" is in "CO2", where it is part of a word.
        if not re.search(rf"(?<=[A-Za-z]){re.escape(figure.text)}(?!\w|[.,]\d)", source):
            return figure.text
    return None


def unsupported_name(claim: str, source: str, known_names: Collection[str] = ()) -> str | None:
    mentions = Mentions(source)
    return next((name for name in find_names(claim, known_names) if not mentions.holds(name)), None)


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


def _counted(figure: Figure, claim: str, source: str) -> bool:
    """Whether the source puts a number before the noun that this figure counts."""
    noun = _word_after(figure, claim)
    return bool(noun) and any(_word_after(other, source) == noun for other in find_figures(source))


def _word_after(figure: Figure, text: str) -> list[str]:
    following = re.match(r"[\s-]+(\w+)", text[figure.start + len(figure.text) :])
    return terms(following[1]) if following else []


def _wrong_month(claim: str, quotes: str) -> str | None:
    quoted = Mentions(quotes)
    if not any(quoted.holds(month) for month in MONTHS):
        return None
    months = (word for word in re.findall(r"[A-Z][a-z]+", claim) if word.lower() in MONTHS)
    return next((month for month in months if not quoted.holds(month)), None)


def _from_elsewhere(
    claim: str, evidence: Sequence[Evidence], known_names: Collection[str]
) -> str | None:
    """Catches a name from one cited passage joined to a figure from an unrelated one."""
    if len({item.passage for item in evidence}) < 2:
        return None
    for part in _CLAUSE_BREAK.split(claim):
        names = [name for name in find_names(part, known_names) if name.lower() not in MONTHS]
        naming = [
            e for e in evidence if any(map(Mentions(f"{e.title}\n\n{e.passage}").holds, names))
        ]
        # "The maker of X was founded in 1950": the quote on X names the other passage's subject.
        linking = Mentions("\n\n".join(item.quote for item in naming))
        related = [
            item
            for item in evidence
            if item in naming
            or any(map(linking.holds, find_names(item.title) or find_names(item.quote)[:1]))
        ]
        unnamed = [
            item
            for item in evidence
            if not find_names(f"{item.title}\n\n{item.quote}", known_names)
        ]
        quotes = "\n\n".join(f"{item.title}\n\n{item.quote}" for item in related + unnamed)
        if naming and (figure := unsupported_figure(part, quotes)):
            return f"The figure {figure} comes from a passage about something else."
    return None


def _misattributed(
    claim: str, evidence: Sequence[Evidence], known_names: Collection[str]
) -> str | None:
    """Catches a figure that the quotes give for one named thing and the claim for another."""
    clauses = []
    for item in evidence:
        for sentence in sentences(item.quote):
            for clause in _CLAUSE_BREAK.split(sentence):
                names = _subjects(clause, None) or _subjects(item.title, None)
                clauses.append((names, find_figures(clause)))
    quoted_names = {*known_names, *(word for names, _ in clauses for word in names)}
    for part in _CLAUSE_BREAK.split(claim):
        subject, claimed = _subjects(part, quoted_names), find_figures(part)
        for figure in claimed:
            owners = [n for n, found in clauses if any(figure.follows_from(f) for f in found)]
            for names, found in clauses:
                rivals = [
                    other
                    for other in found
                    if other.same_kind(figure) and not any(f.follows_from(other) for f in claimed)
                ]
                if rivals and owners and all(_fits_better(subject, names, o) for o in owners):
                    return (
                        f"The quoted text gives {figure.text} for something else, "
                        f"and {rivals[0].text} for this."
                    )
    return None


def _subjects(text: str, known: Collection[str] | None) -> set[str]:
    found = {word for name in find_names(text, known) for word in words(name)}
    return found - set(MONTHS) - {"the", "of"}


def _fits_better(subject: set[str], rival: set[str], owner: set[str]) -> bool:
    """The claim names the rival and not the owner, which has a name of its own."""
    return bool(subject & (rival - owner)) and bool(owner - rival) and not subject & (owner - rival)


def _negation_differs(claim: str, quotes: str) -> bool:
    wanted = set(terms(_NEGATION.sub(" ", claim)))
    close = [
        sentence
        for sentence in sentences(quotes)
        if len(wanted & set(terms(sentence))) >= _SAME_STATEMENT_SHARE * len(wanted) > 0
    ]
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
