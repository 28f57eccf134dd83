"""The few things that a small model is asked. It copies a phrase, or says yes or no."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from pydantic import Field, create_model

from core.evidence.lists import quote_under_lead_in
from core.models.chat import Chat
from core.models.prompting import quoted
from core.models.rechecking import rechecked
from core.models.replies import Reply
from core.models.stepwise import checking
from core.models.verdict_slips import NOT_IN_THE_QUOTES
from core.records.evidence import Passage
from core.records.roles import ClaimToCheck, Verdict


class ShortAnswer(Reply):
    answer: str = Field(json_schema_extra={"maxLength": 160})


class LinkedAnswer(Reply):
    link: str = ""
    answer: str = Field(json_schema_extra={"maxLength": 160})


class YesOrNo(Reply):
    answer: Literal["yes", "no"]


@dataclass(frozen=True)
class SmallSteps:
    chat: Chat

    def extract(
        self, question: str, passages: Sequence[Passage], choices: Sequence[str] = ()
    ) -> str | None:
        # The best passage goes last, next to the question, where a small model looks hardest.
        shown = _shown(passages[::-1])
        reply = self.chat.ask(
            "small_read", _one_of(*choices), "researching", 64, passages=shown, question=question
        )
        return _unless_unknown(reply.answer)

    def cross(self, question: str, near: Passage, link: str, far: Passage) -> str | None:
        shown = _shown([near, far])
        reply = self.chat.ask(
            "small_cross", _through(link), "researching", 96, passages=shown, question=question
        )
        return _unless_unknown(reply.answer)

    def confirms(self, claim: str, passages: Sequence[Passage]) -> bool:
        shown = _shown(passages)
        reply = self.chat.ask("small_check", YesOrNo, "researching", 16, quotes=shown, claim=claim)
        return reply.answer == "yes"


def _unless_unknown(reply: str) -> str | None:
    answer = reply.strip(" .\"'")
    return None if answer.lower() in ("", "unknown") else answer


@lru_cache(maxsize=64)
def _one_of(*choices: str) -> type[ShortAnswer]:
    """With choices, the server's grammar keeps the model from copying words of the wrong kind."""
    if not choices:
        return ShortAnswer
    listed = Field(json_schema_extra={"enum": [*choices, "unknown"]})
    return create_model(ShortAnswer.__name__, __base__=ShortAnswer, answer=(str, listed))


@lru_cache(maxsize=64)
def _through(link: str) -> type[LinkedAnswer]:
    """Left to itself it names a wrong link. Made to write the right one, it reads on from it."""
    given = Field("", json_schema_extra={"enum": [link]})
    return create_model(LinkedAnswer.__name__, __base__=LinkedAnswer, link=(str, given))


def _shown(passages: Sequence[Passage]) -> str:
    return "\n".join(quoted("P", passage.title, passage.text) for passage in passages)


def check(chat: Chat, claims: list[ClaimToCheck]) -> list[Verdict]:
    return rechecked(chat, claims, [_verdict(chat, claim) for claim in claims])


def _verdict(chat: Chat, claim: ClaimToCheck) -> Verdict:
    if checking.is_settled_by_code(claim) or claim.kind in ("connective", "computed"):
        return checking.check([claim])[0]
    shown = "\n".join(quoted("P", e.title, quote_under_lead_in(e)) for e in claim.evidence)
    reply = chat.ask("small_check", YesOrNo, "answering", 16, quotes=shown, claim=claim.text)
    if reply.answer == "yes":
        return Verdict(supported=True, reason="The checker found it in the quoted text.")
    return NOT_IN_THE_QUOTES
