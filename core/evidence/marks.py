"""Citation marks in other people's text: a source's footnotes, and a model's own references."""

import re

MARKS = r"(?:\[\d{1,3}(?:[,;–-] ?\d{1,3}){0,9}\])+"
# After a word, a bracket may as well hold values: "the range [5, 9]".
FOOTNOTE_MARKS = re.compile(rf"(?:^|(?<=[.,;!?\"”])) ?{MARKS}")
_CLOSING = re.compile(rf"(?<=[.!?]){MARKS}(?=\s|$)")
_AFTER_ANY_WORD = re.compile(rf"(\b\w+ ?)?{MARKS}")
_LABELS = r"[EC]\d+(?:(?:,\s*|,? and )[EC]\d+)*"
LABELS_IN_BRACKETS = rf"\((?:(?:as )?per |see |from )?{_LABELS}\)"
# Wider than a source's marks, since a model also cites by our ids ("[E2]") and by address.
_MODELS_REFERENCE = re.compile(
    rf"\s*(?:\[\^?[A-Za-z]?\d+(?:\s*[,;–-]\s*[A-Za-z]?\d+)*\]|{LABELS_IN_BRACKETS}"
    r"|[(<]?(?:https?://|www\.)[^\s)>]*[^\s)>.,;][)>]?)"
)
_BARE_LABEL = re.compile(r"\b[EC]\d+\b")
_LABEL = r"(?:<quoted [^<>]*>|[EC]\d+\b)"
_POINTS_TO_A_LABEL = re.compile(
    r",? as (?:per|stated|detailed|shown|noted|mentioned|indicated)(?: [a-z]+){0,4} "
    rf"{_LABEL}(?:(?:,|,? and) {_LABEL})*(?=[.,;]|$)"
)
# Between digits, these make two numbers for the checks of what a reader sees as one.
_UNSEEN = re.compile(r"(?<=[\d.,])[\u00ad\u200b-\u200f\u2060-\u2064\ufeff]+(?=[\d.,])")


def without_closing_marks(text: str) -> str:
    """Less the footnote marks that end its sentences."""
    return _CLOSING.sub("", text)


def without_citation_marks(claim: str, source: str) -> str:
    """For a pasted claim. A bracket is kept where the source has one after the same word."""

    def unless_a_value(found: re.Match[str]) -> str:
        word = found[1] or ""
        return found[0] if word and f"{word}[" in source else word.rstrip()

    return _AFTER_ANY_WORD.sub(unless_a_value, claim).strip() or claim


def without_references(text: str, quoted: str = "", around: str = "") -> str:
    """Less a model's own citation marks and addresses. Real ones come from stored evidence.

    Of what is `around` the quotes, only a name that looks like a label counts: a column's "E10".
    """
    # A source's own footnote would read as one of the answer's citations.
    text, quoted = without_closing_marks(text), without_closing_marks(quoted)
    own = " ".join([quoted, *_BARE_LABEL.findall(around)])
    for pattern in (_POINTS_TO_A_LABEL, _MODELS_REFERENCE):
        text = pattern.sub(lambda m: m[0] if is_quoted(m[0].strip(), own) else "", text).strip()
    return text if text in quoted else _UNSEEN.sub("", text)


def is_quoted(reference: str, quoted: str) -> bool:
    """In "petrol (E5 and E10)", what look like labels may be the source's own words."""
    if not re.fullmatch(rf"\({_LABELS}\)", reference):
        return reference in quoted
    return set(_BARE_LABEL.findall(reference)) <= set(_BARE_LABEL.findall(quoted))
