"""The separate statements of a sentence, and the words that each is made of."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from core.evidence.currencies import SIGN
from core.evidence.figures import Figure, find_figures, without_figures
from core.evidence.text import sentences, stem, words

# Far fewer than the stop words: "more", "not", "from" and "only" all change what is said.
_EMPTY_WORDS = frozenset(
    """a an the its their his her our your s of in on at for with per and also there
    is are was were be been being has have had will do does did""".split()  # noqa: SIM905
)
# The surest first: in "tea and cake cost $4, and milk $1", only the second "and" divides.
_BREAKS = [
    re.compile(r";\s|,\s(?:and|but)\s|,?\s(?:while|whereas)\s"),
    re.compile(r"\s(?:and|but)\s"),
    re.compile(r",\s"),
]
_SIGNED = re.compile(rf"\b(?:negative|minus)\b|(?<![\w%])[-−–]{SIGN}?\d|\({SIGN}?[\d.,]+%?\)", re.I)


class Span(NamedTuple):
    start: int
    end: int


def meaning_words(text: str) -> list[str]:
    """Stems, in order. A claim with none but a quote's own has reworded nothing."""
    return [stem(word) for word in words(text) if word not in _EMPTY_WORDS]


def words_beside_amounts(text: str) -> list[str]:
    """A year stays, as it tells one statement from another."""
    amounts = [figure for figure in find_figures(text) if not figure.is_year]
    return meaning_words(without_figures(text, amounts))


def may_be_negative(text: str) -> bool:
    """Figures are read without their signs, and growth of -2% is a fall."""
    return _SIGNED.search(text) is not None


def statements_around(sentence: str, values: Sequence[Span]) -> Iterator[Span]:
    """The sentence, cut once between each two of these values that a break stands between."""
    start = 0
    for one, following in pairwise(values):
        gaps = (pattern.search(sentence, one.end, following.start) for pattern in _BREAKS)
        if gap := next(filter(None, gaps), None):
            yield Span(start, gap.start())
            start = gap.end()
    yield Span(start, len(sentence))


def stated_figures(text: str) -> list[Figure]:
    """Each figure, as found in its own statement."""
    return [
        figure
        for sentence in sentences(text)
        if (spans := [Span(one.start, one.end) for one in find_figures(sentence)])
        for start, end in statements_around(sentence, spans)
        for figure in find_figures(sentence[start:end])
    ]
