"""How well a sentence, read in its passage, speaks to a question."""

import re
from collections.abc import Sequence, Set
from dataclasses import dataclass, replace
from functools import lru_cache

from core.evidence.instructions import OMISSION
from core.evidence.names import name_words
from core.evidence.overlap import SHARED_START_LETTERS, holds_phrase
from core.evidence.tables import table_header
from core.evidence.text import sentences, stem, terms
from core.models.stepwise.subjects import subject_of
from core.records.evidence import Passage

# Words that frame a question, which its answer has no need to repeat.
_FRAMING = frozenset(
    terms(
        """name named called known year date day type kind sort place located location associated
        give tell explain describe list compare one example mean work happen occur take made"""
    )
)
# Stemming does not join these to their past.
_IRREGULAR_VERBS = """fight fought, lead led, hold held, give gave given, find found,
    sell sold, teach taught, leave left, meet met, grow grew grown, speak spoke spoken, fall fell,
    rise rose, lose lost, pay paid, think thought, bring brought, choose chose chosen,
    become became, send sent, run ran"""
_SAME_SENSE = [
    frozenset(terms(group))
    for group in (
        "born birth birthplace native",
        "die died death dead killed",
        "father mother parent son daughter child children",
        "wife husband spouse married marriage wed",
        "sibling brother sister",
        "author writer wrote written book novel",
        "performer singer sung sang recorded song album band artist",
        "film movie",
        "founded founder formed established created creator begin began started built opened",
        "released published premiered film album song novel",
        "high height tall elevation",
        "long length",
        "bought buy acquired purchased",
        "maker made manufacturer manufactured produced built",
        "advantage benefit strength",
        "educated studied attended graduated",
        "headquarters headquartered based",
        "buried burial interred",
        "win won earned received awarded",
        "play portray star role voice",
        *_IRREGULAR_VERBS.split(","),
    )
]
_LIFE_DATES = re.compile(r"\([^()]*\d{3,4}[^()]*[–—-][^()]*\d{3,4}[^()]*\)")
_DURATION = re.compile(r"\d (?:second|minute|hour|day|week|month|year)s?\b(?! old| ago)")
_DESCRIBED_BY_COUNTRY = re.compile(
    r"\b(?:is|was) an? (?:\w+ )?[A-Z]\w+(?:an|sh|se|ch|ic|ek|ss|i)\b"
)
# How much a word counts when it is not in the sentence itself.
_TITLE_CREDIT, _LINK_CREDIT, _NEIGHBOUR_CREDIT, _PASSAGE_CREDIT = 0.95, 0.8, 0.7, 0.45


@dataclass(frozen=True)
class Match:
    passage: Passage
    sentence: str
    surroundings: str
    """The passage's opening sentence, and this one with its neighbours."""
    share: float
    """From 0 to 1: how much of the question the sentence and its surroundings hold."""
    asks_share: float
    """The same for the words that are not names. A long name alone can make `share` high."""
    link: Passage | None = None
    """The other passage that holds the rest of the question, if one was needed."""

    @property
    def fit(self) -> float:
        return (self.share + self.asks_share) / 2


Found = tuple[str | None, list[Match]]
"""The short answer, and the sentences that it rests on."""


def sure_match(passage: Passage, sentence: str, link: Passage | None = None) -> Match:
    """For a sentence that a rule chose, whatever words it shares with the question."""
    return Match(passage, sentence, sentence, share=1, asks_share=1, link=link)


def best_sentence(question: str, linked: Match) -> Match | None:
    """The sentence that holds the rest of the question, in the passage that a match leans on."""
    if linked.link is None:
        return None
    found = match_sentences(f"{question} {linked.passage.title}", [linked.link])
    return replace(found[0], link=linked.passage) if found else None


