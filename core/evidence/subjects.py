"""An untitled excerpt may leave unnamed what it is about, and a claim may then name it."""

import re
from collections.abc import Sequence

from core.evidence.names import MONTHS, Mentions, find_names
from core.evidence.slots import replaces_a_name
from core.evidence.text import terms
from core.records.evidence import Evidence

POINTS_BACK = re.compile(r"(?:\w+, )?(?:it|its|they|their|he|his|she|her|this|these)\b", re.I)
_OPENING_PHRASE = (
    r"(?:(?:A[st]|[IO]n|By|After|Before|During|Since|With|Based|According)\b[^,]{1,80}, "
    r"(?:\w+ \d\d?, )?(?:\d{4}, )?)?"
)
_UNNAMED = re.compile(
    rf"\W*{_OPENING_PHRASE}(?:[IO]n (?:\w+ ){{1,3}}(?=s?he |it |they ))?"
    r"(?:(?:[Hh]e|[Ss]he|[Ii]ts?|[Tt]hey|[Hh]is|[Hh]er|[Tt]heir)\b"
    r"|(?:[Tt]he|[Tt]his) (?P<noun>[a-z]+)\b(?! (?:of )?(?:the )?[A-Z]))"
)
_NAME_WORD = r"[A-Z][\w.'’-]*"
_SUBJECT = re.compile(
    rf"{_OPENING_PHRASE}(?P<of>[Tt]he (?:[a-z]+ ){{1,3}})?"
    rf"(?P<name>{_NAME_WORD}(?: (?:(?:of|the|or|with|in|to|a) ){{0,2}}{_NAME_WORD})*(?: \d\b)?)"
    r"(?: \([a-z ]+\))?(?(of),?) (?P<next>[a-z]+)"
)


def leaves_subject_unnamed(text: str) -> bool:
    return _UNNAMED.match(text) is not None


def opening_subject(sentence: str) -> str:
    """The name that it opens with, after any phrase such as "In 1932,"; or nothing."""
    found = _SUBJECT.match(re.sub(r"^For [^,]{1,40}, ", "", sentence))
    if not found or found["of"] or not find_names(found["name"]):
        return ""
    return re.sub(r"['’]s$", "", found["name"])


def without_unnamed_subject(claim: str, evidence: Sequence[Evidence]) -> str:
    """The claim with "it" for its subject, if the excerpt says only "he" or "the film"."""
    subject = _SUBJECT.match(claim)
    if not subject or not _is_excerpt(evidence):
        return claim
    passage, name = evidence[0].passage, subject["name"]
    unnamed = _UNNAMED.match(passage)
    if not unnamed or Mentions(passage).holds(name) or replaces_a_name(claim, passage):
        return claim
    is_owner = name.endswith(("'s", "’s")) or subject["of"]
    # In "Bohr wrote the paper", Bohr is not the source's "the paper", nor its "it was written by".
    if not is_owner and set(terms(unnamed["noun"] or "")) & set(terms(claim)):
        return claim
    if re.search(rf"\b{subject['next'][:4]}\w* by\b", passage):
        return claim
    return f"{claim[: subject.start('name')]}it{claim[subject.end('name') :]}"


def has_no_rival(name: str, claim: str, evidence: Sequence[Evidence]) -> bool:
    """Whether the excerpt has no name that this one of the claim's could have replaced."""
    if not _is_excerpt(evidence) or replaces_a_name(claim, evidence[0].passage):
        return False
    claimed = Mentions(claim.replace(name, " "))
    return all(
        claimed.holds(one) or one.lower() in MONTHS for one in find_names(evidence[0].passage)
    )


def _is_excerpt(evidence: Sequence[Evidence]) -> bool:
    return len(evidence) == 1 and not evidence[0].title
