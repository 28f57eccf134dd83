"""Whether a page is on another of a numbered range than the one asked about."""

import re

from core.evidence.figures import find_figures
from core.evidence.model_numbers import numbered_word

# Not the 8 of "Pixel 7, 8 GB".
_NUMBER = r"\d{1,6}(?!,?\d| ?(?-i:[A-Z]{1,3})\b)(?:\.\d+)*"
_UP_TO = r" ?[–-] ?| (?:to|through) "
_ONWARDS = r" onwards| (?:and|or) (?:later|newer|above|up)\b"
_SPAN = re.compile(rf"({_NUMBER})(?:(?:{_UP_TO})({_NUMBER})|({_ONWARDS}))?")
_SPANS = rf"{_SPAN.pattern}(?:(?:,? (?:and|or|&) |, |/){_SPAN.pattern})*"


def is_on_another_variant(question: str, page: str, sentence: str) -> bool:
    """A page that knows only the "Phone 14" says nothing of the "Phone 15"."""
    if not (asked := _numbered_names(question)):
        return False
    in_both = {word for word, _ in asked} & {word for word, _ in _numbered_names(page)}
    covered = {word for word, number in asked if _lists(page, word, number)}
    return any(not _speaks_of_all(sentence, word) for word in in_both - covered)


def _numbered_names(text: str) -> set[tuple[str, int]]:
    return {(word, int(one.value)) for one in find_figures(text) if (word := numbered_word(one))}


def _lists(page: str, word: str, number: int) -> bool:
    """As "Rooms 5 and 6", "Pixel 6 to 9", "Windows 10 or later" and "Quill 3.0" do."""
    for listed in re.finditer(rf"(?i)\b{word}(?:e?s)?[ -]?({_SPANS})", page):
        for first, last, onwards in _SPAN.findall(listed[1]):
            lowest, highest = (int(one.partition(".")[0]) for one in (first, last or first))
            if number in (lowest, highest) or (lowest < number and (onwards or number < highest)):
                return True
    return False


def _speaks_of_all(sentence: str, word: str) -> bool:
    of_all = rf"(?i)\b(?:all|any|each|every)(?: \w+){{0,2}} {word}(?:e?s)?\b(?![ -]\d)"
    return re.search(of_all, sentence) is not None
