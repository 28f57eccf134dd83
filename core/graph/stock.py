"""What a run has found, as the checks on a draft draw on it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain

from core.evidence.figures import Figure
from core.evidence.mismatch import known_name_words
from core.evidence.tables import less_bulk_rows
from core.evidence.times_of_day import sure_times, time_at
from core.graph.page_owners import owner_of_page, rivals_in
from core.graph.state import State
from core.graph.topics import Terms, TopicLine, term_set, topic_lines
from core.records.evidence import Computation, Evidence


def question_and_passages(state: State) -> str:
    passages = (f"{item.title}\n\n{item.passage}" for item in state.research_data)
    return "\n\n".join([state.question, *dict.fromkeys(passages)])


@dataclass(frozen=True)
class Stock:
    question: str
    round: int
    has_gaps: bool
    evidence: dict[str, Evidence]
    computations: dict[str, Computation]
    """Only those with a result."""
    names: set[str]
    """The folded words that the run has seen used as names."""
    everything: str
    """The question and each quoted passage."""

    @classmethod
    def of(cls, state: State) -> "Stock":
        return cls(
            question=state.question,
            round=state.round,
            has_gaps=any(step.progress != "answered" for step in state.plan.first_steps),
            evidence={item.id: item for item in state.research_data},
            computations={one.id: one for one in state.computations if one.result is not None},
            names=known_name_words(state.question, state.research_data),
            everything=question_and_passages(state),
        )

    @cached_property
    def name_terms(self) -> Terms:
        return term_set(" ".join(self.names))

    @cached_property
    def lines(self) -> dict[tuple[str, str], list[TopicLine]]:
        """Of each quoted passage, by its title and text."""
        quoted = less_bulk_rows(list(self.evidence.values()))
        passages = dict.fromkeys((item.title, item.passage) for item in quoted)
        return {one: self._lines_in(*one) for one in passages}

    def _lines_in(self, title: str, passage: str) -> list[TopicLine]:
        owner = owner_of_page(title, passage, self.rivals)
        return [replace(one, page_owner=owner) for one in topic_lines(title, passage, self.names)]

    @cached_property
    def rivals(self) -> list[Terms]:
        return rivals_in(self.question, self.names)

    @cached_property
    def every_line(self) -> list[TopicLine]:
        return list(chain.from_iterable(self.lines.values()))

    @cached_property
    def label_terms(self) -> Terms:
        """Of every title, heading and row's name, and of whom each page is on."""
        return Terms().union(*(one.above | one.page_owner for one in self.every_line))

    def lines_giving(self, figure: Figure, evidence: Sequence[Evidence]) -> list[TopicLine]:
        """Among these quotes, or with none, anywhere."""
        lines = chain.from_iterable(map(self.lines_of, evidence)) if evidence else self.every_line
        time = time_at(figure.found_in, figure.start)
        return [
            one
            for one in lines
            if one.gives(figure) or (time and any(map(time.may_be, sure_times(one.text).values())))
        ]

    def lines_of(self, item: Evidence) -> list[TopicLine]:
        lines = self.lines.get((item.title, item.passage), [])
        return [one for one in lines if one.text in item.quote or item.quote in one.text]
