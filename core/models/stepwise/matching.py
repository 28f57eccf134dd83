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
from core.models.stepwise.kinds import UNSAID, asked_noun
from core.models.stepwise.prices import PRICE_TERMS, asks_a_price, has_money
from core.models.stepwise.subjects import own_passages, subject_of, whole_page
from core.models.stepwise.synonyms import SAME_SENSE
from core.records.evidence import Passage

# Words that frame a question, which its answer has no need to repeat.
FRAMING = frozenset(
    terms(
        """name named called known year date day type kind sort place located location associated
        give tell explain describe list compare one example mean work happen occur take made"""
    )
)
_LIFE_DATES = re.compile(r"\([^()]*\d{3,4}[^()]*[–—-][^()]*\d{3,4}[^()]*\)")
_DURATION = re.compile(r"\d (?:second|minute|hour|day|week|month|year)s?\b(?! old| ago)")
_DESCRIBED_BY_COUNTRY = re.compile(
    r"\b(?:is|was) an? (?:\w+ )?[A-Z]\w+(?:an|sh|se|ch|ic|ek|ss|i)\b"
)
_PLACED = re.compile(r"\b(?:from|in) [A-Z]\w+(?: [A-Z]\w+)?, [A-Z]")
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


def on_own_pages(name: str, matches: Sequence[Match]) -> list[Match]:
    """The matches from the passages that are most surely about this name."""
    pages = own_passages(name, list({one.passage.id: one.passage for one in matches}.values()))
    return [match for match in matches if match.passage in pages]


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
    wanted = {term: weight for term, weight in wanted.items() if term not in FRAMING} or wanted
    if (noun := asked_noun(question)) in UNSAID and set(wanted) - names - {stem(noun)}:
        wanted.pop(stem(noun), None)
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
    matches, is_for_a_price = [], asks_a_price(question)
    for passage in passages:
        parts = [part for part in sentences(passage.text) if part != OMISSION]
        held = [_with_price_terms(x) if is_for_a_price else held_terms(x) for x in parts]
        header = table_header(passage.text)
        title = held_terms(f"{passage.title} {header}")
        wider = (title, _TITLE_CREDIT), (set().union(*held), _PASSAGE_CREDIT)
        links = [
            (other, held_terms(whole_page(other)))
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


def _with_price_terms(sentence: str) -> frozenset[str]:
    """Beside a sum of money, a fee is a cost."""
    held = held_terms(sentence)
    return held | PRICE_TERMS if held & PRICE_TERMS and has_money(sentence) else held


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
    if "star" in held:
        held.add("member")  # Of the cast.
    if _PLACED.search(text):
        held |= set(terms("city town"))
    related = {term for group in SAME_SENSE if held & group for term in group}
    return frozenset(held | related | {term[:SHARED_START_LETTERS] for term in held})


def holds_term(held: Set[str], term: str) -> bool:
    return term in held or (
        len(term) > SHARED_START_LETTERS and term[:SHARED_START_LETTERS] in held
    )


def share_held(wanted: str, text: str) -> float:
    """How much of the wanted words the text holds, in those words or in ones of the same sense."""
    held, asked = held_terms(text), set(terms(wanted))
    return sum(holds_term(held, term) for term in asked) / (len(asked) or 1)
