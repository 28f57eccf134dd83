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
_GOES_ON = re.compile(r"(?:S?[Hh]e|His|Her|It|They)\b|.*\b(?:budget|essential)\b")
_ASKS = (
    r"(?:is|are|was|were|am|do|does|did|has|have|can|could|may|must|will|would|should"
    r"|what|which|who|when|where|why|how)\b(?!['’]t)"
)
_DOUBTS = re.compile(
    r"(?i)\b(?:why|what caused|(?:it|that) (?:true|correct))\b|(?:n['’]t \w+|(?:,|that) right)\?"
)
_WAS_HEARD = re.compile(r"\b(?:I|[Ww]e)(?:['’]ve| have)? (?:read|heard)\b")
_SUPPOSITION = re.compile(r"(?i)\b(?:if|when|given that|wenn|si) [^?]*?(?=, |\?|$)")
_TAKEN_FOR_GRANTED = re.compile(
    # "I work from Spain - is that OK?", "my Classic plan" and "the £62 we spent on food".
    rf"^(?:I|We|My|Our)\b.*?(?=(?: [-–—]|[,;:]) (?:so |but )?{_ASKS})"
    r"|\b(?:my|our)(?: [A-Z\d£$€][^\s?]*)+(?: [a-z]+)+?(?: [a-z]{4,})?\b"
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
    is_of_the_asker = False
    for sentence in sentences(question):
        if sentence.endswith("?"):
            is_of_the_asker = False
            granted = [] if _DOUBTS.search(sentence) else _TAKEN_FOR_GRANTED.findall(sentence)
            yield from filter(_is_their_own, [*_SUPPOSITION.findall(sentence), *granted])
            continue
        # "He's 9" may go on from "My dog had surgery".
        goes_on = is_of_the_asker and _GOES_ON.match(sentence) and not _HEARSAY.search(sentence)
        if is_of_the_asker := bool(goes_on) or _is_their_own(sentence):
            yield sentence


def _is_their_own(part: str) -> bool:
    return bool(_FIRST_PERSON.search(part)) and not _HEARSAY.search(part)
