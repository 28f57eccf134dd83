"""The planner, reader, checker and critic, for a model that can follow a full prompt."""

from core.errors import UnreadableReplyError
from core.models import replies
from core.models.chat import Chat
from core.models.prompting import bullets, quoted
from core.ports import Room
from core.records.evidence import Evidence
from core.records.options import RoleName
from core.records.roles import (
    Calculation,
    ClaimToCheck,
    Critique,
    CritiqueRequest,
    Finding,
    PlanRequest,
    ProposedStep,
    Reading,
    ReadRequest,
    Verdict,
)

ROOMS: dict[RoleName, Room] = {
    "planner": Room(tokens=1500),
    "reader": Room(tokens=3200, passages=8),
    "writer": Room(tokens=9000),
    "checker": Room(tokens=6000),
    "critic": Room(tokens=1500),
}
_MOST_KNOWN_FACTS = 6


def plan(chat: Chat, request: PlanRequest) -> list[ProposedStep]:
    shared = {
        "question": request.question,
        "today": request.today.isoformat(),
        "sources": ", ".join(request.sources),
        "computing": "available" if request.can_compute else "switched off",
    }
    reply: replies.PlanReply | replies.ReplanReply
    if request.earlier_steps:
        reply = chat.ask(
            "replan",
            replies.ReplanReply,
            "planning",
            700,
            steps=bullets(
                f"{step.id} ({step.progress.replace('_', ' ')}): {step.question} {step.answer or ''}"
                for step in request.earlier_steps
            ),
            sent=bullets(request.sent_queries),
            evidence=quote_evidence(request.evidence),
            gaps=bullets(request.gaps),
            feedback=request.feedback or "(none)",
            **shared,
        )
    else:
        others = bullets("; ".join(questions) for questions in request.other_plans)
        reply = chat.ask("plan", replies.PlanReply, "planning", 900, other_plans=others, **shared)
    return [ProposedStep(**step.model_dump()) for step in reply.sub_questions]


def read(chat: Chat, request: ReadRequest) -> Reading:
    passages = {f"P{number}": passage for number, passage in enumerate(request.passages, 1)}
    known = [item.claim for item in request.known if item.answers][-_MOST_KNOWN_FACTS:]
    reply = chat.ask(
        "read",
        replies.ReadReply,
        "researching",
        1500,
        question=request.question,
        sub_question=request.sub_question,
        known=quoted("known", "Found earlier", bullets(known)) if known else "",
        computing="available" if request.can_compute else "switched off",
        passages="\n".join(quoted(label, p.title, p.text) for label, p in passages.items()),
    )

    def findings(quotes: list[replies.Quote]) -> list[Finding]:
        ids = {label: passage.id for label, passage in passages.items()}
        return [
            Finding(passage_id=ids.get(q.passage, ""), quote=q.quote, claim=q.claim) for q in quotes
        ]

    return Reading(
        answered=reply.answered,
        answer=reply.answer,
        findings=findings(reply.findings),
        conflicting=findings(reply.conflicting),
        calculations=[Calculation(**one.model_dump()) for one in reply.calculations],
        follow_up_queries=reply.follow_up_queries,
    )


def check(chat: Chat, claims: list[ClaimToCheck]) -> list[Verdict]:
    evidence = list({item.id: item for claim in claims for item in claim.evidence}.values())
    labels = {item.id: f"E{number}" for number, item in enumerate(evidence, 1)}

    def describe(number: int, claim: ClaimToCheck) -> str:
        cites = ", ".join(labels[item.id] for item in claim.evidence) or "nothing"
        working = "".join(f"; {c.label} = {c.expression} = {c.result}" for c in claim.computations)
        return f"{number}. [{claim.kind}; cites {cites}{working}] {claim.text}"

    reply = chat.ask(
        "check",
        replies.CheckReply,
        "answering",
        100 + 50 * len(claims),
        evidence=quote_evidence(evidence),
        claims="\n".join(describe(number, claim) for number, claim in enumerate(claims, 1)),
    )
    given = {
        one.claim: Verdict(supported=one.supported, reason=one.reason) for one in reply.verdicts
    }
    skipped = Verdict(supported=False, reason="The checker gave no verdict on it.")
    return [given.get(number, skipped) for number in range(1, len(claims) + 1)]


def critique(chat: Chat, request: CritiqueRequest) -> Critique:
    reply = chat.ask(
        "critique",
        replies.CritiqueReply,
        "answering",
        500,
        question=request.question,
        criteria=bullets(step.success_criterion or step.question for step in request.steps),
        gaps=bullets(request.gaps),
        evidence=quote_evidence(request.evidence),
        draft=quoted("draft", "The draft", request.draft),
    )
    if reply.score is None:
        raise UnreadableReplyError("The critic gave no usable score")
    return Critique(**reply.model_dump(exclude={"nice_to_have"}))


def quote_evidence(evidence: list[Evidence]) -> str:
    """Labelled E1, E2, … in the order given."""
    blocks = (quoted(f"E{number}", e.title, e.quote) for number, e in enumerate(evidence, 1))
    return "\n".join(blocks) or "(none)"
