"""Withholding a page's orders from the models, and owning up where that may have cost an answer."""

from collections.abc import Sequence

from core.evidence.instructions import OMISSION, has_omission, without_instructions
from core.graph.assignment import Report
from core.graph.scoring import steps_needed
from core.graph.state import State
from core.records.evidence import Passage

_WITHHELD = "Some text looked like instructions to an AI and was not read"


def screened(passages: Sequence[Passage]) -> list[Passage]:
    return [
        one.model_copy(update={"title": _title(one.title), "text": without_instructions(one.text)})
        for one in passages
    ]


def noting_withheld_text(state: State, report: Report) -> State:
    """Given the state with the report filed. A note lasts only while its sub-question is open."""
    unanswered = [step for step in steps_needed(state) if step.progress != "answered"]
    notes = [
        f"{_WITHHELD}, in “{passage.title or passage.source_id}”. It may bear on: {step.question}"
        for step in unanswered
        for passage in report.passages
        if step.id in (report.step.id, *report.step.fills) and has_omission(passage.text)
    ]
    questions = tuple(step.question for step in unanswered)
    kept = [
        one for one in state.caveats if not one.startswith(_WITHHELD) or one.endswith(questions)
    ]
    return state.changed({"caveats": list(dict.fromkeys([*kept, *notes]))})


def _title(title: str) -> str:
    """A title is shown to models beside each quote, and its figures count as quoted."""
    kept = without_instructions(title)
    return " ".join(kept.replace(OMISSION, "").split()) if has_omission(kept) else title
