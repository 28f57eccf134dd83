"""Picking a short answer out of a sentence with no model: a date, a number or a name."""

import re

from core.evidence.figures import find_figures
from core.evidence.names import MONTHS, find_names
from core.evidence.overlap import wording_share
from core.evidence.tables import table_header
from core.evidence.text import keywords, terms
from core.models.stepwise.grammar import answer_type
from core.models.stepwise.matching import Match, held_terms, holds_term

_MONTH = "|".join(month.title() for month in MONTHS)
_DATE = re.compile(
    rf"\b(?:\d{{1,2}} (?:{_MONTH}),? \d{{3,4}}|(?:{_MONTH})(?: \d{{1,2}} ?,)? \d{{3,4}}"
    r"|(?:1\d|20)\d\d(?:-\d\d-\d\d)?s?|\d{1,2}(?:st|nd|rd|th)[ -]century)\b"
)
_RANGE_DASH = re.compile(r"[–—-][^()]{0,12}$")
# In characters: “directed by X”, and “born on 3 May 1901 in X”.
_NAME_REACH, _PLACE_REACH = 8, 30
_CUE_WORDS = 4
_ASKS_PLACE = re.compile(r"^Where\b|\bplace of (?:birth|death)\b")
_ASKS_NATIONALITY = re.compile(r"\b(?:nationality|language)\b")


def spot_answer(question: str, match: Match) -> str | None:
    """The candidate of the right type that lies closest after the question's own words."""
    sentence = match.sentence
    if sentence.startswith("|") and (cell := _asked_cell(question, match)):
        return cell
    asked = set(keywords(question))
    candidates = [text for text in _candidates(question, match) if not set(keywords(text)) <= asked]
    if answer_type(question) == "date" and re.search(r"\b(?:died?|death)\b", question):
        ends = [text for text in candidates if _RANGE_DASH.search(sentence[: sentence.rfind(text)])]
        candidates = ends or candidates
    own_words = terms(" ".join(word for word in question.split() if word.islower()))
    cues = [
        word.end()
        for word in re.finditer(r"\b[a-z]\w+", sentence)
        if any(holds_term(held_terms(word[0]), term) for term in own_words[:_CUE_WORDS])
    ]

    def distance(text: str) -> float:
        at = sentence.find(text)
        return min((at - cue if at >= cue else 3 * (cue - at) for cue in cues), default=at)

    if answer_type(question) == "name" and not _ASKS_NATIONALITY.search(question):
        # A sentence is full of names. Only one that the question's words point at will do.
        reach = _PLACE_REACH if _ASKS_PLACE.search(question) else _NAME_REACH
        candidates = [text for text in candidates if cues and distance(text) <= reach]
    return min(candidates, key=distance, default=None)


def with_examples(answer: str, sentence: str) -> str:
    """ "Gases" says less than "gases such as neon and argon"."""
    longer = re.search(
        rf"{re.escape(answer)},? such as (?:[^\s,.;(]+\s?){{1,6}}(?=[,.;(]|$)", sentence
    )
    return longer[0].strip() if longer else answer


def fits_type(question: str, answer: str) -> bool:
    match answer_type(question):
        case "date" | "number":
            # "When" may be answered by an event, but never by a bare name.
            return bool(find_figures(answer)) or len(terms(answer)) > len(find_names(answer)) + 1
        case "name":
            return not _DATE.fullmatch(answer)
        case _:
            return True


def _asked_cell(question: str, match: Match) -> str | None:
    """In a table row: the cell whose column the question names, and whose value it does not."""
    header = table_header(match.passage.text).partition("\n")[0]
    columns, cells = (row.strip("| ").split("|") for row in (header, match.sentence))
    named = [
        (wording_share(column, question), cell.strip())
        for column, cell in zip(columns, cells, strict=False)
        if cell.strip() and wording_share(cell, question) < 1
    ]
    share, cell = max(named, key=lambda pair: pair[0], default=(0, None))
    return cell if share >= 0.5 else None


def _candidates(question: str, match: Match) -> list[str]:
    kind = answer_type(question)
    if kind == "date":
        return _DATE.findall(match.sentence)
    if kind == "number":
        undated = _DATE.sub(lambda date: date[0] if date[0].isdigit() else "", match.sentence)
        # The 5 of "Ariane 5" counts nothing.
        unnamed = re.sub(r"(?<=\w) [A-Z]\w+ \d+\b(?![.,]\d|\s[a-z]+s\b)", "", undated)
        return [figure.text for figure in find_figures(unnamed) if not figure.is_year]
    if kind == "name":
        asked = set(keywords(question))
        title_is_asked = bool(asked & set(keywords(match.passage.title)))
        names = find_names(match.sentence, known=keywords(match.passage.title))
        return [
            name
            for name in names
            if name.lower() not in MONTHS
            and (not _ASKS_PLACE.search(question) or _is_place(name, match.sentence))
            and is_nationality(name, match.sentence) == bool(_ASKS_NATIONALITY.search(question))
            # The passage's own subject, under a fuller name, is not what was asked for.
            and not (title_is_asked and match.sentence.startswith(name))
        ]
    return []


def is_nationality(name: str, sentence: str) -> bool:
    """ "American" in "an American singer" is capitalised, but names nobody."""
    return (
        re.search(
            rf"(?<=\s){re.escape(name)}(?<=an|sh|se|ch|ic|ek)[\s-](?!and|is|was|in\b)[a-z]",
            sentence,
        )
        is not None
        and " " not in name
    )


def _is_place(name: str, sentence: str) -> bool:
    return re.search(rf"\b(?:in|at|near|from|,) (?:the )?{re.escape(name)}", sentence) is not None
