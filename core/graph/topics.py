"""What each line of a passage is on. "It costs £90" has that from its title, heading or subject."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

from core.evidence.figures import Figure, find_figures, without_figures
from core.evidence.inferences import own_side
from core.evidence.markdown_headings import sections
from core.evidence.names import find_names
from core.evidence.subjects import POINTS_BACK
from core.evidence.tables import cells_of, scaled_row, states_a_scale
from core.evidence.text import keywords, sentences, terms

_FEW_WORDS = re.compile(r"[A-Z]\S*(?: \S+){0,5}(?<![.!?,;\d])")
_ENDS_IN_A_YEAR = re.compile(r"\A[^#|.]*\b((?:19|20)\d\d)(?=\Z|\n[-*•|] )")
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
    scaled: Sequence[Figure] = ()
    """Its figures as they read under a label such as "($ millions)"."""
    page_owner: Terms = frozenset()
    """The one that its page is on, of the things that the question weighs up."""

    @cached_property
    def topic(self) -> Terms:
        return Terms().union(*self.labels)

    @cached_property
    def readings(self) -> list[Figure]:
        return [*self.figures, *self.scaled]

    def gives(self, figure: Figure) -> bool:
        return any(map(figure.follows_from, self.readings))

    def topic_beside(self, other: "TopicLine") -> tuple[Terms, Terms]:
        """The terms that only its labels have, and those that only the other's have."""
        shared = self.labels & other.labels
        own, others = (Terms().union(*one.labels - shared) for one in (self, other))
        ours, theirs = own - others, others - own
        # Under "Tarn review" each line is on the Tarn, but not under "Tarn or Orla?".
        common = [one for one in shared if not (one & ours and one & theirs)]
        return ours.difference(*common), theirs.difference(*common)


def topic_lines(title: str, passage: str, names: Collection[str]) -> Iterator[TopicLine]:
    letterhead = _unmarked_heading(passage.partition("\n\n")[0])
    for headings, body in sections(passage):
        above, introduced, unmarked = [title, *headings], "", Terms()
        for at, paragraph in enumerate(re.split(r"\n\s*\n", body)):
            year = Terms(_ENDS_IN_A_YEAR.findall(paragraph.strip()))
            unmarked = _unmarked_heading(paragraph) or year or unmarked
            if rows := [line for line in paragraph.splitlines() if line.startswith("|")]:
                lines = _rows(rows, above, passage)
            else:
                # With no heading, a letter or a leaflet says at its start whose it is.
                if not headings and (at == 0 or not find_figures(paragraph)):
                    opening = "".join(sentences(paragraph)[:1])
                    introduced = _subject(opening, introduced, above, names)
                lines = _prose(paragraph, introduced, above, names)
            for one in lines:
                yield replace(one, above=one.above | unmarked, in_mind=one.in_mind | letterhead)


def _unmarked_heading(paragraph: str) -> Terms:
    """A few words that stand alone. They may be a caption or a greeting, so no veto rests on it."""
    return term_set(paragraph) if _FEW_WORDS.fullmatch(paragraph.strip()) else Terms()


def _rows(rows: list[str], above: list[str], passage: str) -> Iterator[TopicLine]:
    has_a_scale = states_a_scale(passage)
    for text in rows:
        labels = set(map(term_set, [*above, *cells_of(text)[:1]]))
        figures = find_figures(text)
        header = term_set(rows[0]).difference(*labels)
        yield TopicLine(
            text=text,
            figures=figures,
            labels=labels,
            wording=header,
            lead_up=term_set(without_figures(text, figures)),
            earlier_subjects=Terms(),
            above=Terms().union(*labels),
            in_mind=term_set(text) | header,
            scaled=find_figures(scaled_row(text, passage)) if has_a_scale else (),
        )


def _prose(
    paragraph: str, subject: str, above: list[str], names: Collection[str]
) -> Iterator[TopicLine]:
    lead_up = subjects = Terms()
    texts, over = sentences(paragraph), term_set(" ".join(above))
    for text, in_mind in zip(texts, _in_mind(texts, subject, names), strict=True):
        subject = _subject(text, subject, above, names)
        labels = set(map(term_set, [*above, subject]))
        figures = find_figures(text)
        said = term_set(without_figures(text, figures))
        lead_up |= said
        has_subject = POINTS_BACK.match(text) or _opening_name(text, names)
        earlier = Terms() if has_subject else subjects - term_set(subject)
        wording = said.difference(*labels)
        yield TopicLine(text, figures, labels, wording, lead_up, earlier, over, in_mind)
        subjects |= term_set(subject)


def _in_mind(texts: list[str], introduced: str, names: Collection[str]) -> list[Terms]:
    """For each sentence, its words, the last one's, and the last name that opened a sentence."""
    found, opener, last = [], introduced, ""
    # After "I hear that you saw Ashby", "we" is not Ashby.
    is_only_mentioned = (
        texts and introduced.strip() in texts[0] and not _opening_name(texts[0], names)
    )
    for text in texts:
        if first := _opening_name(text, names):
            opener, last = first, ""
        elif _SPEAKS_OF_ITSELF.match(text):
            opener, last = "" if is_only_mentioned else introduced, ""
        found.append(term_set(f"{opener} {last} {own_side(text)}"))
        last = last if POINTS_BACK.match(text) else own_side(text)
    return found


def numbered_names(text: str, known: Collection[str]) -> list[str]:
    """A number may be all that tells the Volta 300 from the Volta 500."""
    found = (re.search(re.escape(one) + _MODEL_NUMBER, text) for one in find_names(text, known))
    return [one[0] for one in found if one]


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
