"""The shape of a question: its parts, what it asks for, and the things it only describes."""

import re
from typing import Literal

from core.evidence.negation import is_negated
from core.evidence.text import keywords, sentences

AnswerType = Literal["date", "number", "name", "yes_no", "open", "phrase"]

MOST_LINKS = 3
# Nouns that stand for someone or something which a question leaves unnamed.
RELATION = (
    r"(?:(?:paternal|maternal|head|lead|executive|first|second)\s+)?"
    r"(?:(?:grand|step)?(?:father|mother|parent|child|son|daughter)(?:-in-law)?|wife|husband|spouse"
    r"|sibling|brother|sister|uncle|aunt|director|author|writer|performer|singer|composer|producer"
    r"|creator|screenwriter|discoverer|founder|inventor|designer|architect|builder|owner|maker|manufacturer|publisher"
    r"|developer|operator|employer|coach|president|leader|successor|predecessor|capital|birthplace"
    r"|headquarters|place of (?:birth|death))"
)
_NAME_WORD = r"[\"“(]?[A-ZÀ-ÞĀ-ž0-9][^\s?]*"
_LINK_WORD = r"(?:of|the|a|an|and|in|on|at|to|for|with|against|de|la|von|van|&)"
NAME = rf"{_NAME_WORD}(?:\s+(?:{_LINK_WORD}\s+){{0,3}}{_NAME_WORD})*"
_POSSESSED = re.compile(rf"(?<=\s){NAME}['’]s? {RELATION}\b")
_RELATION_OF = re.compile(rf"\bthe {RELATION} of (?:the )?(?:(?!{RELATION} )[a-z]+ ){{0,2}}?{NAME}")
_RELATIVE = re.compile(
    r"\b[Tt]he (?:(?!(?:the|of|in|to|by|from|with|against|is|was) )[\w-]+ ){1,7}"
    r"(?:containing|that|who|whom|whose|where|(?:in|at|on|for|to) which|which) "
)
# Where the outer question picks up again after a relative clause.
_OUTER_VERB = r"born|die|died|buried|educated|founded|established|abolished|built|launched|released"
_OUTER_ENDING = re.compile(
    r"(?<= is located)|(?<= was filmed)|(?<= is based)|(?<= is from)|(?<= was born)"
    rf"|(?<! is)(?<! was)\s+(?:{_OUTER_VERB}|from|located)(?: in)?\W*$"
    r"|(?<!\bis)(?<!\bwas)(?<!\bas),? an? [a-z]+(?: of| in| at)?[\s.?]*$|[\s.?]*$"
)
# After "does" or "did", it picks up at its own verb.
_BARE_VERB = re.compile(
    r"(?<!\bto) (?:play|change|become|win|join|leave|open|close|begin|start|end|get|gain|take|make"
    r"|use|own|run|serve|sign|enter|reach|return|receive|host|hold|have|live|work|come|go|belong"
    r"|sell|buy|stop|adopt|agree|appear|attend|marry|meet|move|flow|rank|declare|abolish|lose)\b"
)
# Otherwise the name is only the start of a longer description: "of the American comedy series".
_ENDS_PHRASE = re.compile(
    rf"\W*$|(?<=,) |\s+(?:{_OUTER_VERB}|\w+ed|is|was|from|of|on|to|at|for|live|play|work"
    r"|win|go|study|graduate|get|in|earn|belong|come|attend|marry|have|receive|won)\b"
)
_ONLY_ASKS = re.compile(r"^(?:who|what) (?:is|was|are|were) the name of\W*$", re.I)
# Past this, the sentences that ask nothing are background, which no source will repeat.
_LONGEST_WITHOUT_BACKGROUND = 300
_OPENERS = (
    r"what|which|who|whom|whose|when|where|why|how|give|name|list|explain|describe|compare|tell"
)
_NEXT_PART = re.compile(rf"(?<=\?)\s+(?=\w)|[,;]?\s+and\s+(?:also\s+|then\s+)?(?=(?:{_OPENERS})\b)")
_TYPES: list[tuple[AnswerType, str]] = [
    ("date", r"^when\b|\b(?:what|which) (?:year|date|day|month|century|decade)\b"),
    ("date", r"\b(?:date of|birth ?date|birthday)\b"),
    ("number", r"\bhow (?:many|much|long|tall|high|old|far|big|large|wide|deep|heavy)\b"),
    ("number", r"\bwhat (?:percent\w*|(?:is|was) the (?:population|length|height|size) of)\b"),
    ("yes_no", r"^(?:is|are|was|were|do|does|did|can|has|have)\b(?!.*\bor\b)"),
    ("open", r"^(?:how(?! did| might)|what are)\b"),
    ("open", r"^(?:compare|explain|describe|give|list|summari[sz]e|tell)\b"),
    ("open", r"^what (?:is (?:an? |the )?[\w-]+\W*$|does .* mean\b)"),
    ("open", r"^[^?]*\b(?:against|vs)\b[^?]*$"),
    ("name", r"^(?:who|whom|where)\b|\bplace of (?:birth|death)\b|\bnationality\b"),
    ("name", r"^what is the (?:[\w-]+ ){1,3}(?:containing|that|where|(?:\w+ )?which)\b"),
    ("name", r"\b(?:what|which) (?:city|town|country|state|county|company)\b"),
]


