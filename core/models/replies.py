"""The shapes that a capable model replies in. Lenient where a slip can be repaired safely."""

import json
import math
import re
from functools import cache
from typing import Annotated, Any, Literal, TypeVar, get_args

from pydantic import AliasChoices, BaseModel, BeforeValidator, Field, create_model, model_validator

from core.records.answer import Kind, Labels
from core.records.plan import NO_GAP


def _texts(value: Any) -> list[str]:
    """Flattens nested lists, and drops blanks and nulls."""
    if isinstance(value, list):
        return [text for item in value for text in _texts(item)]
    is_text = isinstance(value, str | int) and not isinstance(value, bool)
    return [str(value).strip()] if is_text and str(value).strip() else []


def _positions(value: Any) -> list[int]:
    digits = (text.lstrip("#qQ") for text in _texts(value))
    return [int(text) for text in digits if text.isdecimal()]


def _score(value: Any) -> float | None:
    """Servers do not hold a model to a number's bounds, so 85 and 8.5 both mean 0.85."""
    try:
        number = float(value)
    except (TypeError, ValueError):
        return None
    if math.isnan(number) or not 0 <= number <= 100:
        return None
    return number / (1 if number <= 1 else 10 if number <= 10 else 100)


Texts = Annotated[list[str], BeforeValidator(_texts)]
Score = Annotated[float | None, BeforeValidator(_score)]


class Reply(BaseModel, coerce_numbers_to_str=True):
    @model_validator(mode="before")
    @classmethod
    def _null_means_absent(cls, data: Any) -> Any:
        if isinstance(data, dict):
            return {name: value for name, value in data.items() if value is not None}
        return data


def _action(value: Any) -> str:
    return "compute" if value == "compute" else "search"


def _json_text(value: Any) -> Any:
    return json.dumps(value) if isinstance(value, dict) else value


class PlannedCall(Reply):
    tool: str
    # As text, because a strict schema allows no object with free-form keys.
    arguments: Annotated[str, BeforeValidator(_json_text)] = "{}"


class PlannedStep(Reply):
    question: str = ""
    queries: Texts = []
    calls: list[PlannedCall] = []
    action: Annotated[Literal["search", "compute"], BeforeValidator(_action)] = "search"
    priority: int = 1
    depends_on: Annotated[list[int], BeforeValidator(_positions)] = []
    success_criterion: str = ""


class PlanReply(Reply):
    sub_questions: list[PlannedStep]


class ReplannedStep(PlannedStep):
    fills: Annotated[list[str], BeforeValidator(lambda ids: _texts(ids) or [NO_GAP])] = []


class ReplanReply(Reply):
    sub_questions: list[ReplannedStep]


class RestateReply(Reply):
    question: str


def _passage_number(value: Any) -> int:
    found = re.fullmatch(r"[Pp]?(\d{1,4})", str(value).strip())
    return int(found[1]) if found else 0


class Quote(Reply):
    # A number, because given room for text a model copies the whole passage into it.
    passage: Annotated[int, BeforeValidator(_passage_number)] = 0
    quote: str
    claim: str = ""


class Sum(Reply):
    name: str
    label: str
    expression: str


class ReadReply(Reply):
    findings: list[Quote]
    conflicting: list[Quote] = []
    calculations: list[Sum] = []
    answered: bool = False
    answer: str | None = None
    follow_up_queries: Texts = []


def _kind(value: Any) -> str:
    """An unknown kind gets the strictest check, and does not cost the whole draft."""
    kind = str(value).lower()
    if kind in ("recommendation", "comparison", "conclusion"):
        return "inference"
    return kind if kind in get_args(Kind) else "fact"


class WrittenSentence(Reply):
    text: str
    kind: Annotated[Kind, BeforeValidator(_kind)] = "fact"
    cites: Texts = []


class WrittenRow(Reply):
    label: str
    cells: list[WrittenSentence]


class WrittenTable(Reply):
    columns: list[str]
    rows: list[WrittenRow]


def up_to(most: int, least: int = 0) -> Any:
    """Left to itself, a model of middling size never stops. A reply with more is still read."""
    return Field(json_schema_extra={"minItems": least, "maxItems": most})


Paragraph = Annotated[list[WrittenSentence], up_to(7, least=1)]


class SectionReply(Reply):
    heading: str = ""
    paragraphs: Annotated[list[Paragraph], up_to(4)]
    table: WrittenTable | None = None


class ReportSectionReply(SectionReply):
    # Or it may write no prose at all.
    paragraphs: Annotated[list[Paragraph], up_to(4, least=1)]


class TableSectionReply(SectionReply):
    paragraphs: Annotated[list[Paragraph], up_to(0)] = []
    table: WrittenTable


def _extent(value: Any) -> str:
    """Where a server holds it to no schema, a model may still say yes or no."""
    said = str(value).strip(" .").lower()
    if said.startswith("part"):
        return "part"
    return {"true": "all", "yes": "all", "false": "none", "no": "none"}.get(said, said)


class Opening(Reply):
    # Servers keep this order. Asked after its summary, a model says yes even to a guess.
    # Given only yes and no, one of middling size says no to most answers.
    evidence_answers: Annotated[Literal["all", "part", "none"], BeforeValidator(_extent)] = Field(
        "all", validation_alias=AliasChoices("evidence_answers", "answered")
    )
    summary: Annotated[list[WrittenSentence], up_to(12)]
    short_answer: str | None = None


class WriteReply(Opening):
    sections: list[SectionReply] = []


class OutlinedSection(Reply):
    heading: str
    purpose: str = ""
    uses: Texts = []


class OutlineReply(Opening):
    outline: list[OutlinedSection] = []


Written = TypeVar("Written", bound=Opening)


class Translated(Reply):
    labels: Labels = Field(default=Labels())


class TranslatedWriteReply(Translated, WriteReply):
    pass


class TranslatedOutlineReply(Translated, OutlineReply):
    pass


@cache
def with_most_sections(reply: type[Written], most: int) -> type[Written]:
    name = "outline" if issubclass(reply, OutlineReply) else "sections"
    bounded: dict[str, Any] = {
        name: (Annotated[reply.model_fields[name].annotation, up_to(most)], [])
    }
    return create_model(reply.__name__, __base__=reply, **bounded)


class ClaimVerdict(Reply):
    claim: int
    reason: str = ""
    supported: bool


class CheckReply(Reply):
    verdicts: list[ClaimVerdict]


class CritiqueReply(Reply):
    # First, so that a model has somewhere to put its wishes before it is asked what is missing.
    nice_to_have: Texts = []
    missing_aspects: Texts = []
    specific_feedback: str = ""
    completeness: Score = None
    accuracy: Score = None
    coherence: Score = None
    source_quality: Score = None
    score: Score
