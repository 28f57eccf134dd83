"""Picking a short answer out of a sentence with no model: a date, a number or a name."""

import re

from core.evidence.figures import find_figures
from core.evidence.names import MONTHS, find_names
from core.evidence.overlap import wording_share
from core.evidence.tables import cells_of, table_header
from core.evidence.text import keywords, terms
from core.models.stepwise.candidates import ASKS_NATIONALITY, ASKS_PLACE, DATE, candidates
from core.models.stepwise.grammar import answer_type
from core.models.stepwise.kinds import UNSAID, asked_noun
from core.models.stepwise.matching import Found, Match, held_terms, holds_term
from core.models.stepwise.prices import may_answer

# The share of a question's words that must surround an answer that only code chose.
SHARE_FOR_CODE_ANSWER = 0.8
_DATE = re.compile(DATE)
_RANGE_DASH = re.compile(r"[–—-][^()]{0,12}$")
# In characters: “directed by X”, and “born on 3 May 1901 in X”.
_NAME_REACH, _PLACE_REACH = 8, 30
_ASKS_WHICH_DOES = re.compile(
    r"Wh(?:ich|at) [a-z]+ (?!is|was|are|were|do|did|has)(?!.* (?:in|on)\?)"
)
_ASKS_NO_DATE = re.compile(r"(?:Why|What (?:happened|caused|(?:is|was) the (?:cause|reason)))\b")
_MEANS = r"\b(?:in|on|via|with) "
_CUE_WORDS = 4
_LONGEST_SUBJECT = 6


def spot_answer(question: str, match: Match) -> str | None:
    """The candidate of the right type that lies closest after the question's own words."""
    sentence = match.sentence
    if sentence.startswith("|") and (cell := _asked_cell(question, match)):
        return cell if fits_type(question, cell) else None
    if answer_type(question) == "phrase":
        return sentence_subject(question, match)
    found = candidates(question, match)
    if answer_type(question) == "date" and re.search(r"\b(?:died?|death)\b", question):
        ends = [text for text in found if _RANGE_DASH.search(sentence[: sentence.rfind(text)])]
        found = ends or found
    own_words = terms(" ".join(word for word in question.split() if word.islower()))
    cues = [
        word.end()
        for word in re.finditer(r"\b[a-z]\w+|\b[A-Z]\w+(?= ?[:=])", sentence)
        if any(holds_term(held_terms(word[0]), term) for term in own_words[:_CUE_WORDS])
    ]

    def distance(text: str) -> float:
        at = sentence.find(text)
        return min((at - cue if at >= cue else 3 * (cue - at) for cue in cues), default=at)

    if answer_type(question) == "name" and not ASKS_NATIONALITY.search(question):
        # A sentence is full of names. Only one that the question's words point at will do.
        reach = _PLACE_REACH if ASKS_PLACE.search(question) else _NAME_REACH
        found = [text for text in found if cues and distance(text) <= reach]
        if _ASKS_WHICH_DOES.match(question):  # What it is done in or with is not what does it.
            found = [text for text in found if not re.search(_MEANS + re.escape(text), sentence)]
    return min(found, key=distance, default=None)


def only_date(question: str, matches: list[Match]) -> Found | None:
    """Where a sentence holds the whole question and one date, a model has nothing to add."""
    if answer_type(question) != "date" or not matches or matches[0].asks_share < 1:
        return None
    dates = [date for date in _DATE.findall(matches[0].sentence) if date not in question]
    is_sure = len(dates) == 1 and matches[0].share >= SHARE_FOR_CODE_ANSWER
    return (dates[0], matches[:1]) if is_sure else None


def sentence_subject(question: str, match: Match) -> str | None:
    """For "What holds up the roof?", the opening words of "Six oak posts hold up the roof"."""
    if match.share < 1 or not re.match(r"(?:What|Who) (?!is|was|are|were|do|did)", question):
        return None
    found = match.sentence.split()
    asked = (at for at, word in enumerate(found) if wording_share(word, question) == 1)
    subject = found[: next(asked, 0)]
    while subject and not keywords(subject[-1]):
        subject.pop()
    phrase = " ".join(subject)
    return phrase if 0 < len(subject) <= _LONGEST_SUBJECT and "," not in phrase else None


def with_qualifiers(answer: str, sentence: str) -> str:
    """ "Gases" says less than "gases such as neon and argon", and "5 km" than "5 km per day"."""
    examples = r",? such as (?:[^\s,.;(]+\s?){1,6}(?=[,.;(]|$)"
    longer = re.search(
        rf"{re.escape(answer)}(?:{examples}| per (?:calendar |working )?\w+)", sentence
    )
    return longer[0].strip() if longer else answer


def with_its_span(year: str, sentence: str) -> str:
    """What was built "between 1831 and 1834" was not built in 1831."""
    spans = re.findall(r"\bbetween \d{4} and \d{4}\b", sentence)
    is_only_there = sentence.count(year) == 1
    return next((one for one in spans if is_only_there and year in one.split()[1::2]), year)


def with_region(place: str, sentence: str) -> str:
    """ "Elm" says less than "Elm, Ontario"."""
    region = rf"(?:, (?!{DATE})[A-Z][\w-]+(?: [A-Z][\w-]+)*(?=\s*(?:[,.;)–—]|$|[a-z]))){{1,2}}"
    longer = re.search(re.escape(place) + region, sentence)
    return longer[0] if longer else place


def fits_type(question: str, answer: str) -> bool:
    match answer_type(question):
        case "number" if re.search(r"(?i)\bhow long\b", question):
            is_span = re.search(r"\b(?:day|week|month|year|decade|centur|until|to )|[–-]", answer)
            return bool(is_span) or any(not figure.is_year for figure in find_figures(answer))
        case "number":
            return any(may_answer(question, one) for one in find_figures(answer))
        case "date":
            # "When" may be answered by an event, but never by a bare name.
            is_dated = bool(find_figures(answer)) or answer.lower() in MONTHS
            return is_dated or len(terms(answer)) > len(find_names(answer)) + 1
        case "name":
            return not _DATE.fullmatch(answer.removeprefix("c. "))
        case _:
            asks_no_date = asked_noun(question) in UNSAID or _ASKS_NO_DATE.match(question)
            return not (asks_no_date and _DATE.fullmatch(answer))


def _asked_cell(question: str, match: Match) -> str | None:
    """In a table row: the cell whose column the question names, and whose value it does not."""
    columns, cells = map(cells_of, (table_header(match.passage.text), match.sentence))
    named = [
        (wording_share(column, question), cell)
        for column, cell in zip(columns, cells, strict=False)
        if cell and wording_share(cell, question) < 1
    ]
    share, cell = max(named, key=lambda pair: pair[0], default=(0, None))
    return cell if share >= 0.5 else None
