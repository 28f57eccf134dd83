"""Requests like "Compare the length and cost of A and B": one question for each cell of a table."""

import re
from dataclasses import dataclass

from core.evidence.overlap import holds_phrase
from core.evidence.quoting import quote_draft
from core.evidence.text import capitalised
from core.models.stepwise.grammar import NAME
from core.records.answer import Draft, Section, Sentence, Table
from core.records.plan import MOST_FIRST_STEPS
from core.records.roles import WriteRequest

_BY = r"(?:by|on|in terms of|in|for)"
_SHAPES = [
    re.compile(r"[Cc]ompare (?P<aspects>[a-z ,-]+?) (?:of|for) (?P<things>.+)"),
    re.compile(rf"[Cc]ompare (?P<things>.+?),? {_BY} (?P<aspects>[a-z ,-]+)"),
    re.compile(rf"How do (?P<things>.+) (?:compare|differ) {_BY} (?P<aspects>[a-z ,-]+)"),
]
_LISTED = re.compile(r",? (?:and|with|vs\.?|versus) |, ")
_THING = re.compile(rf"(?:the )?{NAME}")
# No single sentence states these, and a clause is no aspect at all.
_NO_VALUE = re.compile(
    r"\b(?:pros|cons|(?:dis)?advantages|strengths|weaknesses|benefits|drawbacks|features|histor\w+"
    r"|detail|brief|general|short|table|me|us|then|give|tell|say|recommend|wh\w+|how)\b"
)
_LONGEST_ASPECT = 3
_NOT_FOUND = Sentence(text="", kind="connective")


@dataclass(frozen=True)
class Grid:
    things: list[str]
    aspects: list[str]
    left_out: list[str]
    """The aspects for which a plan has no room."""

    @property
    def questions(self) -> list[str]:
        return [_question(thing, aspect) for thing in self.things for aspect in self.aspects]


def find_grid(question: str) -> Grid | None:
    for shape in _SHAPES:
        if not (found := shape.fullmatch(question.rstrip(" .?"))):
            continue
        things = _LISTED.split(found["things"])
        aspects = [re.sub(r"^(?:the|their) ", "", one) for one in _LISTED.split(found["aspects"])]
        if (
            2 <= len(things) <= MOST_FIRST_STEPS
            and all(map(_THING.fullmatch, things))
            and all(0 < len(aspect.split()) <= _LONGEST_ASPECT for aspect in aspects)
            and not _NO_VALUE.search(found["aspects"])
        ):
            room = MOST_FIRST_STEPS // len(things)
            return Grid(things, aspects[:room], left_out=aspects[room:])
    return None


def grid_draft(request: WriteRequest) -> Draft | None:
    """Each thing's quotes after its name, since they may call it only "it", and then a table."""
    grid = find_grid(request.question)
    steps = {step.question: step for step in request.steps if step.round == 1}
    # A plan that someone edited, or another planner's, need not fit the table.
    if grid is None or set(steps) != set(grid.questions):
        return None
    summary, rows = [], []
    for thing in grid.things:
        quotes: list[Sentence] = []
        cells = []
        for step in (steps[_question(thing, aspect)] for aspect in grid.aspects):
            found = quote_draft([step], request.evidence).summary
            quotes += [quote for quote in found if quote not in quotes]
            cells.append(_cell(step.answer or "", found[0]) if found else _NOT_FOUND)
        if quotes:
            summary += [Sentence(text=f"{capitalised(thing)}:", kind="connective"), *quotes]
        rows.append([Sentence(text=capitalised(thing), kind="connective"), *cells])
    table = Table(header=["", *map(capitalised, grid.aspects)], rows=rows)
    sections = [] if request.length == "brief" else [Section(table=table)]
    return Draft(summary=summary, sections=sections) if summary else None


def _question(thing: str, aspect: str) -> str:
    # "What are" would be taken for an open question, which any sentence on the thing answers.
    is_plural = re.search(r"[^su]s$", aspect.partition(" of ")[0])
    return f"{'Which are' if is_plural else 'What is'} the {aspect} of {thing}?"


def _cell(answer: str, quote: Sentence) -> Sentence:
    return quote.model_copy(update={"text": answer}) if holds_phrase(quote.text, answer) else quote
