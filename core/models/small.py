"""The few things that a small model is asked. It copies a phrase, or says yes or no."""

from typing import Literal

from pydantic import Field

from core.evidence.ranking import fit_passages
from core.models.chat import Chat
from core.models.prompting import quoted
from core.models.replies import Reply
from core.models.stepwise import checking
from core.ports import Room
from core.records.evidence import Passage
from core.records.roles import ClaimToCheck, Verdict

READING_ROOM = Room(tokens=1100, passages=3)


class ShortAnswer(Reply):
    answer: str = Field(json_schema_extra={"maxLength": 160})


class YesOrNo(Reply):
    answer: Literal["yes", "no"]


def extract(chat: Chat, question: str, passages: list[Passage]) -> str | None:
    # The best passage goes last, next to the question, where a small model looks hardest.
    fitting = reversed(fit_passages(passages, READING_ROOM))
    shown = "\n".join(quoted("P", passage.title, passage.text) for passage in fitting)
    reply = chat.ask(
        "small_read", ShortAnswer, "researching", 64, passages=shown, question=question
    )
    answer = reply.answer.strip(" .\"'")
    return None if answer.lower() in ("", "unknown") else answer


def check(chat: Chat, claims: list[ClaimToCheck]) -> list[Verdict]:
    return [_verdict(chat, claim) for claim in claims]


def _verdict(chat: Chat, claim: ClaimToCheck) -> Verdict:
    if checking.is_settled_by_code(claim) or claim.kind in ("connective", "computed"):
        return checking.check([claim])[0]
    shown = "\n".join(quoted("P", item.title, item.quote) for item in claim.evidence)
    reply = chat.ask("small_check", YesOrNo, "answering", 16, quotes=shown, claim=claim.text)
    if reply.answer == "yes":
        return Verdict(supported=True, reason="The checker found it in the quoted text.")
    return Verdict(supported=False, reason="The checker did not find it in the quoted text.")
