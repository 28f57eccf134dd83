"""Holding a statement against a fact that code reads off the thing's own page.

Code says no only where the fact rules the statement out: one place may lie in another, a film
has many release dates, and a firm more founders than its page names.
"""

import re
from collections.abc import Callable, Sequence

from core.evidence.names import Mentions
from core.models.stepwise.candidates import DATE
from core.models.stepwise.geography import COUNTRIES, STATES
from core.models.stepwise.grammar import NAME
from core.models.stepwise.lookups import look_up
from core.models.stepwise.matching import Match
from core.models.stepwise.subjects import is_on_a_person, subject_of, whole_names, whole_page
from core.models.stepwise.values import as_period, is_of_a_country, same_origin
from core.records.evidence import Passage

Finding = tuple[bool, Match]
"""Whether a statement is true, and the sentence that shows it."""

_AMERICA = frozenset(["United States", "USA", "US", "U.S.", "U.S", "America", "American"])
_COUNTRIES = frozenset([*COUNTRIES, *_AMERICA])
_EVENTS = {"did die": "died", "did come out": "released", "did open": "opened"}
_DATED = re.compile(
    rf"(?P<event>[a-z]+ [a-z ]+?) (?P<order>in|on|before|after) (?:the )?(?P<date>{DATE})"
)
_INEXACT = re.compile(r"\b(?:around|about|circa|c|between|before|after|by \d+|BCE?)\b")
_MADE = re.compile(rf"[a-z]+ (?P<deed>[a-z]+ed|written) by (?:the )?(?P<maker>{NAME})")
_FULLY_CREDITED = ("directed", "written", "composed")
_PLACED = re.compile(
    r"[a-z]+ (?P<event>born|died?|located|situated|based|headquartered|comes?)? ?(?P<how>in|from)"
    rf" (?:the )?(?P<place>{NAME})"
)
_HAS_CHANGED = re.compile(r"\b(?:formerly|previously|originally|once|until|moved|sold|now)\b")
_SPREADS = re.compile(r"\b(?:river|range|desert|road|highway|railway|chain|flows|runs|spans)\b")
_OF_A_PEOPLE = re.compile(
    r"(?:is|was|are|were) (?:an? )?(?P<people>(?:South |North )?[A-Z][a-z]+)(?P<kind>[a-z -]*)"
)
# An Italian restaurant or a French speaker need not be from there.
_HAS_A_NATIONALITY = re.compile(r"|.* (?:band|group|company|film)s?")
_NAMES_A_LANGUAGE = re.compile(r"\b(?:language|speak\w+|teacher|tutor|translator|scholar)")


def settle(name: str, told: str, pages: Sequence[Passage]) -> Finding | None:
    """`told` is what follows the name: "was born in 1950"."""

    def read(question: str, asked: str, agrees: Callable[..., bool | None]) -> Finding | None:
        value, quotes = look_up(question.replace("{}", name), pages) or (None, [])
        verdict = agrees(asked, value, quotes[0]) if value else None
        if verdict is None or (not verdict and _is_named_elsewhere(asked, quotes[0], pages)):
            return None
        return verdict, quotes[0]

    if dated := _DATED.fullmatch(told):
        event = _EVENTS.get(dated["event"], dated["event"].partition(" ")[2])
        return read(f"When was {{}} {event}?", dated["date"], _in_time(dated["order"], event))
    if made := _MADE.fullmatch(told):
        question = f"Who {made['deed'].replace('written', 'wrote')} {{}}?"
        return read(question, made["maker"], _made_by(made["deed"]))
    if placed := _PLACED.fullmatch(told):
        questions = _place_questions(placed["event"], placed["how"], placed["place"])
        # An American who was born in Rome is also from Italy.
        is_born_somewhere = look_up(f"Where was {name} born?", pages)
        if placed["how"] == "from" and placed["place"] in _COUNTRIES and not is_born_somewhere:
            questions.append("What country is {} from?")
        found_there = (read(question, placed["place"], _is_there) for question in questions)
        return next(filter(None, found_there), None)
    if (people := _OF_A_PEOPLE.fullmatch(told)) and not _NAMES_A_LANGUAGE.search(told):
        found = read("What is the nationality of {}?", people["people"], _is_of_that_people)
        is_a_person = found is not None and is_on_a_person(found[1].passage)
        return found if is_a_person or _HAS_A_NATIONALITY.fullmatch(people["kind"]) else None
    return None


