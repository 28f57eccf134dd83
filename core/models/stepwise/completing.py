"""A small model often stops part-way through a name, a date or a list. This gives the rest."""

import re
from collections.abc import Sequence

from core.evidence.figures import find_figures
from core.evidence.names import MONTH_NAME, MONTHS, find_names
from core.evidence.overlap import holds_phrase
from core.evidence.text import keywords
from core.models.stepwise.candidates import ASKS_COUNTRY, titles_in, without_asked_post
from core.models.stepwise.geography import COUNTRIES
from core.models.stepwise.kinds import PEOPLE, PLACES, asked_noun
from core.models.stepwise.matching import Match
from core.models.stepwise.spotting import with_its_span, with_qualifiers, with_region
from core.models.stepwise.subjects import PROPER_NAME, in_full, subject_of, whole_names

_MOST_WORDS_ADDED = 3
_HEDGES = "(?:no )?(?:more|less|fewer) than|at least|at most|up to|nearly|almost|approximately"
# One applies "to Elm Council for Housing Benefit", so most such words count only on their own.
_NAMED_FOR_ITS_PURPOSE = re.compile(
    r"(?:Organi[sz]ation|Institute|Society|^(?:Cent(?:re|er)|Agency|Council|Office|Ministry))$"
)


def completed(question: str, answer: str, holder: Match) -> str:
    whole = _rest_of_it(question, answer, holder)
    # "70 countries" is not what "more than 70 countries" says.
    hedged = re.search(rf"\b(?:{_HEDGES}) {re.escape(whole)}(?!\w|[.,]\d)", holder.sentence)
    is_amount = any(not one.is_year and one.start == 0 for one in find_figures(whole))
    return hedged[0] if hedged and is_amount else whole


def as_written(answer: str, sentences: Sequence[str]) -> str:
    """A model may spell a unit out, and "2 miles" is then nowhere in a page that says "2 mi"."""
    amounts = [one for one in find_figures(answer) if one.text == answer and one.measure]
    if not amounts or any(holds_phrase(sentence, answer) for sentence in sentences):
        return answer
    ours = amounts[0].value, amounts[0].measure, amounts[0].unit_size, amounts[0].currency
    quoted = (figure for sentence in sentences for figure in find_figures(sentence))
    same = (one for one in quoted if (one.value, one.measure, one.unit_size, one.currency) == ours)
    return next((one.text for one in same), answer)


def _rest_of_it(question: str, answer: str, holder: Match) -> str:
    sentence = holder.sentence
    if answer.lower() in MONTHS:
        months = re.search(rf"\b{answer} (?:and|or) (?:{MONTH_NAME})\b(?! is| was)", sentence)
        return months[0] if months else answer
    if find_names(answer) == [answer]:
        return _whole_name(question, answer, holder)
    counted = re.search(r"\b[Hh]ow many ((?:square |cubic )?\w+)", question)
    if counted and holds_phrase(sentence, f"{answer} {counted[1]}"):
        return f"{answer} {counted[1]}"
    if re.fullmatch(rf"(?:{MONTH_NAME}) \d\d?|\d\d? (?:{MONTH_NAME})", answer):
        dated = re.search(rf"{answer},? \d{{4}}\b", sentence)
        return dated[0] if dated else answer
    if " and " in answer and f"between {answer}" in sentence:
        return f"between {answer}"
    # What was built between two years may well have opened in one of them.
    if set(keywords(question)[-1:]) <= set(keywords(sentence.partition("between ")[0])):
        answer = with_its_span(answer, sentence)
    return with_qualifiers(answer, sentence)


def _whole_name(question: str, answer: str, holder: Match) -> str:
    sentence = holder.sentence
    if answer in COUNTRIES and ASKS_COUNTRY.search(question):  # Not "the Government of" it.
        return answer
    # After an initial, the next capital may well start a sentence.
    whole = answer if re.search(r" [A-Z]$", answer) else in_full(answer, sentence)
    whole = without_asked_post(_with_its_purpose(whole, sentence), question)
    # A town that is named only in "the Elm Gazette" is still Elm.
    if _runs_on(answer, whole) or (asked_noun(question) in PLACES and whole.startswith("The ")):
        return answer
    if spelt_out := _spelt_out(whole, question, holder):
        return spelt_out
    asks_who = re.search(r"(?i)\bwhom?\b|\bname of\b", question) or asked_noun(question) in PEOPLE
    if " " not in whole and asks_who:
        whole = _with_first_name(whole, holder)
    # One of two examples is half of the answer.
    if pair := re.search(rf"(?<=such as ){re.escape(whole)} and (?:the )?{PROPER_NAME}", sentence):
        return pair[0]
    if re.search(r"(?i)^where|place", question):
        return with_region(whole, sentence)
    return next((title for title in titles_in(holder) if title.startswith(f"{whole} ")), whole)


def _with_its_purpose(name: str, sentence: str) -> str:
    """ "The Institute for Tides" is not just "the Institute"."""
    longer = re.search(rf"{re.escape(name)} for {PROPER_NAME}", sentence)
    return longer[0] if longer and _NAMED_FOR_ITS_PURPOSE.search(name) else name


def _spelt_out(acronym: str, question: str, holder: Match) -> str | None:
    given = re.search(rf"({PROPER_NAME}) \({re.escape(acronym)}\)", holder.sentence)
    is_new = given and acronym.isupper() and not holds_phrase(question, given[1])
    return given[0].removeprefix("The ") if given and is_new else None


def _with_first_name(surname: str, holder: Match) -> str:
    """A page gives a name whole once, and after that the surname."""
    earlier = holder.passage.text.partition(holder.sentence)[0]
    people = (
        one
        for one in whole_names(earlier)
        if not re.search(rf"\b(?:at|in|the) {re.escape(one)}", earlier)
    )
    named = {name for name in (subject_of(holder.passage), *people) if name.istitle()}
    fuller = {name for name in named if re.fullmatch(rf"[^\s,]+ {re.escape(surname)}", name)}
    fuller = {name for name in fuller if keywords(name.partition(" ")[0])}
    return fuller.pop() if len(fuller) == 1 else surname


def _runs_on(answer: str, whole: str) -> bool:
    """In a flattened table or before a work's title, capitals go on past the end of a name."""
    added = len(keywords(whole.partition(",")[0])) - len(keywords(answer))
    return added > _MOST_WORDS_ADDED or bool(
        re.search(rf"{re.escape(answer)}(?:['’]s| From) ", whole)
    )
