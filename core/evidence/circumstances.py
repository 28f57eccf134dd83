"""What askers say of themselves. No source holds "I joined 4 months ago", and it is no premise."""

import re

from core.evidence.dates import date_around
from core.evidence.figures import Figure, find_figures
from core.evidence.negation import is_negated
from core.evidence.text import sentences, terms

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
YOUR = r"\b(?:your|ihre[nm]?|deine[nm]?|vos|votre|tus|sus) (?:(?:[a-z-]+ ){1,2}of |\w+['’]s )?"
_PLAINLY_THEIRS = re.compile(
    rf"(?i){YOUR}$"
    r"|\b(?:if|since|as|because|given) you(?:['’]ve)? (?:(?!can |may |must |you )[a-z]+ ){1,5}$"
)
# Within "The rent is set at $900", it would be found and not only mentioned.
_MENTIONED = re.compile(
    r"(?i)(?:(?:^|\b(?:because|since|so|but|weil|da) )(?:at|with|mit|bei|con|avec|com)"
    r"(?: \S+ \w+ (?:and|und|y|et|e))?|(?<!\bis )\bthe) $|^(?:al|even )?though [^,]*$"
)
_ROUGHLY = re.compile(r"(?:(?:only|just|about|around|roughly) )+$")
_OPENS_A_CLAUSE = re.compile(r"(?:^|[,:;] |\b(?:because|since|as|so) )$")
_COMPARED = re.compile(
    r"(?: an?)?(?: [a-z]+)? (?:(?:is|falls) (?:(?P<less>below|under|within|less than)|above|over"
    r"|more than)|exceeds) (?:the )?"
)
_DESCRIBED = re.compile(r"(?i)\b(?:your|an?) ((?:[\w-]+,? ){1,4})$")


def circumstances(question: str) -> str:
    """Its statements and suppositions in the first person, less what was heard or read."""
    said = (
        part
        for sentence in sentences(question)
        for part in (_SUPPOSITION.findall(sentence) if sentence.endswith("?") else [sentence])
    )
    return " ".join(one for one in said if _FIRST_PERSON.search(one) and not _HEARSAY.search(one))


def is_a_circumstance(figure: Figure, question: str, quotes: str) -> bool:
    """Told "We pay $900", a claim may say "your $900", or set it beside a quoted sum.

    It may not find that "the rent is $900", in the quoted sum's place.
    """
    said = circumstances(question)
    own = find_figures(said)
    if not any(figure.value == one.value and figure.follows_from(one) for one in own):
        return False
    claim = figure.found_in
    date = date_around(claim, figure.start)
    before = _ROUGHLY.sub("", claim[: date.start() if date else figure.start])
    if _PLAINLY_THEIRS.search(before) or figure.after.startswith(" ago"):
        return True
    described = _DESCRIBED.search(before)
    in_their_words = described and _repeats(described[1], said) and not is_negated(claim)
    quoted = find_figures(quotes)
    beside = (one for one in find_figures(claim) if one.value != figure.value)
    is_mentioned = in_their_words or _MENTIONED.search(before)
    return any(
        one.follows_from(source) and source.same_kind(figure)
        for one in beside
        if is_mentioned or _is_rightly_compared(figure, one)
        for source in quoted
    )


def _is_rightly_compared(figure: Figure, other: Figure) -> bool:
    """As in "60% capacity is below the 70% threshold"."""
    compared = _COMPARED.fullmatch(figure.found_in, figure.end, other.start)
    is_true = compared and bool(compared["less"]) == (figure.size < other.size)
    return bool(is_true and _OPENS_A_CLAUSE.search(figure.before))


def _repeats(description: str, said: str) -> bool:
    """As "your battery holds" does. "Your rent is" may as well lead to a finding."""
    is_a_finding = description.endswith((" is ", " are "))
    return not is_a_finding and set() < set(terms(description)) <= set(terms(said))
