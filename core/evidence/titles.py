"""Text in Title Case, where a capital letter no longer marks a name."""

import re
from collections.abc import Collection

from core.evidence.text import STOP_WORDS, stem, terms
from core.evidence.vocabulary import FILLER

_CAPITALISED = re.compile(r"\b[A-Z][a-z]+\b")
_ORDINARY_ENDING = re.compile(r"\w{3}(?:tion|sion|ness|ity|ment|ance|ence|ing|ed|ly|ive|ble|ic)s?$")
# An owner or a doer is a name in any case: "Eiffel's Plan", "Designed by Gustave Eiffel".
_SURELY_NAMED = re.compile(r"[A-Z]\w+(?=['’]s\b)|(?<=ed [Bb]y )[A-Z]\w+(?: [A-Z]\w+)*")


def in_sentence_case(text: str, sources: str, known_names: Collection[str]) -> str:
    """Text that has an ordinary word in Title Case, with capitals only on what may be names."""
    capitalised = [word.lower() for word in _CAPITALISED.findall(text)]
    if len(capitalised) < 2 or not is_title_case(text):
        return text
    ordinary = FILLER | set(terms(" ".join(re.findall(r"\b[a-z]+\b", sources))))
    if any(
        word in STOP_WORDS or stem(word) in ordinary or _ORDINARY_ENDING.search(word)
        for word in capitalised
    ):
        return without_capitals(text, known_names)
    return text


def is_title_case(text: str) -> bool:
    return all(
        word in STOP_WORDS | {"vs", "via", "per"}
        for word in re.findall(r"(?<![\w'’-])[a-z]+\b", text)
    )


def without_capitals(text: str, known_names: Collection[str]) -> str:
    kept = {*known_names, *" ".join(_SURELY_NAMED.findall(text)).lower().split()}
    return _CAPITALISED.sub(
        lambda word: word[0] if word[0].lower() in kept else word[0].lower(), text
    )
