"""The checker fills in a draft's figures from the passages. Never shown them, it cannot agree."""

from pydantic import Field

from core.evidence.page_dates import dated_title
from core.models.chat import Chat
from core.models.prompting import quoted
from core.models.replies import Reply, Texts
from core.records.blanks import Filled, FillRequest

_TOKENS_PER_BLANK = 60


class FilledBlank(Reply):
    blank: int
    of: str = Field("", json_schema_extra={"maxLength": 80})
    figures: Texts = Field(json_schema_extra={"maxItems": 4})


class FillReply(Reply):
    blanks: list[FilledBlank]


def fill(chat: Chat, request: FillRequest) -> Filled:
    if chat.small:
        return {}
    reply = chat.ask(
        "fill",
        FillReply,
        "researching",  # So it leaves what is kept for the answer.
        _TOKENS_PER_BLANK * (request.blanks + 1),
        passages="\n".join(quoted("P", dated_title(one), one.text) for one in request.passages),
        question=request.question,
        text=quoted("text", "The text", request.text),
    )
    filled: Filled = {}
    for one in reply.blanks:
        filled.setdefault(one.blank, []).extend(one.figures)
    # Counted from 0, each figure would go in its neighbour's blank.
    return filled if filled.keys() <= set(range(1, request.blanks + 1)) else {}
