"""The checker fills in a draft's figures from the passages. Never shown them, it cannot agree."""

from functools import cache
from typing import Any

from pydantic import Field, create_model, field_validator

from core.errors import UnreadableReplyError
from core.evidence.page_dates import dated_title
from core.models.chat import FIX_FOR_A_BAD_REPLY, Chat
from core.models.prompting import quoted
from core.models.replies import Reply, Texts, up_to
from core.records.blanks import Filled, FillRequest

_TOKENS_PER_BLANK = 60


class FilledBlank(Reply):
    blank: int
    of: str = Field("", json_schema_extra={"maxLength": 80})
    figures: Texts = Field(json_schema_extra={"maxItems": 4})

    @field_validator("figures", mode="before")
    @classmethod
    def _decimals_as_text(cls, given: Any) -> Any:
        listed = given if isinstance(given, list) else [given]
        return [str(one) if isinstance(one, float) else one for one in listed]


class FillReply(Reply):
    blanks: list[FilledBlank]


@cache
def _with_every_blank(count: int) -> type[FillReply]:
    """A model that skips a blank numbers the rest wrongly. A reply with fewer is still read."""
    blanks = up_to(count, least=count)
    return create_model(FillReply.__name__, __base__=FillReply, blanks=(list[FilledBlank], blanks))


def fill(chat: Chat, request: FillRequest) -> Filled:
    if chat.small:
        return {}
    reply = chat.ask(
        "fill",
        _with_every_blank(request.blanks),
        "researching",  # So it leaves what is kept for the answer.
        _TOKENS_PER_BLANK * (request.blanks + 1),
        passages="\n".join(quoted("P", dated_title(one), one.text) for one in request.passages),
        question=request.question,
        text=quoted("text", "The text", request.text),
    )
    filled: Filled = {}
    for one in reply.blanks:
        filled.setdefault(one.blank, []).extend(one.figures)
    # With one too many, or counted from 0, a figure may be in its neighbour's blank.
    if not filled.keys() <= set(range(1, request.blanks + 1)):
        raise UnreadableReplyError(
            "The checker's second look at the answer's figures was misnumbered, and was not used",
            FIX_FOR_A_BAD_REPLY,
        )
    return filled