def match_sentences(
    question: str, passages: Sequence[Passage], earlier: Sequence[Passage] = ()
) -> list[Match]:
    """Every sentence of the passages, best first."""
    names = {stem(word) for word in name_words(question)}
    wanted = {term: 1.5 if term in names else 1.0 for term in terms(question)}
    wanted = {term: weight for term, weight in wanted.items() if term not in _FRAMING} or wanted

    asks = {term: weight for term, weight in wanted.items() if term not in names} or wanted

    def share(*places: tuple[Set[str], float], of: dict[str, float] = wanted) -> float:
        earned = sum(
            weight * max((credit for held, credit in places if holds_term(held, term)), default=0)
            for term, weight in of.items()
        )
        return earned / (sum(of.values()) or 1)

    asked_about = {
        one.title for one in (*passages, *earlier) if holds_phrase(question, subject_of(one))
    }
    matches = []
    for passage in passages:
        parts = [part for part in sentences(passage.text) if part != OMISSION]
        held = [held_terms(part) for part in parts]
        header = table_header(passage.text)
        title = held_terms(f"{passage.title} {header}")
        wider = (title, _TITLE_CREDIT), (set().union(*held), _PASSAGE_CREDIT)
        links = [
            (other, held_terms(f"{other.title}\n\n{other.text}"))
            for other in (*passages, *earlier)
            if _leads_to(other, passage)
            or _leads_to(passage, other)
            or (other.title != passage.title and {other.title, passage.title} <= asked_about)
        ]
        for at, sentence in enumerate(parts):
            if not _is_prose(sentence) or sentence in header:
                continue
            # The row above is about something else.
            reach = 0 if sentence.startswith("|") else 1
            near = slice(max(0, at - reach), at + reach + 1)
            own = (held[at], 1), (set().union(*held[near]), _NEIGHBOUR_CREDIT), *wider
            around = "\n\n".join([parts[0], *parts[near]])
            best = Match(passage, sentence, around, share(*own), share(*own, of=asks))
            for other, linked in links:
                # Each half must bring something that the other lacks.
                together = share(*own, (linked, _LINK_CREDIT))
                if together > best.share + 0.1 and share((held[at], 1), (linked, 1)) > share(
                    (linked, 1)
                ):
                    asks_share = share(*own, (linked, _LINK_CREDIT), of=asks)
                    best = Match(passage, sentence, around, together, asks_share, other)
            matches.append(best)
    return sorted(matches, key=lambda match: -round(match.share, 2))


def _is_prose(sentence: str) -> bool:
    """A heading, a scrap or a web page's menu is no answer, however well it matches."""
    tokens = sentence.split()
    is_menu = len(tokens) > 25 and not re.search(r"\b(?:is|was|are|were|\w+ed)\b|,|\|", sentence)
    return len(terms(sentence)) > 1 and not sentence.startswith("#") and not is_menu


def _leads_to(one: Passage, other: Passage) -> bool:
    subject = subject_of(other)
    return not holds_phrase(one.title, subject) and holds_phrase(one.text, subject)


@lru_cache(maxsize=2000)
def held_terms(text: str) -> frozenset[str]:
    """The text's terms, with their starts and the terms that mean the same."""
    held = set(terms(text))
    if _LIFE_DATES.search(text):
        held |= {"born", "die"}
    if _DURATION.search(text):
        held.add("long")
    if _DESCRIBED_BY_COUNTRY.search(text):
        held |= {stem("nationality"), stem("country")}
    related = {term for group in _SAME_SENSE if held & group for term in group}
    return frozenset(held | related | {term[:SHARED_START_LETTERS] for term in held})


def holds_term(held: Set[str], term: str) -> bool:
    return term in held or (
        len(term) > SHARED_START_LETTERS and term[:SHARED_START_LETTERS] in held
    )


def share_held(wanted: str, text: str) -> float:
    """How much of the wanted words the text holds, in those words or in ones of the same sense."""
    held, asked = held_terms(text), set(terms(wanted))
    return sum(holds_term(held, term) for term in asked) / (len(asked) or 1)