def with_wider_place(told: str, sentence: str) -> str | None:
    """Where a sentence has "Lyon, France", whoever was not born in France was not in Lyon."""
    placed = _PLACED.fullmatch(told)
    regions = "|".join(map(re.escape, (*STATES, *COUNTRIES)))
    wider = placed and re.search(rf"{re.escape(placed['place'])}, ({regions})\b", sentence)
    return told[: placed.start("place")] + wider[1] if placed and wider else None


def _is_named_elsewhere(asked: str, quote: Match, pages: Sequence[Passage]) -> bool:
    """As a second maker, say, or on a namesake's page. A year of death is no second birth."""
    own = [whole_page(one) for one in pages if subject_of(one) == subject_of(quote.passage)]
    text = "\n\n".join(own)
    if re.fullmatch(DATE, asked):
        return asked in text.replace(quote.sentence, "")
    return Mentions(text).holds(asked)


def _in_time(order: str, event: str) -> Callable[[str, str, Match], bool | None]:
    def agrees(asked: str, stated: str, quote: Match) -> bool | None:
        ours, theirs = as_period(stated), as_period(asked)
        lead_up, _, rest = quote.sentence.partition(stated)
        if not ours or not theirs or _INEXACT.search(f"{lead_up[-12:]}{stated}{rest[:4]}"):
            return None
        if event not in ("born", "died") and len(re.findall(DATE, quote.sentence)) > 1:
            return None
        is_before = ours.value + ours.leeway < theirs.value
        is_after = ours.value > theirs.value + theirs.leeway
        # "In 1950" leaves open whether it was on 3 May 1950.
        if not is_before and not is_after and ours.leeway > theirs.leeway:
            return None
        return {"before": is_before, "after": is_after}.get(order, not (is_before or is_after))

    return agrees


def _made_by(deed: str) -> Callable[[str, str, Match], bool | None]:
    def agrees(asked: str, stated: str, quote: Match) -> bool | None:
        if _HAS_CHANGED.search(quote.sentence):
            return None
        if asked in whole_names(stated):
            is_a_relative = re.search(rf"{re.escape(asked)}(?:['’]s|,? [JS]r)", quote.sentence)
            return None if is_a_relative else True
        may_be_one = Mentions(quote.sentence).holds(asked.split()[-1]) or "other" in quote.sentence
        return False if deed in _FULLY_CREDITED and not may_be_one else None

    return agrees


def _place_questions(event: str | None, how: str, place: str) -> list[str]:
    if event in ("born", "die", "died"):
        return ["Where was {} born?" if event == "born" else "Where did {} die?"]
    if how == "from":
        return ["Where is {} from?"]
    kind = "country" if place in _COUNTRIES else "state" if place in STATES else None
    return [*([f"What {kind} is {{}} located in?"] if kind else []), "Where is {} located?"]


def _is_there(place: str, stated: str, quote: Match) -> bool | None:
    if _HAS_CHANGED.search(quote.sentence):
        return None
    parts = whole_names(stated)
    if place in parts or (place in _AMERICA and _AMERICA.intersection(parts)):
        return True
    if _SPREADS.search(quote.passage.text) or not parts:
        return None
    if place in _COUNTRIES:
        return _is_of_that_people(place, parts[-1], quote)
    return False if place in STATES and set(parts) & set(STATES) else None


def _is_of_that_people(asked: str, stated: str, quote: Match) -> bool | None:
    """Never yes: to `same_origin`, the Welsh and the English are one people."""
    are_countries = is_of_a_country(asked) and is_of_a_country(stated)
    return False if are_countries and same_origin(asked, stated) == "no" else None
