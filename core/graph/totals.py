"""Noticing that a question asks for the total of so many things, and was given the rate for one.

A false alarm costs a re-plan, so a number that is merely unused is not enough: the answer has to
be a rate for the very thing that the number counts.
"""

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal
from typing import NamedTuple

from core.evidence.currencies import MONEY_MEASURES
from core.evidence.figures import Figure, find_figures
from core.evidence.overlap import holds_phrase
from core.evidence.tables import quote_under_header
from core.evidence.text import fold, sentences, stem, words
from core.records.answer import Draft, Sentence
from core.records.evidence import Evidence

_ASKS_FOR_AN_AMOUNT = re.compile(
    r"\b(?:how much|cuanto|wie ?viel|combien|quanto|hoeveel)\b"
    r"|\b(?:what|was|cual|que|quel|qual|wat|calculate|work out)\b[^?.]*"
    r"\b(?:[ck]ost\w*|price|pay|fee|bill|total|preis|zahl\w*|precio|prix|prezzo|preco|prijs)\b"
)
# After these, a number names or ranks a thing, or marks a point in time.
_NOT_A_COUNT = re.compile(
    r"\b(?:the|these|those|an?|top|best|first|last|past|next|size|model|version|type|class|tier"
    r"|level|grade|number|no|after|before|since|within|every|per|aged?|los|las|die|les|nach"
    r"|despues de|apres)\W+$"
)
_SO_LONG = re.compile(r"\b(?:for|do|does|would|will|are|is|of) $")
_FOR_EACH = r"per|each|pro|je|por|cada|par|chaque|ogni"
_PER = re.compile(rf"(?:\b(?:{_FOR_EACH}|an?|one)[ -]|/ ?)(?:single |additional )?(?=([^\W\d]+))")
_ASKS_FOR_A_RATE = re.compile(
    r"\b(?:each(?! (?:day|week|month|year))|apiece|average|unit (?:price|cost))\b"
)
_PERIOD_OF = {f"{one}ly": one for one in ("hour", "night", "week", "month", "year")}
_PERIOD_OF |= {"daily": "day", "annual": "year"}
# With one of these, a number describes a thing: "5 year olds", "2 bedroom flats".
_DESCRIBES = re.compile(r"[ -](?:olds?|bed|bedroom|star|volt|inch|door|seater|piece|speed)\b")
_RESOLUTIONS = ("4K", "4k", "5K", "8K", "8k")
_APIECE = re.compile(r"\b(?:each|apiece)\b(?! \w)")
# A team of 35 people buys 35 seats.
_HEADS = """seat user person people employee staff member licence license head agent
    usuario persona empleado puesto asiento licencia nutzer nutzern benutzer personen mitarbeiter
    mitarbeitern platz lizenz lizenzen utilisateur personne salarie utente utenti pessoa"""
_HEAD = "person"
_HEAD_STEMS = frozenset(map(stem, _HEADS.split()))
_COUNTED_WORDS = re.compile(r"(?: [^\W\d][\w-]*){1,2}")


class _Quantity(NamedTuple):
    figure: Figure
    text: str
    thing: str


def uncomputed_total(question: str, answer: str, quotes: Sequence[str]) -> str | None:
    """The question's quantity, as in "35 seats", if the answer rests on no more than a rate."""
    asked = fold(question)
    if not _ASKS_FOR_AN_AMOUNT.search(asked) or _ASKS_FOR_A_RATE.search(asked):
        return None
    said = {one.value for text in (answer, *quotes) for one in find_figures(text)}
    per = [*_PER.findall(asked), *(_PERIOD_OF[one] for one in words(asked) if one in _PERIOD_OF)]
    for quantity in _quantities(question):
        asks_the_rate = quantity.thing in map(_thing, per)
        is_owed = quantity.figure.value not in said and not asks_the_rate
        if is_owed and _gives_only_rates(answer, quotes, quantity):
            return quantity.text
    return None


def total_owed(question: str, said: Sequence[Sentence], evidence: Sequence[Evidence]) -> str | None:
    """The quantity that these sentences give only a rate for, unless one has a calculation."""
    if any(one.computation_ids for one in said):
        return None
    cited = {evidence_id for one in said for evidence_id in one.evidence_ids}
    quotes = [quote_under_header(item) for item in evidence if item.id in cited]
    return uncomputed_total(question, "\n\n".join(one.text for one in said), quotes)


