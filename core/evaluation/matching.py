"""Whether a short answer agrees with an accepted one, ignoring case, punctuation and articles."""

import re
import string
import unicodedata
from collections import Counter
from collections.abc import Sequence

MOST_OTHER_WORDS = 6

_ARTICLES = frozenset({"a", "an", "the"})
_UNSPACED = re.compile("[\u3040-\u30ff\u3400-\u9fff]")
_THOUSANDS_COMMA = re.compile(r"(?<=\d),(?=\d{3}\b)")


def is_right(short_answer: str, accepted: Sequence[str]) -> bool:
    """It holds an accepted answer and at most six other words."""
    return any(
        len(given) - len(wanted) <= MOST_OTHER_WORDS
        and any(given[at : at + len(wanted)] == wanted for at in range(len(given)))
        for given, wanted in _readings(short_answer, accepted)
    )


def is_exact(short_answer: str, accepted: Sequence[str]) -> bool:
    return any(given == wanted for given, wanted in _readings(short_answer, accepted))


def f1(short_answer: str, accepted: Sequence[str]) -> float:
    """The overlap in words with the closest accepted answer, from 0 to 1."""
    return max(
        (
            2 * (Counter(given) & Counter(wanted)).total() / (len(given) + len(wanted))
            for given, wanted in _readings(short_answer, accepted)
        ),
        default=0.0,
    )


def _readings(short_answer: str, accepted: Sequence[str]) -> list[tuple[list[str], list[str]]]:
    # Punctuation can be ignored in two ways: "U.S." is "US", and "Stoke-on-Trent" is three words.
    pairs = []
    for gap in ("", " "):
        given = _words(short_answer, gap)
        for answer in accepted:
            wanted = _words(answer, gap)
            if _without_articles(wanted):
                pairs.append((_without_articles(given), _without_articles(wanted)))
            elif wanted:
                # The answer is itself an article, as in the grade "A".
                pairs.append((given, wanted))
    return pairs


def _without_articles(words: list[str]) -> list[str]:
    return [word for word in words if word not in _ARTICLES]


def _words(text: str, gap: str) -> list[str]:
    text = _THOUSANDS_COMMA.sub("", unicodedata.normalize("NFKC", text).casefold())

    def spelling(at: int, character: str) -> str:
        # A decimal mark is part of its number: 3.5 is neither 35 nor 5.
        if character in ".," and text[at - 1 : at].isdigit() and text[at + 1 : at + 2].isdigit():
            return "."
        if character in string.punctuation or unicodedata.category(character).startswith("P"):
            return gap
        return f" {character} " if _UNSPACED.match(character) else character

    return "".join(spelling(at, character) for at, character in enumerate(text)).split()
