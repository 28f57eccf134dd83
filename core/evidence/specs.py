"""The figures that pages give for each thing, as a specification sheet would list them.

A figure is listed for every thing that it may belong to. A thing with two figures for one quality
has no sure one, so a doubt about an owner ends in no verdict, and not in a wrong one.
"""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import NamedTuple

from core.evidence.currencies import MONEY_MEASURES
from core.evidence.figures import TEMPERATURES, Figure, find_figures
from core.evidence.lists import lead_ins
from core.evidence.names import find_names
from core.evidence.qualities import Quality
from core.evidence.statements import may_be_negative
from core.evidence.tables import cells_of, header_of, with_scaled_rows
from core.evidence.text import STOP_WORDS, sentences, terms, words
from core.records.evidence import Evidence

_CLAUSE_BREAK = re.compile(r"[;,]\s|\s(?:and|but|while|whereas|with)\s")
_RATE = re.compile(
    r"(?:\b(?:per|each|every) |/ ?|(?<=[^\W_]) an? (?=hour|day|night|week|month|year|head|person))"
    r"([a-z]+)|\b(hour|dai|night|week|month|year|annual)ly\b|\bfor (\d+ [a-z]+)"
    r"|\b((?:19|20)\d\d|Q[1-4])\b"
)
# "Weight: 2 kg" and the like are often set line under line, with no bullet or full stop.
_NEXT_LABEL = re.compile(r"\s*\n(?=[^\n:.]{1,40}: )")
_NAME_BEFORE = re.compile(r"\b[A-Z][A-Za-z]*[ -]$")
_LOWERS_A_PRICE = re.compile(r"\b(?:discount|rebate|subsid|grant|refund)|% off\b", re.IGNORECASE)
_UNIT_IN_A_LABEL = re.compile(r"\((?:in )?([^()]+)\)")


@dataclass(frozen=True)
class Spec:
    figure: Figure
    line: Evidence
    """With the figure's own sentence or row as its quote, and no id."""
    owner: frozenset[str]
    """The words of the title, and of each name that the figure may be given for."""
    wording: frozenset[str]
    """The terms of its clause, or of its cell and that cell's labels."""
    basis: frozenset[str]
    """What it is counted by or given for: "month", "seat", "2023"."""

    @property
    def size(self) -> Decimal:
        return self.figure.size

    @property
    def is_money(self) -> bool:
        return self.figure.measure in MONEY_MEASURES

    @property
    def may_be_lowered(self) -> bool:
        """Whether its page speaks of something that comes off a price."""
        return self.is_money and _LOWERS_A_PRICE.search(self.line.passage) is not None

    def __str__(self) -> str:
        sign = "-" if self.size < 0 else ""
        return f"{sign}{self.figure.text}" + (f" ({self.line.title})" if self.line.title else "")

    def is_among(self, figures: Iterable[Figure]) -> bool:
        return any(one.follows_from(self.figure) for one in figures)

    def accounts_for(self, figure: Figure) -> bool:
        """It is this one, or the number in its thing's name."""
        return self.is_among([figure]) or figure.text in self.owner

    def may_be(self, quality: Quality) -> bool:
        if not quality.measures:
            return quality.cues <= self.wording
        is_in_an_unknown_unit = not self.figure.measure and bool(quality.cues & self.wording)
        return self.figure.measure in quality.measures or is_in_an_unknown_unit

    def is_like(self, other: "Spec") -> bool:
        """Whether the two can be set side by side as they stand."""
        one, two = self.figure, other.figure
        # With no unit that code knows, the next word may be one: "7 pounds" and "3 kilos".
        units = {_word_after(one), _word_after(two)} - {""} if not one.measure else set()
        return (
            (one.measure, one.hedge, self.basis) == (two.measure, two.hedge, other.basis)
            and one.hedge in (None, "near")
            and len(units) < 2
            and units <= self.wording & other.wording
        )


class Weighed(NamedTuple):
    specs: list[Spec]
    """Those that a sentence's comparison rests on."""
    veto: str | None = None


def basis_of(text: str) -> frozenset[str]:
    rates = (next(filter(None, found.groups())) for found in _RATE.finditer(text))
    return frozenset(terms(" ".join(rates)))


def find_specs(evidence: Iterable[Evidence], known_names: Collection[str]) -> list[Spec]:
    """Of the whole passages: a line that was not quoted may show that a thing has two prices."""
    passages = {(item.source_id, item.passage): item for item in evidence}
    return [spec for item in passages.values() for spec in _specs_of(item, known_names)]


def specs_for(name: str, specs: Iterable[Spec]) -> list[Spec]:
    wanted = set(words(name))
    return [spec for spec in specs if wanted and wanted <= spec.owner]


def the_only(specs: Sequence[Spec]) -> Spec | None:
    """The first, if they all say the same."""
    is_one = all(one.size == specs[0].size and one.basis == specs[0].basis for one in specs)
    return specs[0] if specs and is_one else None


def _specs_of(item: Evidence, known_names: Collection[str]) -> Iterator[Spec]:
    titled = frozenset(words(item.title))
    last_named: set[str] = set()
    for sentence in (one for part in sentences(item.passage) for one in _NEXT_LABEL.split(part)):
        line = item.model_copy(update={"id": "", "quote": sentence})
        if sentence.startswith("|"):
            yield from _specs_of_row(line, titled)
            continue
        last_named = _named(sentence, known_names) or last_named
        above = " ".join(lead_ins(line))
        for clause in _CLAUSE_BREAK.split(sentence):
            owner = titled | last_named | _named(above, known_names)
            yield from _listed(clause, clause, f"{above} {sentence}", line, owner)


def _specs_of_row(line: Evidence, titled: frozenset[str]) -> Iterator[Spec]:
    """Things may head the rows or the columns."""
    header = header_of(line)
    as_it_reads = with_scaled_rows(line).quote.splitlines()[-1]
    columns, (row, *cells) = cells_of(header), cells_of(as_it_reads)
    for column, cell in zip(columns[1:], cells, strict=False):
        labels = f"{row}, {column}"
        unit = _UNIT_IN_A_LABEL.search(labels)
        amount = f"{cell} {unit[1]}" if unit and cell[-1:].isdigit() else cell
        both = f"{labels}: {cell}"
        yield from _listed(amount, both, both, line, titled | set(words(labels)))


def _listed(
    text: str, wording: str, basis: str, line: Evidence, owner: frozenset[str]
) -> Iterator[Spec]:
    for figure in find_figures(text):
        is_bare = not figure.measure
        is_in_a_name = (
            is_bare and _NAME_BEFORE.search(text, 0, figure.start) and figure.text in owner
        )
        if not (figure.is_year or is_in_a_name):
            # Only a temperature is read with its sign, and a loss is not like a profit.
            is_unsure = may_be_negative(text) and figure.measure not in TEMPERATURES
            counted_by = basis_of(basis) | ({text} if is_unsure else set())
            yield Spec(figure, line, owner, frozenset(terms(wording)), counted_by)


def _named(text: str, known_names: Collection[str]) -> set[str]:
    """With the number of "Eco 10", which no name is found with."""
    names = find_names(text, known_names)
    numbered = (re.search(rf"{re.escape(name)}(?: \d+\b)?", text) for name in names)
    return {word for found in numbered if found for word in words(found[0])} - STOP_WORDS


def _word_after(figure: Figure) -> str:
    following = re.match(r" ?([^\W\d]+)", figure.found_in[figure.end :])
    return "".join(terms(following[1])) if following else ""
