"""Verification: code checks what it can, the checker judges the rest, and failures come out."""

from core.errors import BudgetExhaustedError, UnreadableReplyError
from core.evidence.batching import in_batches
from core.evidence.overlap import is_whole_quote
from core.evidence.tables import less_bulk_rows
from core.graph.citations import Cited, Citer
from core.graph.context import Context
from core.graph.editing import edit_draft, placed_sentences
from core.graph.mix_ups import less_mix_ups_in_headings, remove_mix_ups
from core.graph.notes import merge_evidence
from core.graph.padding import may_be_the_answer, split_off_comment
from core.graph.short_answers import as_a_claim, less_a_rivals_answer
from core.graph.state import UNCHECKED, State, Update
from core.graph.totals import with_total_up_front
from core.graph.whole_files import whole_file
from core.graph.wording import count
from core.records.answer import Claim, Draft
from core.records.base import content_id
from core.records.roles import ClaimToCheck, Verdict
from core.replay import journalled

_Judged = tuple[Cited, Verdict]


def verification(state: State, context: Context) -> Update:
    citer = Citer(state, lambda name: whole_file(name, context))
    cited = [citer.cite(*placed) for placed in placed_sentences(state.draft)]
    reworded = _reworded_answer(cited, state, context)
    judged, update = _judge([*cited, *reworded], state, context)
    is_vouched_for = bool(reworded) and judged.pop()[1].supported
    comments = _keep_facts_without_comments(judged, citer, state, context)
    mix_ups, failures = remove_mix_ups(judged, citer.stock, state.changed(update), context)
    update |= failures

    quotes = (item for one, _ in judged for item in one.evidence)
    evidence = merge_evidence(state.research_data, quotes)
    checked = edit_draft(state, citer.stock, judged)
    draft = less_mix_ups_in_headings(checked.draft, mix_ups)
    if is_vouched_for and not checked.lost_main_answer:
        draft = _with_reworded_answer(draft, judged, state)
    draft = less_a_rivals_answer(draft, citer.stock)
    checked = checked.model_copy(
        update={
            "draft": with_total_up_front(draft, state.question, evidence),
            "removed_claims": [*checked.removed_claims, *comments],
            "cut_comments": len(comments),
        }
    )

    reattached = sum(one.reattached and verdict.supported for one, verdict in judged)
    removed = len(checked.removed_claims)
    reasoning = f"Checked {count(len(checked.claims) + removed, 'claim')} against the quotes"
    reasoning += f" and removed {removed}." if removed else "."
    if reattached:
        reasoning += f" Corrected {count(reattached, 'citation')}."
    trace = state.traced(
        "verification",
        "corrected" if removed or reattached else "verified",
        reasoning,
        supported=len(checked.claims),
        removed=removed,
        reattached=reattached,
    )
    return {**update, "checked": checked, "research_data": evidence, **trace}


def _reworded_answer(cited: list[Cited], state: State, context: Context) -> list[Cited]:
    """It goes along only where a model has other claims to read."""
    summary = cited[: len(state.draft.summary)]
    claim = as_a_claim(state.draft.short_answer, summary, state.question)
    if not claim or all(map(_code_verdict, cited)) or context.roles.room("checker").whole_tables:
        return []
    return [claim]


def _with_reworded_answer(draft: Draft, judged: list[_Judged], state: State) -> Draft:
    """Unless it had a figure or a name from a sentence that was removed."""
    short_answer = state.draft.short_answer
    kept = [one for one, _ in judged if one.sentence in draft.summary]
    stands = as_a_claim(short_answer, kept, state.question)
    return draft.model_copy(update={"short_answer": short_answer}) if stands else draft


def _judge(cited: list[Cited], state: State, context: Context) -> tuple[list[_Judged], Update]:
    verdicts = [_code_verdict(one) for one in cited]
    update: Update = {}
    undecided = {
        at: _request(cited[at], state.question)
        for at, verdict in enumerate(verdicts)
        if verdict is None
    }
    for batch in in_batches(undecided, context.roles.room("checker")):
        try:
            replies = context.ask(state, "checker", list(batch.values()), list[Verdict])
        except (BudgetExhaustedError, UnreadableReplyError) as error:
            update |= state.changed(update).setback(error)
            continue
        for at, verdict in zip(batch, replies, strict=False):
            verdicts[at] = verdict
    unchecked = Verdict(supported=False, reason=UNCHECKED)
    return list(zip(cited, (one or unchecked for one in verdicts), strict=True)), update


def _keep_facts_without_comments(
    judged: list[_Judged], citer: Citer, state: State, context: Context
) -> list[Claim]:
    """A failed sentence is checked afresh without its comment. Gives the comments that were cut."""
    summary = judged[: len(state.draft.summary)]
    opening = next((one for one, _ in summary if one.sentence.kind != "connective"), None)
    padded = {
        at: parts
        for at, (one, verdict) in enumerate(judged)
        if not verdict.supported
        and verdict.reason != UNCHECKED
        and (parts := split_off_comment(one))
        and not (
            one is opening and may_be_the_answer(parts, state.question, state.draft.short_answer)
        )
    }
    key = content_id("calls for cut sentences", state.place)
    if not padded or not journalled(context.journal, key, context.meter.has_some_to_spare, bool):
        return []
    # A setback here leaves the sentences removed, as they were.
    again, _ = _judge([citer.cite(one.fact) for one in padded.values()], state, context)
    comments = []
    for (at, parts), (fact, verdict) in zip(padded.items(), again, strict=True):
        if verdict.supported:
            whole, why = judged[at]
            comments.append(
                Claim(**dict(whole.sentence) | {"text": f"… {parts.comment}"} | dict(why))
            )
            judged[at] = fact, verdict
    return comments


def _code_verdict(cited: Cited) -> Verdict | None:
    if cited.statement == cited.sentence.text and is_whole_quote(cited.statement, cited.evidence):
        return Verdict(supported=True, reason="It is quoted word for word.")
    if cited.veto or not cited.sentence.text:
        return Verdict(supported=False, reason=cited.veto or "It says nothing.")
    return None


def _request(cited: Cited, question: str) -> ClaimToCheck:
    return ClaimToCheck(
        text=cited.statement,
        kind=cited.sentence.kind,
        evidence=less_bulk_rows(cited.evidence) if cited.computations else cited.evidence,
        computations=cited.computations,
        row=cited.row,
        value=cited.sentence.text if cited.row else "",
        question=question,
    )
