"""The words in a sentence that are of the kind a question asks for: dates, numbers or names."""

import re

from core.evidence.figures import find_figures
from core.evidence.names import MONTHS, name_words
from core.evidence.overlap import wording_share
from core.evidence.text import keywords
from core.models.stepwise.countries import COUNTRIES
from core.models.stepwise.grammar import answer_type
from core.models.stepwise.matching import Match
from core.models.stepwise.subjects import in_full, opening_name, whole_names

_MONTH = "|".join(month.title() for month in MONTHS)
DATE = (
    rf"\b(?:\d{{1,2}} (?:{_MONTH}),? \d{{3,4}}|(?:{_MONTH})(?: \d{{1,2}} ?,?)? \d{{3,4}}"
    r"|(?:1\d|20)\d\d(?:-\d\d-\d\d)?s?|\d{1,2}(?:st|nd|rd|th)[ -]century)\b"
)
# "The first album" counts nothing, and dates nothing.
ORDINAL = re.compile(
    r"\b(?:the|its|his|her|their) (?:first|second|third)\b(?! (?:of|century|day))", re.I
)
ASKS_PLACE = re.compile(r"^Where\b|\bplace of (?:birth|death)\b")
ASKS_NATIONALITY = re.compile(r"\b(?:nationality|language)\b")
_ASKS_COUNTRY = re.compile(r"\b(?:what|which) (?:is the )?country\b", re.IGNORECASE)
_ASKS_AREA = re.compile(r"\b(?:what|which) (?:is the )?(?:city|town|state|county)\b", re.IGNORECASE)


def candidates(question: str, match: Match) -> list[str]:
    """Less those that only repeat the question. Empty if it asks for no such kind."""
    kind, sentence = answer_type(question), match.sentence
    found: list[str] = []
    if kind == "date":
        found = re.findall(DATE, sentence)
    elif kind == "number":
        undated = re.sub(DATE, lambda date: date[0] if date[0].isdigit() else "", sentence)
        # The 5 of "Ariane 5" counts nothing.
        unnamed = re.sub(r"(?<=\w) [A-Z]\w+ \d+\b(?![.,]\d|\s[a-z]+s\b)", "", undated)
        found = [
            figure.text for figure in find_figures(ORDINAL.sub("", unnamed)) if not figure.is_year
        ]
    elif kind == "name":
        found = _names(question, match)
    asked = set(keywords(question))
    return [text for text in found if not set(keywords(text)) <= asked]


def is_nationality(name: str, sentence: str) -> bool:
    """ "American" in "an American singer" is capitalised, but names nobody."""
    as_adjective = rf"(?<=\s){re.escape(name)}(?<=an|sh|se|ch|ic|ek)[\s-](?!and|is|was|in\b)[a-z]"
    return " " not in name and re.search(as_adjective, sentence) is not None


def _names(question: str, match: Match) -> list[str]:
    sentence, title = match.sentence, match.passage.title
    if _ASKS_COUNTRY.search(question):
        return [name for name in COUNTRIES if re.search(rf"\b{re.escape(name)}(?!\w)", sentence)]
    # The passage's own subject, under a fuller name, is not what was asked for.
    is_asked_about = bool(title) and wording_share(title.partition("(")[0], question) == 1
    own_name = opening_name(match.passage) if is_asked_about else ""
    asks_place = ASKS_PLACE.search(question) or _ASKS_AREA.search(question)
    return [
        in_full(name, sentence)
        for name in whole_names(sentence)
        if name.lower() not in MONTHS
        and not _is_only_first_word(name, match)
        and (not asks_place or _is_place(name, sentence))
        and not (_ASKS_AREA.search(question) and name in {*COUNTRIES, "America"})
        and is_nationality(name, sentence) == bool(ASKS_NATIONALITY.match(question, 5))
        and wording_share(name, own_name) < 1
    ]


def _is_only_first_word(name: str, match: Match) -> bool:
    """Any word has a capital at the start of a sentence."""
    if " " in name or not match.sentence.startswith(name):
        return False
    return name.lower() not in {*keywords(match.passage.title), *name_words(match.passage.text)}


def _is_place(name: str, sentence: str) -> bool:
    leads_in = r"(?:\b(?:[Ii]n|at|near|from|to|on|is|attended) (?:the )?(?:[a-z-]+ )?(?:of )?|, |^)"
    return re.search(leads_in + re.escape(name), sentence) is not None
