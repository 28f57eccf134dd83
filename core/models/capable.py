"""The planner, reader, checker and critic, for a model that can follow a full prompt."""

import json
import re
from contextlib import suppress
from datetime import date

import json_repair

from core.budget import Stage
from core.errors import BudgetExhaustedError, UnreadableReplyError
from core.evidence.circumstances import circumstances
from core.evidence.instructions import without_instructions
from core.evidence.language import guess_language
from core.evidence.overlap import wording_share
from core.evidence.page_dates import dated_title
from core.evidence.ranking import interleave
from core.evidence.several_questions import questions_in, takes_up_only_some
from core.evidence.tables import table_header
from core.evidence.text import terms
from core.models import replies
from core.models.chat import Chat
from core.models.plan_slips import side_by_side
from core.models.prompting import bullets, quoted, quoted_evidence, with_name_quoted
from core.models.reading_slips import mended
from core.models.rechecking import rechecked
from core.models.verdict_slips import less_misnumbered
from core.ports import Room
from core.records.evidence import Evidence
from core.records.file_list import FilesPlanRequest
from core.records.options import RoleName
from core.records.retries import RereadRequest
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
    RestateRequest,
    Verdict,
)
from core.records.tools import Tool, ToolCall

ROOMS: dict[RoleName, Room] = {
    "planner": Room(tokens=1500),
    "reader": Room(tokens=3200, passages=8),
    "writer": Room(tokens=9000),
    "checker": Room(tokens=6000),
    "critic": Room(tokens=1500),
}
DATA_ROOM = Room(tokens=11_000, passages=60)
_MOST_KNOWN_FACTS = 10
_MOST_LEADS = 4
_LONGEST_TOOL_DESCRIPTION = 500
_TOKENS_FOR_CALLS = 1500
# As the critic's prompt puts it.
_FIT_TO_HAND_OVER = 0.7
_SHARE_OF_A_REPEAT = 0.75
_MORE_OF_THE_SAME = re.compile(
    r"\b(?:(?:more|further|additional) (?:detail|context|example|explanation|information)"
    r"|(?:detailed|deeper|in-depth) (?:explanation|analysis|discussion|description))",
    re.IGNORECASE,
)


def restate(chat: Chat, request: RestateRequest) -> str:
    turns = (
        quoted(f"T{number}", "Earlier turn", f"Asked: {turn.question}\nAnswered: {turn.answer}")
        for number, turn in enumerate(request.earlier_turns, 1)
    )
    values = {"today": request.today.isoformat(), "question": request.question}
    reply = chat.ask(
        "restate", replies.RestateReply, "planning", 300, turns="\n".join(turns), **values
    )
    return reply.question


def plan(chat: Chat, request: PlanRequest) -> list[ProposedStep]:
    shared = {
        "question": request.question,
        "today": request.today.isoformat(),
        "sources": ", ".join(request.sources) or "none, so use the tools",
        "files": _describe_files(request) if isinstance(request, FilesPlanRequest) else None,
        "tools": _describe_tools(request.tools),
        "computing": "available" if request.can_compute else "switched off",
    }
    extra_tokens = _TOKENS_FOR_CALLS if request.tools else 0
    reply: replies.PlanReply | replies.ReplanReply
    if request.earlier_steps:
        reply = chat.ask(
            "replan",
            replies.ReplanReply,
            "planning",
            700 + extra_tokens,
            steps=bullets(
                f"{one.id} ({one.progress.replace('_', ' ')}): "
                f"{with_name_quoted(one.question)} {one.answer or ''}"
                for one in request.earlier_steps
            ),
            sent=bullets([*map(with_name_quoted, request.sent_queries), *request.sent_calls]),
            failures=_failures(request),
            evidence=_quote_evidence(request.evidence),
            gaps=bullets(map(with_name_quoted, request.gaps)),
            feedback=request.feedback or None,
            **shared,
        )
    else:
        others = bullets("; ".join(map(with_name_quoted, one)) for one in request.other_plans)
        reply = chat.ask(
            "plan", replies.PlanReply, "planning", 900 + extra_tokens, other_plans=others, **shared
        )
    steps = [
        ProposedStep(**step.model_dump(exclude={"calls"}), calls=_calls(step, request.tools))
        for step in reply.sub_questions
    ]
    return steps if request.earlier_steps else side_by_side(steps, request.question)


