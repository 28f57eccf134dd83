"""Who plays which part. A cast list is all names, and a small model pairs them at random."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from core.evidence.negation import is_negated
from core.evidence.text import sentences, words
from core.models.stepwise.matching import Found, sure_match
from core.models.stepwise.subjects import NAME_WORD, PROPER_NAME, definition, subject_of
from core.records.evidence import Passage

_IN_WORK = (
    r" in (?:the )?(?:(?P<year>\d{4}) )?(?:(?:film|movie|series|show)\b ?)?"
    r"(?P<work>.*?)(?: (?:film|movie))?\W*"
)
_ASKS_FOR_THE_ACTOR = re.compile(
    r"(?:Who|Which (?:actor|actress)|Who (?:is|was) the \w+ (?:who|that)) "
    rf"(?:play|portray)(?:s|ed) (?:the (?:role|part) of )?(?P<given>.+?){_IN_WORK}"
)
_ASKS_FOR_THE_PART = re.compile(
    r"(?:Whom?|Wh(?:at|ich) (?:character|role|part)) (?:does|did) "
    rf"(?P<given>.+?) (?:play|portray){_IN_WORK}"
)
# After "the" comes a place or a firm: "released in the United States as Nell Gray".
_ACTOR = (
    r"(?<![Tt]he )(?!The |Starring |Featuring |With )"
    rf"(?P<actor>(?>{NAME_WORD} {PROPER_NAME}))(?<!['’]s)"
)
_PART = rf"(?P<part>(?:(?:Dr|Mrs?|Ms)\. )?(?>{PROPER_NAME}))(?<!['’]s)"
_CREDITS = [
    re.compile(rf"{_ACTOR}(?: \([^()]*\)| in h(?:is|er) [a-z ]*debut)? as {_PART}"),
    re.compile(rf"{_ACTOR} (?:plays|portrays) (?:the (?:role|part|character) of )?{_PART}"),
    re.compile(rf"{_PART}(?:,| \(| is| was) ?(?:played|portrayed) by {_ACTOR}"),
]
# "Batman (Bruce Wayne)" reads the same, so this only tells the part of someone known to act.
_IN_BRACKETS = re.compile(rf"{_PART} \({_ACTOR}\)")
# In "A and B as C and D", the names that stand next to each other are no pair.
_IN_PAIRS = re.compile(
    rf" and {PROPER_NAME},? (?:as|(?:played|portrayed) by) (?:(?>{PROPER_NAME}),? )+and "
    rf"(?>{PROPER_NAME})(?! as | \()"
)
_OF_ANOTHER = re.compile(r"(?<!role)(?<!part)(?<!character) of $")
_IS_ACTED = re.compile(r"\b(?:film|movie|series|sitcom|drama|comedy)\b")


class _Credit(NamedTuple):
    actor: str
    part: str
    passage: Passage
    sentence: str


def from_the_cast(question: str, passages: Sequence[Passage]) -> Found | None:
    """Only from the work's own page, and only where that gives one answer."""
    for_actor = _ASKS_FOR_THE_ACTOR.fullmatch(question)
    asked = for_actor or _ASKS_FOR_THE_PART.fullmatch(question)
    if asked is None:
        return None
    # "Who played Emma in the 1996 film?" names the work by its part.
    pages = [one for one in passages if _is_on(one, asked["work"] or asked["given"], asked["year"])]
    given = set(words(asked["given"]))
    found = {
        one.actor if for_actor else one.part: one
        for one in _credits(pages, _CREDITS if for_actor else [*_CREDITS, _IN_BRACKETS])
        if given <= set(words(one.part if for_actor else one.actor))
    }
    if len(found) != 1:
        return None
    [(answer, credit)] = found.items()
    return answer, [sure_match(credit.passage, credit.sentence)]


def _is_on(passage: Passage, work: str, year: str | None) -> bool:
    what_it_is = f"{passage.title} {definition(passage)}"
    is_named = set(words(work)) - {"the"} == set(words(subject_of(passage))) - {"the"}
    return is_named and (year or "") in what_it_is and bool(_IS_ACTED.search(what_it_is))


def _credits(pages: Sequence[Passage], forms: Sequence[re.Pattern[str]]) -> Iterator[_Credit]:
    for page in pages:
        for sentence in sentences(page.text):
            if _is_of_another_cast(sentence) or _IN_PAIRS.search(sentence):
                continue
            for found in (one for form in forms for one in form.finditer(sentence)):
                # In "the sister of Nell, played by Dee", Dee is the sister.
                if not _OF_ANOTHER.search(sentence[: found.start("part")]):
                    yield _Credit(found["actor"], found["part"], page, sentence)


def _is_of_another_cast(sentence: str) -> bool:
    other = r"\b(?:remake|sequel|stage|originally|replac\w+|considered|audition\w*|succeed\w*)\b"
    return is_negated(sentence) or bool(re.search(other, sentence, re.IGNORECASE))
