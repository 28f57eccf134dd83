"""Which named thing each clause of a quote gives its figures for."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from itertools import filterfalse

from core.evidence.figures import Figure, find_figures, without_figures
from core.evidence.names import MONTHS, find_names
from core.evidence.subjects import leaves_subject_unnamed
from core.evidence.text import sentences, terms, words
from core.records.evidence import Evidence

CLAUSE_BREAK = re.compile(r";|\n(?=\|)|,?\s+(?:while|whereas|but|and)\s+|,\s+(?=(?:the )?[A-Z])")
_BEFORE_SUBJECT = re.compile(r"\W*(?:[Tt]he )?")
_NO_OWNER = frozenset([*MONTHS, "the", "of"])


@dataclass(frozen=True)
class Clause:
    figures: list[Figure]
    names: set[str]
    """The words of every name that its figures may belong to."""
    subject: set[str]
    """The words of the name that it is surely about, if there is one."""
    wording: set[str]
    """Its other terms."""

    def is_worded_like(self, other: "Clause") -> bool:
        """As the rows of a table are, or "410 m for Alder" and "950 m for Birch"."""
        return self.wording <= other.wording or other.wording <= self.wording


def clauses_with_figures(item: Evidence) -> Iterator[Clause]:
    titled = owner_words(item.title)
    naming = filterfalse(leaves_subject_unnamed, sentences(item.passage))
    meant = titled or owner_words("\n\n".join(naming))
    for sentence in sentences(item.quote):
        for text in _split(sentence):
            if figures := find_figures(text):
                own = owner_words(text)
                # In "It was sold to Marsh in 1950", the year is also that of whatever "it" is.
                names = own | meant if own and leaves_subject_unnamed(sentence) else own or titled
                subject = titled if leaves_subject_unnamed(text) else _opening_name(text)
                wording = set(terms(without_figures(text, figures))) - set(terms(" ".join(own)))
                yield Clause(figures, names, subject, wording)


def owner_words(text: str, known: Collection[str] | None = None) -> set[str]:
    return {word for name in find_names(text, known) for word in words(name)} - _NO_OWNER


def first_name_words(text: str, known: Collection[str] | None = None) -> set[str]:
    return next(filter(None, map(owner_words, find_names(text, known))), set())


def _opening_name(clause: str) -> set[str]:
    rest = _BEFORE_SUBJECT.sub("", clause, count=1)
    name = next(iter(find_names(rest)), "")
    return owner_words(name) if rest.startswith(name) else set()


def _split(sentence: str) -> list[str]:
    """Never within brackets. In "drawn by Marsh and Finch in 1932", the year is Marsh's too."""
    parts, start = [], 0
    for gap in CLAUSE_BREAK.finditer(sentence):
        part = sentence[start : gap.start()]
        if part.count("(") > part.count(")"):
            continue
        has_figure = any(not one.may_count_a_list for one in find_figures(part))
        if has_figure or gap[0].strip() not in ("and", ","):
            parts.append(part)
            start = gap.end()
    return [*parts, sentence[start:]]