def _describe_files(request: FilesPlanRequest) -> str:
    names = bullets(request.files)
    return f"{request.file_count}." + (f"\n{quoted('files', 'Files', names)}" if names else "")


def _describe_tools(tools: list[Tool]) -> str | None:
    def describe(tool: Tool) -> str:
        purpose = without_instructions(tool.description[:_LONGEST_TOOL_DESCRIPTION])
        schema = json.dumps(tool.parameters, ensure_ascii=False, separators=(",", ":"))
        return quoted("tool", tool.name, f"{purpose}\nArguments: {schema}")

    return "\n".join(map(describe, tools)) or None


def _failures(request: PlanRequest) -> str | None:
    errors = bullets(without_instructions(one) for one in request.sent_calls.values() if one)
    return errors and quoted("errors", "Calls that failed", errors)


def _calls(step: replies.PlannedStep, tools: list[Tool]) -> list[ToolCall]:
    # A model often leaves off the server's name.
    names = {tool.name.rpartition(".")[2]: tool.name for tool in tools}
    names |= {tool.name: tool.name for tool in tools}
    parsed = [(call.tool, json_repair.loads(call.arguments or "{}")) for call in step.calls]
    return [
        ToolCall(tool=names[name], arguments=arguments)
        for name, arguments in parsed
        if name in names and isinstance(arguments, dict)
    ]


def read(chat: Chat, request: ReadRequest) -> Reading:
    passages = {f"P{number}": passage for number, passage in enumerate(request.passages, 1)}
    known = [*map(_note, _newest_of_each_part(request.known))]
    # A quote that answered nothing may still be the first half of this answer.
    known += [_note(item) for item in request.known if not item.answers][-_MOST_LEADS:]
    known += request.refused if isinstance(request, RereadRequest) else []
    known += [f"C{n}: {one.label} = {one.result}" for n, one in enumerate(request.computations, 1)]
    found_earlier = bullets(known)
    has_rows = any(table_header(passage.text) for passage in request.passages)
    # Unless it is told of a second question, a model may stop at the first.
    questions = questions_in(request.sub_question)
    reply = chat.ask(
        "read",
        replies.ReadReply,
        "researching",
        3000 if has_rows else 2000,
        question=request.question,
        sub_question=with_name_quoted(request.sub_question),
        questions=str(len(questions)) if questions[1:] else None,
        known=found_earlier and quoted("known", "Found earlier", found_earlier),
        computing="available" if request.can_compute else "switched off",
        tables="" if has_rows and request.can_compute else None,
        passages="\n".join(quoted(label, dated_title(p), p.text) for label, p in passages.items()),
    )

    def findings(quotes: list[replies.Quote]) -> list[Finding]:
        ids = {number: passage.id for number, passage in enumerate(request.passages, 1)}
        return [
            Finding(passage_id=ids.get(q.passage, ""), quote=q.quote, claim=q.claim) for q in quotes
        ]

    reading = Reading(
        answered=reply.answered and not _stops_short(reply, questions),
        answer=reply.answer,
        findings=findings(reply.findings),
        conflicting=findings(reply.conflicting),
        calculations=[Calculation(**one.model_dump()) for one in reply.calculations],
        follow_up_queries=reply.follow_up_queries,
    )
    return mended(reading, request)


def _stops_short(reply: replies.ReadReply, questions: list[str]) -> bool:
    """Of several questions, it has too little to show for each, and nothing in one's words."""
    found = [f"{one.quote} {one.claim}" for one in reply.findings]
    found += [one.label for one in reply.calculations]
    return len(found) < len(questions) and takes_up_only_some(questions, " ".join(found))


def _newest_of_each_part(known: list[Evidence]) -> list[Evidence]:
    """They take turns, or the last part's findings would fill the list."""
    parts: dict[str, list[Evidence]] = {}
    for item in reversed(known):
        if item.answers:
            parts.setdefault(item.answers[0], []).append(item)
    kept = interleave(parts.values())[:_MOST_KNOWN_FACTS]
    return [item for item in known if item in kept]


def _note(item: Evidence) -> str:
    """ "The fee is $40" is of no use without whose fee it is."""
    return f"{dated_title(item)}: {item.claim}" if item.title else item.claim


def check(chat: Chat, claims: list[ClaimToCheck]) -> list[Verdict]:
    # Shown a claim twice, a weak checker loses count.
    distinct = [one for at, one in enumerate(claims) if one not in claims[:at]]
    verdicts = rechecked(chat, distinct, _a_verdict_for_each(chat, distinct))
    return [verdicts[distinct.index(one)] for one in claims]


