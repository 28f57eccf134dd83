"""What each line of a passage is on. "It costs £90" has that from its title, heading or subject."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass

from core.evidence.figures import Figure, find_figures, without_figures
from core.evidence.names import find_names
from core.evidence.tables import cells_of
from core.evidence.text import keywords, sentences, terms

_HEADING = re.compile(r"^(#{1,6}) +(.*)", re.MULTILINE)
_MODEL_NUMBER = r"(?: \d+\b(?![.,]\d))?"

Terms = frozenset[str]


@dataclass(frozen=True)
class TopicLine:
    text: str
    figures: list[Figure]
    labels: set[Terms]
    """Of its title, its headings and its subject."""
    wording: Terms
    """What it says beside its figures and labels. For a row, that is its header."""
    lead_up: Terms
    """The words of its paragraph so far, its own included."""

    def topic_beside(self, other: "TopicLine") -> tuple[Terms, Terms]:
        """The terms that only its labels have, and those that only the other's have."""
        shared = self.labels & other.labels
        own, others = (Terms().union(*one.labels - shared) for one in (self, other))
        ours, theirs = own - others, others - own
        # Under "Tarn review" each line is on the Tarn, but not under "Tarn or Orla?".
        common = [one for one in shared if not (one & ours and one & theirs)]
        return ours.difference(*common), theirs.difference(*common)


def topic_lines(title: str, passage: str, names: Collection[str]) -> Iterator[TopicLine]:
    for headings, body in _sections(passage):
        # With no heading, a letter or a leaflet says at its start whose it is.
        opening = "" if headings else "".join(sentences(body)[:1])
        on = _subject(opening, names) or " ".join(numbered_names(opening, names))
        for paragraph in re.split(r"\n\s*\n", body):
            subject, lead_up = on, Terms()
            rows = [line for line in paragraph.splitlines() if line.startswith("|")]
            for text in rows or sentences(paragraph):
                subject = "".join(cells_of(text)[:1]) if rows else _subject(text, names) or subject
                labels = {Terms(terms(one)) for one in (title, *headings, subject)}
                figures = find_figures(text)
                said = Terms(terms(without_figures(text, figures)))
                lead_up = said if rows else lead_up | said
                wording = (Terms(terms(rows[0])) if rows else said).difference(*labels)
                yield TopicLine(text, figures, labels, wording, lead_up)


def numbered_names(text: str, known: Collection[str]) -> list[str]:
    """A number may be all that tells the Volta 300 from the Volta 500."""
    found = (re.search(re.escape(one) + _MODEL_NUMBER, text) for one in find_names(text, known))
    return [one[0] for one in found if one]


def _sections(passage: str) -> Iterator[tuple[list[str], str]]:
    """Each stretch of text, with the headings that it is under."""
    start, *rest = _HEADING.split(passage)
    yield [], start
    above: dict[int, str] = {}
    for marks, heading, body in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
        above = {level: text for level, text in above.items() if level < len(marks)}
        above[len(marks)] = heading
        yield list(above.values()), body


def _subject(sentence: str, names: Collection[str]) -> str:
    first = "".join(numbered_names(sentence, names)[:1])
    return first if first and not keywords(sentence.partition(first)[0]) else ""
