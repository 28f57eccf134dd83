"""The shape of a question: its parts, and what it asks for."""

import re
from typing import Literal

from core.evidence.negation import is_negated
from core.evidence.text import capitalised, keywords, sentences
from core.models.stepwise.kinds import NAMED, asked_noun
from core.models.stepwise.prices import WHAT_IT_COSTS

AnswerType = Literal["date", "number", "name", "yes_no", "open", "phrase"]

_NAME_WORD = r"[\"“(]?[A-ZÀ-ÞĀ-ž0-9][^\s?]*"
_LINK_WORD = (
    r"(?:of|the|a|an|and|in|on|at|to|for|with|against|de|la|von|van|bin|bint|ibn|al|del|da|di|du|&"
    r"|(?:from|about|by|without)(?= (?:Me|You|Us|Her|Him)\b))"
)
NAME = rf"{_NAME_WORD}(?:\s+(?:{_LINK_WORD}\s+){{0,3}}{_NAME_WORD})*"
NAME_STARTS = (
    r"(?:(?<=\s)|^(?!Wh|(?:How|Is|Was|Are|Were|Do|Does|Did|Has|Have|Can|In|Of|Both|Name)\b))"
)
# "Is either Elm or Oak a mill?" and "Is Elm older than Oak or Ash?" want yes or no, where
# "Is Elm or Oak a mill?" wants a name.
OFFERS_NO_CHOICE = (
    r"^(?:Is|Are|Was|Were|Do|Does|Did|Can|Has|Have)\b(?:.* either |(?:(?! or ).)* than [^,]* or )"
)
KIND_WORD = r"(?:(?!(?:the|of|in|to|by|from|with|against|is|was|are|were) )[\w-]+ )"
# Past this, the sentences that ask nothing are background, which no source will repeat.
_LONGEST_WITHOUT_BACKGROUND = 300
_OPENERS = (
    r"what|which|who|whom|whose|when|where|why|how|give|name|list|explain|describe|compare|tell"
)
_NEXT_PART = re.compile(
    rf"(?<=\?)\s+(?=\w)|[,;]?\s+and\s+(?:also\s+|then\s+)?"
    rf"(?=(?:{_OPENERS})\b(?! else| other \w+\W*$))"
)
_ASKS = re.compile(
    rf"\?|\b(?!whose)(?:{_OPENERS})\b|^(?:whose|is|are|was|were|do|does|did|can|has|have)\b", re.I
)
# "Who is Head Teacher?" wants a name, where "Who is Ada Rook?" has one.
_POST = (
    r"(?:teacher|executive|officer|manager|director|secretary|treasurer|minister|president|editor"
    r"|chair(?:man|woman)?|lead(?:er)?|captain|coach|engineer|co-?ordinator|c[eft]o)"
)
_TYPES: list[tuple[AnswerType, str]] = [
    ("date", r"^when\b|\b(?:what|which) (?:year|date|day|month|century|decade)\b"),
    ("date", r"^(?!who\b).*\b(?:date of|birth ?date|birthday)\b|(?<!so )(?<!and )\bwhen\W*$"),
    ("number", r"\bhow (?:many|much|long|tall|high|old|far|big|large|wide|deep|heavy)\b"),
    ("number", r"\bwhat (?:percent\w*|(?:is|was) the (?:population|length|height|size) of)\b"),
    ("number", r"\bwhat (?:is|was) the (?:total|current|estimated|\d{4}) population of\b"),
    ("number", r"^where\b.* rank\b|\branks? where\b|\bwhat population\b"),
    ("number", WHAT_IT_COSTS),
    ("yes_no", r"^(?:is|are|was|were|do|does|did|can|has|have)\b(?!.*\bor\b)"),
    ("yes_no", OFFERS_NO_CHOICE),
    ("yes_no", r"^(?!.*\b(?:wh(?:at|ich|om?|ose|ere|en|y)|how|or)\b).* and .* both .*\?$"),
    ("open", r"^(?:how(?! did| might)|what are)\b"),
    ("open", r"^(?:compare|explain|describe|give|list|summari[sz]e|tell)\b"),
    ("open", r"^what (?:is (?:an? |the )?[\w-]+\W*$|does .* mean\b)"),
    ("open", rf"^who (?:is|was)(?!.* {_POST}\b)(?-i: [A-Z][^\s?'’]+){{2,4}}\W*$"),
    ("open", r"^[^?]*\b(?:against|vs)\b[^?]*$"),
    ("name", r"^(?:who|whom|where)\b|\bplace of (?:birth|death)\b|\bnationality\b"),
    ("name", r"^what (?:is|was) (?:the birthplace of |.*['’]s birthplace\W*$)"),
    ("name", r"^what is the (?:[\w-]+ ){1,4}(?:containing|that|where|(?:\w+ )?which)\b"),
    ("name", r"\b(?:what|which) (?:city|town|country|state|county|company)\b"),
    ("name", r"(?:\b(?:by|to|with|from|of|is|was) whom?|\bwhere)\W*$|, (?:who|where) [^,]*\?"),
]


def answer_type(question: str) -> AnswerType:
    otherwise: AnswerType = "name" if asked_noun(question).lower() in NAMED else "phrase"
    return next((kind for kind, pattern in _TYPES if re.search(pattern, question, re.I)), otherwise)


def has_denial(text: str) -> bool:
    """The "No" or "Never" of a title denies nothing."""
    return is_negated(" ".join(word for word in text.split() if word.islower()))


def looked_up_name(question: str) -> str | None:
    """The one name in a question that only asks for a single fact about it."""
    names = list(re.finditer(rf"(?<=\s){NAME}", question))
    if len(names) != 1 or len(keywords(question.replace(names[0][0], ""))) > 2:
        return None
    return re.sub(r"['’]s?$", "", names[0][0])


def split_parts(question: str) -> list[str]:
    """ "What is X, and who made it?" asks two things."""
    asking = [sentence for sentence in sentences(question) if sentence.endswith("?")]
    if len(question) > _LONGEST_WITHOUT_BACKGROUND and asking:
        question = " ".join(asking)
    parts = [part.strip(" ,;") for part in _NEXT_PART.split(question)]
    # "X was sung by Ada Rook and which tenor?" asks one thing.
    only_tells = len(parts) > 1 and not _ASKS.search(parts[0])
    if only_tells or any(len(part.split()) < 3 for part in parts):
        return [question]
    return [capitalised(part) for part in parts]
