"""What askers say of themselves. No source holds "I joined 4 months ago", and it is no premise."""

import re

from core.evidence.figures import Figure, find_figures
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
_SUPPOSITION = re.compile(r"(?i)\b(?:if|when|given that|wenn|si) [^?]*?(?=, |\?|$)")
_TO_THE_ASKER = re.compile(
    r"\b(?:[Yy]our?|Sie|Ihr\w*|[Dd]ein\w*|[Vv]o(?:us|tre|s)|[Tt]u|[Ss]us?)\b"
)
_STATES = re.compile(r"\b(?:is|was|are|were|ha[sd]|costs?|of|at|to) (?:(?:about|only|just) )?$")


def circumstances(question: str) -> str:
    """Its statements and suppositions in the first person, less what was heard or read."""
    said = (
        part
        for sentence in sentences(question)
        for part in (_SUPPOSITION.findall(sentence) if sentence.endswith("?") else [sentence])
    )
    return " ".join(one for one in said if _FIRST_PERSON.search(one) and not _HEARSAY.search(one))


def is_a_circumstance(figure: Figure, question: str) -> bool:
    """Told "We pay $900", a claim may say "your $900", but not find that "the rent is $900"."""
    claim = figure.found_in
    if _STATES.search(claim[: figure.start]) and not _TO_THE_ASKER.search(claim):
        return False
    own = find_figures(circumstances(question))
    return any(figure.value == one.value and figure.follows_from(one) for one in own)