def answer_type(question: str) -> AnswerType:
    return next((kind for kind, pattern in _TYPES if re.search(pattern, question, re.I)), "phrase")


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
    if any(len(part.split()) < 3 for part in parts):
        return [question]
    return [part[0].upper() + part[1:] for part in parts]


def _content_words(text: str) -> list[str]:
    return [word for word in text.split() if keywords(word)]


def outermost(question: str) -> str:
    """What is left to ask once every description in the question has been given its name."""
    for _ in range(MOST_LINKS):
        if link := split_link(question):
            question = link[1].replace("{}", "It")
    return question


def split_link(question: str) -> tuple[str, str] | None:
    """For "Where was the author of X born?": a question for the author, and the rest with `{}`."""
    found = [
        match.span()
        for pattern in (_POSSESSED, _RELATION_OF)
        for match in pattern.finditer(question)
        if _ENDS_PHRASE.match(question, match.end())
        or re.search(r"\b(?:do|does|did) $", question[: match.start()])
    ]
    for clause in _RELATIVE.finditer(question):
        ending = _OUTER_ENDING.search(question, clause.end())
        inside = question[clause.end() : ending.start()] if ending else ""
        verbs = list(_BARE_VERB.finditer(inside))
        if verbs and re.search(r"\b(?:do|does|did)\b", question[: clause.start()]):
            inside = inside[: verbs[-1].start()]
        elif clause[0].endswith("where ") and not any(map(str.islower, _content_words(inside))):
            # "The city where X" has no verb yet, so the one that follows is its own.
            inside = question[clause.end() :].rstrip(" ?")
        if re.search(r"[A-Z0-9]", inside) and not re.search(r"\b(?:what|which|how)\b", inside):
            found.append((clause.start(), clause.end() + len(inside)))
    if not found:
        return None
    # The innermost description starts last, and has to be resolved first.
    start, end = max(found)
    before, phrase, after = question[:start], question[start:end].rstrip(",."), question[end:]
    phrase = re.sub(r"^The (?=[a-z])", "the ", phrase)
    if not keywords(before + after):
        return None
    if _ONLY_ASKS.match(before.strip() + after):
        return None
    asks = (
        "What"
        if re.search(
            r"capital|place|quarters|^the (?!person|.*\bwho\b).* (?:that|wh|containing)", phrase
        )
        else "Who"
    )
    return f"{asks} is {phrase}?", f"{before}{{}}{after}"
