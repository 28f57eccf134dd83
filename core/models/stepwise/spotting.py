"""Picking a short answer out of a sentence with no model: a date, a number or a name."""

import re

from core.evidence.figures import find_figures
from core.evidence.names import MONTHS, find_names
from core.evidence.text import keywords, terms
from core.models.stepwise.grammar import answer_type
from core.models.stepwise.matching import Match, held_terms

_MONTH = "|".join(month.title() for month in MONTHS)
_DATE = re.compile(
    rf"\b(?:\d{{1,2}} (?:{_MONTH}),? \d{{3,4}}|(?:{_MONTH})(?: \d{{1,2}} ?,)? \d{{3,4}}"
    r"|(?:1\d|20)\d\d(?:-\d\d-\d\d)?s?|\d{1,2}(?:st|nd|rd|th)[ -]century)\b"
)
_RANGE_DASH = re.compile(r"[–—-][^()]{0,12}$")
_ASKS_NATIONALITY = re.compile(r"\b(?:nationality|language)\b")


def spot_answer(question: str, match: Match) -> str | None:
    """The candidate of the right type that lies closest after the question's own words."""
    sentence = match.sentence
    asked = set(keywords(question))
    candidates = [text for text in _candidates(question, match) if not set(keywords(text)) <= asked]
    if answer_type(question) == "date" and re.search(r"\b(?:died?|death)\b", question):
        ends = [text for text in candidates if _RANGE_DASH.search(sentence[: sentence.rfind(text)])]
        candidates = ends or candidates
    own_words = held_terms(" ".join(word for word in question.split() if word.islower()))
    cues = [w.end() for w in re.finditer(r"\b[a-z]\w+", sentence) if own_words & held_terms(w[0])]

    def distance(text: str) -> float:
        at = sentence.find(text)
        return min((at - cue if at >= cue else 3 * (cue - at) for cue in cues), default=at)

    return min(candidates, key=distance, default=None)


def fits_type(question: str, answer: str) -> bool:
    match answer_type(question):
        case "date" | "number":
            # "When" may be answered by an event, but never by a bare name.
            return bool(find_figures(answer)) or len(terms(answer)) > len(find_names(answer)) + 1
        case "name":
            return not _DATE.fullmatch(answer)
        case _:
            return True


def _candidates(question: str, match: Match) -> list[str]:
    kind = answer_type(question)
    if kind == "date":
        return _DATE.findall(match.sentence)
    if kind == "number":
        undated = _DATE.sub(lambda date: "" if not date[0].isdigit() else date[0], match.sentence)
        return [figure.text for figure in find_figures(undated) if not figure.is_year]
    if kind in ("name", "phrase"):
        asked = set(keywords(question))
        title_is_asked = bool(asked & set(keywords(match.passage.title)))
        names = find_names(match.sentence, known=keywords(match.passage.title))
        return [
            name
            for name in names
            if name.lower() not in MONTHS
            and _is_nationality(name, match.sentence) == bool(_ASKS_NATIONALITY.search(question))
            # The passage's own subject, under a fuller name, is not what was asked for.
            and not (title_is_asked and match.sentence.startswith(name))
        ]
    return []


def _is_nationality(name: str, sentence: str) -> bool:
    """ "American" in "an American singer" is capitalised, but names nobody."""
    return (
        re.search(
            rf"(?<=\s){re.escape(name)}(?<=an|sh|se|ch|ic|ek)[\s-](?!and|is|was|in\b)[a-z]",
            sentence,
        )
        is not None
        and " " not in name
    )
