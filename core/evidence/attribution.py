"""Whether a figure belongs to the thing that it is claimed for."""

import re
from collections.abc import Collection, Sequence
from decimal import Decimal
from itertools import filterfalse

from core.evidence.figures import Figure, find_figures
from core.evidence.names import MONTHS, Mentions, find_names
from core.evidence.presence import unsupported_figure
from core.evidence.quantities import wrong_end_of_life, wrong_role
from core.evidence.subjects import leaves_subject_unnamed
from core.evidence.text import sentences, terms, words
from core.records.evidence import Computation, Evidence

_CLAUSE_BREAK = re.compile(r";|\n(?=\|)|,?\s+(?:while|whereas|but|and)\s+|,\s+(?=(?:the )?[A-Z])")
_WIDEST_RATIO = 1000


def wrong_owner(
    claim: str, evidence: Sequence[Evidence], known_names: Collection[str]
) -> str | None:
    """Why a figure of the claim is something else's in the quotes, if it is."""
    if not find_figures(claim):
        return None
    quotes = "\n\n".join(item.quote for item in evidence)
    return (
        _from_elsewhere(claim, evidence, known_names)
        or _misattributed(claim, evidence, known_names)
        or wrong_role(claim, quotes)
        or wrong_end_of_life(claim, quotes)
    )


def wrong_result(claim: str, computations: Sequence[Computation]) -> str | None:
    """Catches "North missed by 13,200", when that is East's result and North's own differs."""
    parts = _claim_parts(claim)
    results = [(one, find_figures(one.result or "")) for one in computations]
    for part in parts:
        claimed = find_figures(part)
        given = [
            one for one, found in results if any(f.follows_from(r) for f in claimed for r in found)
        ]
        # Named in a clause with no figure, the owner may be what this clause goes on about.
        nearby = " ".join([part, *(other for other in parts if not find_figures(other))])
        for rival in computations:
            for owner in given:
                ours, theirs = _differing_names(owner.label, rival.label)
                if (
                    rival not in given
                    and ours
                    and theirs
                    and theirs <= set(words(part))
                    and not ours & set(words(nearby))
                    and not any(theirs <= set(words(one.label)) for one in given)
                ):
                    return f"{owner.result} was worked out for something else: {owner.label}."
    return None


def _differing_names(one: str, other: str) -> tuple[set[str], set[str]]:
    """What sets two labels apart, if it is only a name each."""
    ours, theirs = _subjects(one, None), _subjects(other, None)
    ours, theirs = ours - theirs, theirs - ours
    rest = [
        set(terms(" ".join(set(words(label)) - names)))
        for label, names in ((one, ours), (other, theirs))
    ]
    return (ours, theirs) if rest[0] == rest[1] else (set(), set())


def _claim_parts(claim: str) -> list[str]:
    """Its clauses. In "A and B opened in 1932 and 1950", the bare "A" stays with what follows."""
    parts: list[str] = []
    for part in _CLAUSE_BREAK.split(claim):
        if parts and all(word[0].isupper() or word == "the" for word in parts[-1].split()):
            parts[-1] += f", {part}"
        else:
            parts.append(part)
    return parts


def _from_elsewhere(
    claim: str, evidence: Sequence[Evidence], known_names: Collection[str]
) -> str | None:
    """Catches a name from one cited passage joined to a figure from an unrelated one."""
    if len({item.passage for item in evidence}) < 2:
        return None
    everything = "\n\n".join(f"{item.title}\n\n{item.quote}" for item in evidence)
    for part in _claim_parts(claim):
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
        figure = unsupported_figure(part, quotes) if naming else None
        if figure and not unsupported_figure(part, everything):
            return f"The figure {figure} comes from a passage about something else."
    return None


def _misattributed(
    claim: str, evidence: Sequence[Evidence], known_names: Collection[str]
) -> str | None:
    """Catches a figure that the quotes give for one named thing and the claim for another."""
    clauses = []
    for item in evidence:
        titled = _subjects(item.title, None)
        naming = filterfalse(leaves_subject_unnamed, sentences(item.passage))
        meant = titled or _subjects("\n\n".join(naming), None)
        for sentence in sentences(item.quote):
            for clause in _quoted_parts(sentence):
                names = _subjects(clause, None)
                # In "It was sold to Marsh in 1950", the year is also that of whatever "it" is.
                if names and leaves_subject_unnamed(sentence):
                    names |= meant
                clauses.append((names or titled, find_figures(clause)))
    quoted_names = {*known_names, *(word for names, _ in clauses for word in names)}
    for part in _claim_parts(claim):
        subject, claimed = _subjects(part, quoted_names), find_figures(part)
        for figure in claimed:
            owners = [n for n, found in clauses if any(figure.follows_from(f) for f in found)]
            for names, found in clauses:
                rivals = [
                    other
                    for other in found
                    if _are_alike(figure, other) and not any(f.follows_from(other) for f in claimed)
                ]
                if rivals and owners and all(_fits_better(subject, names, o) for o in owners):
                    return (
                        f"The quoted text gives {figure.text} for something else, "
                        f"and {rivals[0].text} for this."
                    )
    return None


def _quoted_parts(sentence: str) -> list[str]:
    """Its clauses. In "drawn by Marsh and Finch in 1932", the year is Marsh's too."""
    parts, start = [], 0
    for gap in _CLAUSE_BREAK.finditer(sentence):
        part = sentence[start : gap.start()]
        has_figure = any(not one.may_count_a_list for one in find_figures(part))
        if has_figure or gap[0].strip() not in ("and", ","):
            parts.append(part)
            start = gap.end()
    return [*parts, sentence[start:]]


def _are_alike(one: Figure, other: Figure) -> bool:
    """Whether one could be mistaken for the other, as 570,000 staff and "Group 4" could not."""
    if one.measure or one.is_year:
        return one.same_kind(other)
    low, high = sorted([one.value, other.value])
    return one.same_kind(other) and high <= _WIDEST_RATIO * max(low, Decimal(1))


def _subjects(text: str, known: Collection[str] | None) -> set[str]:
    found = {word for name in find_names(text, known) for word in words(name)}
    return found - set(MONTHS) - {"the", "of"}


def _fits_better(subject: set[str], rival: set[str], owner: set[str]) -> bool:
    """The claim names the rival and not the owner, which has a name of its own."""
    return bool(subject & (rival - owner)) and bool(owner - rival) and not subject & (owner - rival)
