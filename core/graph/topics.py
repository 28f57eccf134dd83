"""What each line of a passage is on. "It costs £90" has that from its title, heading or subject."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache

from core.evidence.figures import Figure, find_figures, without_figures
from core.evidence.inferences import own_side
from core.evidence.names import find_names
from core.evidence.subjects import POINTS_BACK
from core.evidence.tables import cells_of
from core.evidence.text import keywords, sentences, terms

_HEADING = re.compile(r"^(#{1,6}) +(.*)", re.MULTILINE)
_UNMARKED_HEADING = re.compile(r"(?<=\n\n)([A-Z][^\W\d]*(?: [^\W\d]+){0,3})(?=\n\n)")
_SPEAKS_OF_ITSELF = re.compile(r"(?:We|Our|Ours)\b")
_MODEL_NUMBER = r"(?: \d+\b(?![.,]\d))?"

Terms = frozenset[str]


@lru_cache(maxsize=4096)
def term_set(text: str) -> Terms:
    return Terms(terms(text))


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
    earlier_subjects: Terms
    """With no subject of its own, it may have gone back to one of these."""
    above: Terms
    """Of its title, its headings and its row's name."""
    in_mind: Terms
    """What it may be on besides: its own words, and what a pronoun in it may stand for."""

    @cached_property
    def topic(self) -> Terms:
        return Terms().union(*self.labels)

    def gives(self, figure: Figure) -> bool:
        return any(map(figure.follows_from, self.figures))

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
        above, introduced = [title, *headings], ""
        for at, paragraph in enumerate(re.split(r"\n\s*\n", body)):
            if rows := [line for line in paragraph.splitlines() if line.startswith("|")]:
                yield from _rows(rows, above)
                continue
            # With no heading, a letter or a leaflet says at its start whose it is.
            if not headings and (at == 0 or not find_figures(paragraph)):
                introduced = _subject("".join(sentences(paragraph)[:1]), introduced, above, names)
            yield from _prose(paragraph, introduced, above, names)


def _rows(rows: list[str], above: list[str]) -> Iterator[TopicLine]:
    for text in rows:
        labels = set(map(term_set, [*above, *cells_of(text)[:1]]))
        figures = find_figures(text)
        said = term_set(without_figures(text, figures))
        wording, over = term_set(rows[0]).difference(*labels), Terms().union(*labels)
        yield TopicLine(
            text, figures, labels, wording, said, Terms(), over, term_set(text) | wording
        )


def _prose(
    paragraph: str, subject: str, above: list[str], names: Collection[str]
) -> Iterator[TopicLine]:
    lead_up = subjects = Terms()
    over, introduced, opener, last = term_set(" ".join(above)), subject, subject, ""
    for text in sentences(paragraph):
        subject = _subject(text, subject, above, names)
        labels = set(map(term_set, [*above, subject]))
        figures = find_figures(text)
        said = term_set(without_figures(text, figures))
        lead_up |= said
        has_subject = POINTS_BACK.match(text) or _opening_name(text, names)
        earlier = Terms() if has_subject else subjects - term_set(subject)
        if first := _opening_name(text, names):
            opener, last = first, ""
        elif _SPEAKS_OF_ITSELF.match(text):
            opener, last = introduced, ""
        in_mind = term_set(" ".join([opener, last, own_side(text)]))
        wording = said.difference(*labels)
        yield TopicLine(text, figures, labels, wording, lead_up, earlier, over, in_mind)
        last = own_side(text) if not POINTS_BACK.match(text) else last
        subjects |= term_set(subject)


def numbered_names(text: str, known: Collection[str]) -> list[str]:
    """A number may be all that tells the Volta 300 from the Volta 500."""
    found = (re.search(re.escape(one) + _MODEL_NUMBER, text) for one in find_names(text, known))
    return [one[0] for one in found if one]


def _sections(passage: str) -> Iterator[tuple[list[str], str]]:
    """Each stretch of text, with the headings that it is under."""
    start, *rest = _HEADING.split(_UNMARKED_HEADING.sub(r"###### \1", passage))
    yield [], start
    above: dict[int, str] = {}
    for marks, heading, body in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
        above = {level: text for level, text in above.items() if level < len(marks)}
        above[len(marks)] = heading
        yield list(above.values()), body


def _subject(sentence: str, last: str, above: list[str], names: Collection[str]) -> str:
    """All that it may be on. After "Now for the Orla", "it" may no longer be the last subject."""
    if POINTS_BACK.match(sentence):
        return last
    first = _opening_name(sentence, names)
    if first and term_set(first) <= term_set(" ".join(above)):
        return first
    return " ".join([first or last, *numbered_names(own_side(sentence), names)])


def _opening_name(sentence: str, names: Collection[str]) -> str:
    first = "".join(numbered_names(sentence, names)[:1])
    return first if first and not keywords(sentence.partition(first)[0]) else ""
