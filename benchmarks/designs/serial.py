"""The textbook loop: plan, search and analyse one part at a time, write, reflect, re-plan."""

import re
from typing import Literal

from pydantic import BaseModel, Field

from benchmarks.designs.catalog import Answer, Setup
from benchmarks.designs.services import (
    UNKNOWN,
    Services,
    ShortAnswer,
    is_unknown,
    prompt,
    text_of_at_most,
)

MOST_REVISIONS = 2
_MOST_SUB_QUESTIONS = 3


class Plan(BaseModel):
    sub_questions: list[str] = Field(
        json_schema_extra={"minItems": 1, "maxItems": _MOST_SUB_QUESTIONS}
    )


class Analysis(BaseModel):
    answer: str = text_of_at_most(160)
    finding: str = text_of_at_most(300)


class Reflection(BaseModel):
    # A small model cannot give a score that means anything.
    good_enough: Literal["yes", "no"]


def answer(question: str, setup: Setup) -> Answer:
    services = Services(setup)
    findings: dict[str, str] = {}
    draft = ""
    plan = services.ask(prompt("plan", question=question), Plan)
    for revisions in range(MOST_REVISIONS + 1):
        before = len(findings)
        _research(plan.sub_questions if plan else [question], findings, services)
        if revisions and len(findings) == before:
            break
        notes = "\n".join(dict.fromkeys(filter(None, findings.values()))) or "(nothing)"
        written = services.ask(prompt("answer", text=notes, question=question), ShortAnswer)
        # A revision that finds no answer does not replace one that did.
        if written and not (draft and is_unknown(written.answer)):
            draft = written.answer
        approved = _approves(question, notes, draft, services)
        if approved or revisions == MOST_REVISIONS:
            break
        asked = " ".join(findings)
        plan = services.ask(prompt("replan", text=notes, asked=asked, question=question), Plan)
    return services.conclude(draft)


def _research(sub_questions: list[str], findings: dict[str, str], services: Services) -> None:
    """Adds what each new sub-question found, which is empty if it found nothing."""
    answers: dict[str, str] = {}
    for number, planned in enumerate(sub_questions[:_MOST_SUB_QUESTIONS], 1):
        sub_question = re.sub(r"#(\d)", lambda mark: answers.get(mark[1], ""), planned)
        if sub_question in findings:
            continue
        passages = "\n".join(services.search(sub_question))
        reply = services.ask(prompt("analyse", text=passages, question=sub_question), Analysis)
        found = reply if reply and not is_unknown(reply.answer) else None
        answers[str(number)] = found.answer if found else ""
        findings[sub_question] = found.finding if found else ""


def _approves(question: str, notes: str, draft: str, services: Services) -> bool:
    messages = prompt("reflect", text=notes, question=question, draft=draft or UNKNOWN)
    reply = services.ask(messages, Reflection)
    return reply is not None and reply.good_enough == "yes"