def _a_verdict_for_each(chat: Chat, claims: list[ClaimToCheck]) -> list[Verdict]:
    given = _verdicts(chat, claims, "answering")
    if 0 < len(given) < len(claims):  # A weak checker may pass over a claim, or stop early.
        given = less_misnumbered(given, claims, _labels(claims))
        skipped = [at for at in range(len(claims)) if at not in given]
        if not given:
            skipped.reverse()  # The same prompt would get the same reply.
        with suppress(BudgetExhaustedError, UnreadableReplyError):
            rest = [claims[at] for at in skipped]
            late = _verdicts(chat, rest, "researching")
            if len(late) < len(rest):
                late = less_misnumbered(late, rest, _labels(rest))
            given |= {skipped[at]: verdict for at, verdict in late.items()}
    none = Verdict(supported=False, reason="The checker gave no verdict on it.")
    return [given.get(at, none) for at in range(len(claims))]


def _verdicts(chat: Chat, claims: list[ClaimToCheck], stage: Stage) -> dict[int, Verdict]:
    """By the claim's place in the list."""
    evidence = list({item.id: item for claim in claims for item in claim.evidence}.values())
    labels = _labels(claims)

    def describe(number: int, claim: ClaimToCheck) -> str:
        cites = ", ".join(labels[item.id] for item in claim.evidence) or "nothing"
        working = "".join(f"; {one}" for one in claim.computations)
        return f"{number}. [{claim.kind}; cites {cites}{working}] {claim.text}"

    reply = chat.ask(
        "check",
        replies.CheckReply,
        stage,
        100 + 50 * len(claims),
        today=date.today().isoformat(),
        circumstances=circumstances(claims[0].question) or None,
        evidence=_quote_evidence(evidence),
        claims="\n".join(describe(number, claim) for number, claim in enumerate(claims, 1)),
    )
    return {
        one.claim - 1: Verdict(supported=one.supported, reason=one.reason)
        for one in reply.verdicts
        if 1 <= one.claim <= len(claims)
    }


def _labels(claims: list[ClaimToCheck]) -> dict[str, str]:
    """What the checker's prompt calls each quote, by its id."""
    ids = dict.fromkeys(item.id for claim in claims for item in claim.evidence)
    return {one: f"E{number}" for number, one in enumerate(ids, 1)}


def critique(chat: Chat, request: CritiqueRequest) -> Critique:
    reply = chat.ask(
        "critique",
        replies.CritiqueReply,
        "answering",
        500,
        question=request.question,
        criteria=bullets(
            f"{with_name_quoted(one.question)} {one.success_criterion}".strip()
            for one in request.steps
        ),
        evidence=_quote_evidence(request.evidence),
        draft=quoted("draft", "The draft", request.draft),
    )
    if reply.score is None:
        raise UnreadableReplyError("The critic gave no usable score")
    if reply.score >= _FIT_TO_HAND_OVER:
        asked = " ".join([request.question, *(step.success_criterion for step in request.steps)])
        reply.missing_aspects = [
            one
            for one in reply.missing_aspects
            if not (_is_wish(one, asked) or _is_an_extra(one, reply.nice_to_have, request))
        ]
    return Critique(**reply.model_dump(exclude={"nice_to_have"}))


def _is_an_extra(aspect: str, nice_to_have: list[str], request: CritiqueRequest) -> bool:
    """It is in both of the critic's lists, and in none of the words of a question that was met."""
    return (
        request.coverage == 1
        and guess_language(request.question) == "en"
        and set(terms(aspect)).isdisjoint(terms(request.question))
        and any(wording_share(aspect, one) >= _SHARE_OF_A_REPEAT for one in nice_to_have)
    )


def _is_wish(aspect: str, asked: str) -> bool:
    """More on what the draft does cover, which would cost a re-plan that nobody asked for."""
    opening = re.sub(r"^An? (?:more )?", "", aspect, flags=re.IGNORECASE)
    return bool(_MORE_OF_THE_SAME.match(opening)) and not _MORE_OF_THE_SAME.search(asked)


def _quote_evidence(evidence: list[Evidence]) -> str | None:
    """Labelled E1, E2, … in the order given."""
    return "\n".join(quoted_evidence(f"E{n}", item) for n, item in enumerate(evidence, 1)) or None
