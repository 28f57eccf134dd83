"""The kind of thing that a question asks for: the "1964 film" of "Which 1964 film ...?"."""

import re

from core.models.stepwise.focus import asking_word
from core.models.stepwise.subjects import definition
from core.records.evidence import Passage

PLACES = frozenset(
    """city town village suburb borough municipality county district province state territory
    region country nation island continent place""".split()  # noqa: SIM905
)
# A source seldom calls these by their kind. It gives the name and leaves it at that.
UNSAID = PLACES | frozenset(
    """person man woman individual people company firm organization organisation institution
    entity group team club""".split()  # noqa: SIM905
)
WORKS = frozenset(
    "film movie show series novel book song album musical opera".split()  # noqa: SIM905
)
_LANDMARKS = frozenset(["river", "lake", "mountain", "sea", "ocean", "airport", "stadium"])
PEOPLE = frozenset(
    """actor actress singer musician rapper author writer director producer composer artist painter
    poet star player champion coach king queen emperor president senator politician leader scientist
    """.split()  # noqa: SIM905
)
_BODIES = frozenset(
    """band university college school airline manufacturer publisher studio newspaper magazine
    league party dynasty""".split()  # noqa: SIM905
)
# "The platform team" and "the admins group" have no capital to be known by.
_OFTEN_NAMELESS = frozenset(["team", "group", "region", "entity", "people", "place"])
NAMED = (UNSAID - _OFTEN_NAMELESS) | WORKS | PEOPLE | _BODIES | _LANDMARKS
NO_PERSON = WORKS | _LANDMARKS | (PLACES - {"place"}) | {"company", "organization", "organisation"}
IRREGULAR_PAST = "won|lost|wrote|made|led|took|became|built|sang|bought|sold|held|gave|began|ran"
_ENDS_THE_KIND = (
    r"is|was|are|were|did|does|do|has|had|have|can|will|that|who|whose|whom|which|where|of|in|on|at"
    r"|by|for|from|to|with|as|and|or|the|an?|[a-z]{2,}ed|[a-z]{3,}ing"
    rf"|{IRREGULAR_PAST}"
)
_KIND = rf"((?: (?!(?:{_ENDS_THE_KIND})\b)[\w.'’-]*\w){{1,5}})"
_DESCRIBED = re.compile(
    rf" (?:is|was) the{_KIND} (?:that|who|whose|where|containing|(?:\w+ )?which"
    r"|[a-z]{4,}ing(?= (?:the )?[A-Z])) "
)
# In "Which songwriting duo composed it?", the first word is no verb.
_ASKED = re.compile(rf"((?: [a-z]{{3,}}ing(?= [a-z]))?{_KIND[1:]}")


def asked_kind(question: str) -> str:
    """Up to its noun. Empty where the question does not say."""
    asking = asking_word(question)
    if asking is None or asking[0].lower().split()[-1] not in ("what", "which", "who"):
        return ""
    if described := _DESCRIBED.match(question, asking.end()):
        return described[1].strip()
    found = None if asking[0].lower().endswith("who") else _ASKED.match(question, asking.end())
    said = found[1].split() if found else []
    # In "Which company owns it?" the verb follows with nothing to mark it.
    nouns = [at for at, word in enumerate(said) if word in NAMED | UNSAID]
    ends_there = nouns and all(
        word.endswith("s") or not word.islower() for word in said[nouns[-1] + 1 :][:1]
    )
    return " ".join(said[: nouns[-1] + 1] if ends_there else said)


def asked_noun(question: str) -> str:
    return asked_kind(question).rpartition(" ")[2]


def is_of_another_year(question: str, page: Passage) -> bool:
    """Whether "which 2001 film" is asked, and the page opens with "is a 2015 film"."""
    # "Which 2001 prize winner" gives the year of the prize.
    asked = re.match(r"(\d{4}) (?!.*(?i:\bwinn|nomin))", asked_kind(question))
    told = re.match(r"an? (\d{4}) ", definition(page))
    return bool(asked and told and asked[1] != told[1])