def with_total_up_front(draft: Draft, question: str, evidence: Sequence[Evidence]) -> Draft:
    """A summary that gives only the rate is given the total that a section has worked out."""
    if not (quantity := total_owed(question, draft.summary, evidence)):
        return draft
    rates = {one for sentence in draft.summary for one in sentence.evidence_ids}
    totals = [
        one
        for section in draft.sections
        for paragraph in section.paragraphs
        for one in paragraph
        if one.computation_ids and holds_phrase(one.text, quantity)
        # Out of its section, a rival's total would be read as that of the summary's subject.
        if rates.intersection(one.evidence_ids)
    ]
    # Of several, code cannot tell which was asked for.
    if len(totals) != 1:
        return draft
    return draft.model_copy(update={"summary": [*draft.summary, *totals], "short_answer": None})


def _quantities(question: str) -> Iterator[_Quantity]:
    for figure in find_figures(question):
        before = question[: figure.start]
        is_plain = not (figure.is_year or figure.bound or figure.measure in MONEY_MEASURES)
        describes = _DESCRIBES.match(question, figure.end) or figure.text in _RESOLUTIONS
        is_a_label = _names_a_thing(before) or describes
        if figure.value < 2 or not is_plain or is_a_label:
            continue
        after = _COUNTED_WORDS.match(question, figure.end)
        following = after[0].split() if after else []
        if not figure.measure:
            for end, word in enumerate(following, 1):
                yield _Quantity(figure, " ".join([figure.text, *following[:end]]), _thing(word))
                if word.endswith("s") or _thing(word) == _HEAD:  # Else it may be an adjective.
                    break
        elif _is_an_extent(figure, before):
            yield _Quantity(figure, figure.text, _thing(words(figure.text)[-1]))


def _names_a_thing(before: str) -> bool:
    """As in "Windows 11", "#3" or "the top 3". A sentence's first word may have its capital."""
    last_word = re.search(r"(?<=[\w,] )\w+ $", before)
    is_in_a_name = bool(last_word and not last_word[0].islower()) or before.endswith(("#", "-"))
    return is_in_a_name or _NOT_A_COUNT.search(fold(before)) is not None


def _is_an_extent(figure: Figure, before: str) -> bool:
    """As in "for 6 months", and not "for 24-hour parking"."""
    if "-" in figure.text:
        return False
    return figure.measure != "time" or _SO_LONG.search(before.lower()) is not None


def _thing(word: str) -> str:
    stemmed = stem(fold(word))
    return _HEAD if stemmed in _HEAD_STEMS else stemmed


def _amounts(text: str, quantity: _Quantity) -> list[Figure]:
    """What could be multiplied by the quantity. A dose or a limit for each day is not."""
    figures = find_figures(text)
    money = [one for one in figures if one.measure in MONEY_MEASURES]
    if money or quantity.figure.measure == "time":
        return money
    return [one for one in figures if one.measure not in (None, "percent", "time")]


def _gives_only_rates(answer: str, quotes: Sequence[str], quantity: _Quantity) -> bool:
    """Of its first amount, and of any other that is for the thing counted."""

    def values(text: str) -> set[Decimal]:
        return {one.value for one in _amounts(text, quantity)}

    def is_a_rate(sentence: str) -> bool:
        sources = [quote for quote in quotes if values(quote) & values(sentence)]
        return any(_is_only_a_rate(text, quantity) for text in (sentence, *sources))

    priced = [sentence for sentence in sentences(answer) if values(sentence)]
    for_the_thing = [sentence for sentence in priced[1:] if _mentions(sentence, quantity)]
    return bool(priced) and all(map(is_a_rate, [priced[0], *for_the_thing]))


def _mentions(text: str, quantity: _Quantity) -> bool:
    return quantity.thing in map(_thing, words(text))


def _is_only_a_rate(text: str, quantity: _Quantity) -> bool:
    """With an amount to spare, that one may be the total."""
    folded = fold(text)
    rates = [*map(_thing, _PER.findall(folded))].count(quantity.thing)
    if _mentions(text, quantity):
        rates += len(_APIECE.findall(folded))
    return 0 < len(_amounts(text, quantity)) <= rates
