"""What askers say of themselves. No source holds "I joined 4 months ago", and it is no premise."""

import re
from collections.abc import Iterator

from core.evidence.text import sentences

_FIRST_PERSON = re.compile(
    r"\bI\b|(?i:\b(?:we|my|our|ich|wir|mein\w*|unser\w*|je|mon|ma|mes|nous|notre|nos|yo|mis?|soy"
    r"|somos|tengo|tenemos|llevo|nuestr\w+|mio|mia|siamo|meu|minha|tenho|temos|ik|wij|mijn)\b|\bj['’])"
)
_HEARSAY = re.compile(
    r"(?i)\b(?:read|heard|saw|seen|told|says?|said|claims?|think|thought|believe|understand"
    r"|remember|assume|know|according|gelesen|gehört|glaube|laut|lu|entendu|crois|selon|leído|leí"
    r"|oído|creo|según)\b"
)
_HAS_SOMETHING = re.compile(
    r"(?:My|Our|(?:I|We)(?:['’]ve)? (?:have|got|own|rent|bought|ordered|booked|paid))\b"
    r"(?!.*\b(?:about|question)\b)"
)
_REFERS_BACK = re.compile(r"(?:S?[Hh]e|His|Her|It|They)\b")
_STATES_A_NEED = re.compile(r"(?i)(?:\w+ ){0,2}budget(?: is\b|:)|.* (?:is|are) essential\b")
_ASKS = (
    r"(?:is|are|was|were|am|do|does|did|has|have|can|could|may|must|will|would|should"
    r"|what|which|who|when|where|why|how)\b(?!['’]t)"
)
_DOUBTS = re.compile(
    r"(?i)\b(?:(?<!and )why|what caused|(?:it|that) (?:true|correct))\b"
    r"|(?:n['’]t \w+|(?:,|that) right)\?"
)
_WAS_HEARD = re.compile(r"\b(?:I|[Ww]e)(?:['’]ve| have)? (?:read|heard)\b")
_SUPPOSITION = re.compile(r"(?i)\b(?:if|when|given that|wenn|si) [^?]*?(?=, |\?|$)")
_WHOM_IT_IS_FOR = r"for (?:my|our) \d{1,3}(?:-person)?|(?:my|our) \d+-[a-z]+-old"
_TAKEN_FOR_GRANTED = re.compile(
    # "I work from Spain - is that OK?"
    rf"^(?:I|We|My|Our)\b.*?(?=(?: [-–—]|[,;:]) (?:so |but )?{_ASKS})"
    # "My Classic plan" and "for our 12 staff". "My £500 bonus" is for the sources to confirm.
    rf"|\b(?:(?:my|our)(?: [A-Z][^\s?]*)+|{_WHOM_IT_IS_FOR}) [a-z]+(?: [a-z]{{4,}})?\b"
    # "The £62 we spent on food".
    rf"|\bthe [£$€]?\d\S*(?: [a-z]+){{0,2}} (?:I|we) (?!{_ASKS})[^,;?]+"
)


def circumstances(question: str) -> str:
    """What it states, supposes or takes for granted of the asker, less what was heard or read."""
    return " ".join(_said(question))


def premises(question: str) -> str:
    """Its sentences that ask whether or why something is so, or pass on what was heard."""
    doubted = (one for one in sentences(question) if _DOUBTS.search(one) or _WAS_HEARD.search(one))
    return " ".join(doubted)


def _said(question: str) -> Iterator[str]:
    is_of_the_asker = has_something = False
    for sentence in sentences(question):
        if sentence.endswith("?"):
            is_of_the_asker = has_something = False
            granted = [] if _DOUBTS.search(sentence) else _TAKEN_FOR_GRANTED.findall(sentence)
            yield from filter(_is_their_own, [*_SUPPOSITION.findall(sentence), *granted])
            continue
        # "He's 9" goes on from "My dog is ill", but after "I study Napoleon" it is a premise.
        refers_back = has_something and _REFERS_BACK.match(sentence)
        goes_on = is_of_the_asker and (refers_back or _STATES_A_NEED.match(sentence))
        has_something = bool(refers_back or _HAS_SOMETHING.match(sentence))
        is_of_the_asker = bool(goes_on and not _HEARSAY.search(sentence)) or _is_their_own(sentence)
        if is_of_the_asker:
            yield sentence


def _is_their_own(part: str) -> bool:
    return bool(_FIRST_PERSON.search(part)) and not _HEARSAY.search(part)
