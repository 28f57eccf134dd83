"""Headings and labels cite nothing, so they may not bring in a figure or a name of their own."""

import re
from collections.abc import Sequence

from core.evidence.attribution import wrong_owner
from core.evidence.circumstances import circumstances
from core.evidence.dates import DATE
from core.evidence.figures import find_figures, without_figures
from core.evidence.grounds import surroundings
from core.evidence.language import guess_language
from core.evidence.marks import without_references
from core.evidence.name_presence import unsupported_name
from core.evidence.names import Mentions, find_names
from core.evidence.overlap import holds_phrase, wording_share
from core.evidence.presence import unsupported_figure
from core.evidence.titles import is_title_case, without_capitals
from core.graph.rivals import of_a_rival
from core.graph.state import State
from core.graph.stock import Stock
from core.records.answer import Labels, Sentence
from core.records.evidence import Evidence

_LONGEST_LABEL = 80
_SAYS_FOR_WHAT = re.compile(r"(?i)\b(?:at|for|against|with|vs\.?) (?:your |the )?[$€£]?\d")
# The 3.0 of "GPL-3.0" is part of a name.
_VERSION = re.compile(r"(?<=[A-Za-z])-\d+(?:\.\d+)*")
# "Suitability for -20 °C" gives the asker's figure as a need.
_HOLDS_TO_A_NEED = re.compile(r"(?:suit\w*|fits?|meets?|within)\b[^:]*$", re.IGNORECASE)


class Labeller:
    """Gives back a heading or table label, or nothing in place of one that fails."""

    def __init__(self, state: State, stock: Stock, cited: Sequence[Evidence]) -> None:
        self._question = state.question
        self._steps = {step.id: step.question for step in state.plan.steps}
        self._open = [one.question for one in state.plan.first_steps if one.progress != "answered"]
        self._evidence = {item.id: item for item in cited}
        self._plain_heading = safe_labels(state.draft.labels).findings
        self._stock = stock
        self._names = stock.names
        self._everything = stock.everything

    def heading(self, text: str, below: Sequence[Sentence]) -> str:
        text = self.label(text, below)
        # A translation spells names its own way.
        if text in self._steps.values() or guess_language(f"{text} {self._question}") != "en":
            return text
        prose = without_capitals(text, self._names) if is_title_case(text) else text
        return "" if unsupported_name(prose, self._everything, self._names) else text

    def stand_in(self, below: Sequence[Sentence]) -> str:
        """For a heading that failed: a sub-question that its section answers, or the question."""
        quotes = self._cited_by(below)
        asked = dict.fromkeys(self._steps.get(one, "") for item in quotes for one in item.answers)
        pages = {_text_of([item]) for item in quotes}
        # Under a question on one firm, "The deposit is £20" would not be read as another's.
        fitting = [
            one
            for one in asked
            if not any(unsupported_name(one, page, self._names) for page in pages)
        ]
        names = find_names(self._question, self._names)
        if not names or all(any(map(Mentions(page).holds, names)) for page in pages):
            fitting.append(self._question)
        headings = (self.heading(one, below) for one in fitting)
        return next(filter(None, headings), self._plain_heading)

    def label(self, text: str, labelled: Sequence[Sentence]) -> str:
        evidence = self._cited_by(labelled)
        text = without_references(text, self._question, surroundings(evidence))
        if of_a_rival(self._stock, text):
            return ""
        if text in self._steps.values() or text.endswith("?"):
            return "" if unsupported_figure(text, self._everything) else text
        # A year or a version from the question says what is meant. A length would be a finding.
        asked = find_figures(self._question)
        findings = [] if _HOLDS_TO_A_NEED.match(text) else [one for one in asked if one.measure]
        own = circumstances(self._question) if _SAYS_FOR_WHAT.search(text) else ""
        topic = f"{without_figures(self._question, findings)} {own}"
        shown = [topic, _text_of(evidence), *(sentence.text for sentence in labelled)]
        is_new = unsupported_figure(text, "\n\n".join(shown))
        is_wrong = is_new or wrong_owner(_VERSION.sub("", text), evidence, self._names)
        if is_wrong and (date := DATE.fullmatch(text)):
            # A timeline may turn "on Thursday" into a date. Its month is often still borne out.
            vaguer = " ".join(filter(None, [date[2], date["year"] if date[1] or date[3] else ""]))
            is_named = holds_phrase("\n\n".join(shown[1:]), date[2])
            return self.label(vaguer, labelled) if is_named else ""
        return "" if is_wrong else text

    def is_asked_and_unlisted(self, label: str) -> bool:
        """Whether the question names it, and no open sub-question will list it as a gap."""
        is_asked, *listed = (
            wording_share(label, one) == 1 for one in [self._question, *self._open]
        )
        return is_asked and not any(listed)

    def _cited_by(self, sentences: Sequence[Sentence]) -> list[Evidence]:
        ids = dict.fromkeys(one for sentence in sentences for one in sentence.evidence_ids)
        return [self._evidence[one] for one in ids]


def safe_labels(labels: Labels) -> Labels:
    """The fixed labels are never verified, so they may not carry a figure, address or speech."""
    return Labels(
        **{
            name: text
            for name, text in labels
            if 0 < len(text) <= _LONGEST_LABEL
            and text == without_references(text)
            and not find_figures(text)
        }
    )


def _text_of(evidence: Sequence[Evidence]) -> str:
    return "\n\n".join(dict.fromkeys(f"{item.title}\n\n{item.passage}" for item in evidence))
