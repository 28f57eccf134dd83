"""The two things that a question sets side by side, and what their pages say."""

import re
from collections.abc import Sequence

from core.evidence.names import Mentions, find_names
from core.evidence.text import keywords
from core.models.stepwise.grammar import NAME, NAME_STARTS, OFFERS_NO_CHOICE
from core.models.stepwise.matching import Match, on_own_pages, share_held
from core.models.stepwise.subjects import opening, own_passages
from core.models.stepwise.values import is_of_a_country

_LISTED_LAST = re.compile(
    r"^(?!Is |Was |Does |Did |Has ).*?[,:;?]\s+(.+?),? or (.+?)(?:, [a-z].*|\??$)"
)
_LISTED_INSIDE = re.compile(rf"{NAME_STARTS}({NAME}) or (?:the )?({NAME})")
_AMONG = re.compile(
    rf"(?:\b(?:[Bb]etween|[Oo]ut of|^Of|^Which of) (?:[a-z]+ ){{0,4}}"
    r"|^(?=.*[,.] [Ww]hich (?:one|of)\b|[A-Z]\S*(?: [A-Z]\S*| and)+, (?:which|who) [^,]+$))"
    rf"({NAME}) and (?:the )?({NAME})"
)
_PAIR = re.compile(
    rf"{NAME_STARTS}({NAME}) (?:and|(?:[a-z]+ )+?same \w+ as) (?:[a-z]+ ){{0,4}}({NAME})"
)
_EITHER = re.compile(rf"^\w+ either (?:the )?({NAME}) or (?:the )?({NAME})")
_ACRONYM = re.compile(r"(?![IVXL]+$)[A-Z]{2,}")
_MAY_END_A_NAME = re.compile(r" (?=(?:in|on|at|of|for|an?|the|with) )")


def find_options(question: str) -> tuple[str, str] | None:
    if re.match(OFFERS_NO_CHOICE, question):
        return None
    listed = _LISTED_LAST.search(question) or _LISTED_INSIDE.search(question)
    if not listed and re.search(r"\b(?:[Ww]hich|[Ww]ho)\b", question):
        listed = _AMONG.search(question)
    return (listed[1], listed[2].rstrip(",")) if listed else None


def find_pair(question: str) -> tuple[str, str] | None:
    pair = _EITHER.search(question) or _PAIR.search(question)
    return (pair[1], pair[2].rstrip(",")) if pair else None


def as_titled(name: str, question: str, matches: Sequence[Match]) -> str:
    """In "Are Elm and Oak Vale in Kent?", only the pages tell where the second name ends."""
    pages = list({match.passage.id: match.passage for match in matches}.values())
    shorter = [name[: cut.start()] for cut in _MAY_END_A_NAME.finditer(name)][::-1]
    rest, _, last = name.rpartition(" ")
    # "Are Elm and Oak Welsh?"
    if rest and (is_of_a_country(last) or _says_what_kind(last, question)):
        shorter.insert(0, rest)
    return next((one for one in (name, *shorter) if own_passages(one, pages)), name)


def _says_what_kind(word: str, question: str) -> bool:
    """The NASA of "Are Elm and Oak NASA pilots?", but no FC of "Are Elm FC and Oak FC clubs?"."""
    is_lone_acronym = _ACRONYM.fullmatch(word) and question.split().count(word) == 1
    return bool(is_lone_acronym and re.search(rf" {word} (?:[a-z]+ )?[a-z]+s\W*$", question))


def best_on_each(said: str, names: Sequence[str], matches: Sequence[Match]) -> list[Match]:
    """The sentence on each thing that comes nearest to what is said, or none if one is missing."""

    def nearness(match: Match) -> tuple[int, float, bool]:
        named = sum(map(Mentions(match.sentence).holds, find_names(f"is {said}")))
        share = share_held(said, match.sentence) if keywords(said) else 0
        # Where nothing speaks to the question, the opening at least says what the thing is.
        return named, share, match.sentence == opening(match.passage)

    about = [_about(name, matches) for name in names]
    return [max(one, key=nearness) for one in about] if all(about) else []


def with_opening(side: Match, matches: Sequence[Match]) -> list[Match]:
    """A later sentence may call the thing only "it"."""
    first = opening(side.passage)
    opens = [one for one in matches if one.passage == side.passage and one.sentence == first]
    return [side, *(one for one in opens[:1] if one.sentence != side.sentence)]


def _about(name: str, matches: Sequence[Match]) -> list[Match]:
    return on_own_pages(name, matches) or [
        one for one in matches if Mentions(f"{one.passage.title}\n\n{one.sentence}").holds(name)
    ]
