"""Which named thing each clause of a quote gives its figures for."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from itertools import filterfalse

from core.evidence.clauses import OWNER_BREAK
from core.evidence.dates import CLOCK_TIME
from core.evidence.figures import Figure, find_figures, without_figures
from core.evidence.names import MONTHS, find_names
from core.evidence.subjects import leaves_subject_unnamed
from core.evidence.text import sentences, terms, words
from core.records.evidence import Evidence

_ROW = re.compile(r"\s*(?:\||[-*•] |\d{1,3}[.)] )")
# The 1 of "a mix of 0 and 1" is no clause.
_BARE_NUMBER = re.compile(r"\d[\d,.]*\W*")
# In "Sold in boxes of 6", nobody is called Sold.
_OPENING_VERB = re.compile(
    r"^(?:\w+(?:[^e]ed|ble)|Sold|Made|Paid|Valid|Due) (?=(?:in|for|at|by|from|to|on|with|until) )"
)
_OF_ITS_PAGE = re.compile(r"(?i)\W*(?:we|ours?)\b")
_NO_OWNER = frozenset([*MONTHS, "the", "of"])


@dataclass(frozen=True)
class Clause:
    figures: list[Figure]
    amounts: list[Figure]
    """Those that are years or say what they count, unlike the 4 of "4 May" or "Group 4"."""
    names: set[str]
    """The words of every name that its figures may belong to."""
    subject: set[str]
    """Those of its first phrase with a name, before any figure, or of the title for an "it"."""
    wording: set[str]
    """Its other terms. A row of a table or list has none."""

    is_bare: bool
    """It has no name, and no "it" or "we", as in "and profit £2"."""
    has_only_an_opener: bool
    """Its one name may be an ordinary word at a sentence's start, as "Revenue" is."""

    def is_worded_like(self, other: "Clause") -> bool:
        """As "410 m for Alder" and "950 m for Birch" are."""
        return self.wording <= other.wording or other.wording <= self.wording


def clauses_with_figures(item: Evidence, known_names: Collection[str] = ()) -> Iterator[Clause]:
    titled = owner_words(item.title)
    meant = titled or owner_words(
        "\n\n".join(filterfalse(leaves_subject_unnamed, sentences(item.passage)))
    )
    for sentence in sentences(item.quote):
        # In "It was sold to Marsh in 1950", the year is also that of whatever "it" is.
        also = meant - owner_words(sentence) if leaves_subject_unnamed(sentence) else set()
        for text in _split(CLOCK_TIME.sub("", sentence)):
            if figures := find_figures(text):
                own = owner_words(_OPENING_VERB.sub("", text))
                phrases = re.split(r"[,(]", _OPENING_VERB.sub("", figures[0].before))
                leading = next(filter(None, map(owner_words, phrases)), set[str]())
                wording = set(terms(without_figures(text, figures))) - set(terms(" ".join(own)))
                yield Clause(
                    figures=figures,
                    amounts=[one for one in figures if _is_amount(one)],
                    names=own | also if own else titled,
                    subject=titled if leaves_subject_unnamed(text) else leading,
                    wording=set() if _ROW.match(sentence) else wording,
                    is_bare=not (own or _OF_ITS_PAGE.match(text) or leaves_subject_unnamed(text)),
                    has_only_an_opener=bool(own) and not owner_words(text, known_names),
                )


def owner_words(text: str, known: Collection[str] | None = None) -> set[str]:
    return {word for name in find_names(text, known) for word in words(name)} - _NO_OWNER


def _is_amount(figure: Figure) -> bool:
    counts = re.match(r" [a-z]", figure.after) or figure.before.endswith(" of ")
    return bool(figure.measure or figure.is_year or (counts and not figure.may_count_a_list))


def _split(sentence: str) -> list[str]:
    """Never within brackets. In "drawn by Marsh and Finch in 1932", the year is Marsh's too."""
    parts, start = [], 0
    for gap in OWNER_BREAK.finditer(sentence):
        part = sentence[start : gap.start()]
        if part.count("(") > part.count(")") or _BARE_NUMBER.fullmatch(sentence, gap.end()):
            continue
        has_figure = any(not one.may_count_a_list for one in find_figures(part))
        if has_figure or gap[0].strip() not in ("and", ","):
            parts.append(part)
            start = gap.end()
    return [*parts, sentence[start:]]
