"""Turning a planner's proposal into sub-questions that can really be run, and in what order."""

import re
from collections.abc import Sequence

from core.graph.queries import new_queries
from core.records.evidence import Evidence
from core.records.plan import SubQuestion
from core.records.roles import ProposedStep

_PLACEHOLDER = re.compile(r"#(\d+)\b")
_LONGEST_STAND_IN = 120


def repair_plan(
    proposal: Sequence[ProposedStep],
    *,
    most: int,
    question: str,
    round: int = 1,
    earlier: Sequence[SubQuestion] = (),
    sent: Sequence[str] = (),
) -> list[SubQuestion]:
    """Drop what is blank or a repeat, break dependency cycles, and number priorities from 1."""
    needs = {
        position: _dependencies(position, step, len(proposal), question)
        for position, step in enumerate(proposal, 1)
    }
    waiting = sorted(needs, key=lambda position: (proposal[position - 1].priority, position))
    numbers: dict[int, int] = {}
    steps: list[SubQuestion] = []
    taken = list(sent)
    first_plan = [step.id for step in earlier if step.round == 1]
    while waiting and len(steps) < most:
        # In a cycle nothing is free to go first, so the highest priority does.
        position = next((p for p in waiting if not needs[p] & set(waiting)), waiting[0])
        waiting.remove(position)
        proposed = proposal[position - 1]
        links = {need: numbers.get(need) for need in needs[position]}
        text = _relink(proposed.question, links)
        wanted = [_relink(query, links) for query in proposed.queries]
        queries = new_queries(wanted, taken)
        # In a re-plan, rewording a sub-question does not make its repeated queries new.
        if not queries and (round == 1 or not new_queries(wanted, [])):
            queries = new_queries([text], taken)
        computes = proposed.action == "compute" and bool(text) and bool(steps or earlier)
        if computes and any(step.question == text for step in earlier):
            continue
        if not queries and not computes:
            continue
        numbers[position] = len(earlier) + len(steps) + 1
        depends_on = sorted(f"q{number}" for number in links.values() if number)
        if computes and not depends_on:
            depends_on = [step.id for step in steps]
        if not depends_on:
            taken += queries
        steps.append(
            SubQuestion(
                id=f"q{numbers[position]}",
                question=text or queries[0],
                queries=[] if computes else queries,
                action="compute" if computes else "search",
                priority=len(steps) + 1,
                depends_on=depends_on,
                success_criterion=proposed.success_criterion,
                round=round,
                fills=[step_id for step_id in proposed.fills if step_id in first_plan],
            )
        )
    return steps


def ready_steps(steps: Sequence[SubQuestion], done: set[str]) -> list[SubQuestion]:
    """What can be researched now, highest priority first. `done` had a turn in this iteration."""
    by_id = {step.id: step for step in steps}

    def has_work(step: SubQuestion) -> bool:
        pending = step.progress == "waiting" if step.action == "compute" else bool(step.queries)
        return pending and step.id not in done

    def must_wait(step: SubQuestion, needed: SubQuestion) -> bool:
        if needed.progress == "answered":
            return False
        names_its_answer = any(
            _placeholder(needed).search(t) for t in [step.question, *step.queries]
        )
        return names_its_answer or has_work(needed)

    ready = [
        step
        for step in steps
        if has_work(step) and not any(must_wait(step, by_id[need]) for need in step.depends_on)
    ]
    return sorted(ready, key=lambda step: (-step.round, step.priority))


def with_answers(
    step: SubQuestion, steps: Sequence[SubQuestion], evidence: Sequence[Evidence]
) -> SubQuestion:
    """The sub-question and its queries, rewritten with the answers that it waited for."""
    if step.progress != "waiting":
        return step
    question, queries = step.question, step.queries
    for needed in steps:
        if needed.id not in step.depends_on or needed.progress != "answered":
            continue
        found = next((item.claim for item in evidence if needed.id in item.answers), "")
        answer = (needed.answer or found)[:_LONGEST_STAND_IN]
        question = _fill(question, needed, answer, "{text} ({answer})", step)
        queries = [_fill(query, needed, answer, "{text} {answer}", step) for query in queries]
    return step.model_copy(update={"question": question, "queries": queries})


def _fill(text: str, needed: SubQuestion, answer: str, appended: str, step: SubQuestion) -> str:
    if _placeholder(needed).search(text):
        return _placeholder(needed).sub(lambda _: answer, text)
    if needed.answer and step.action == "search" and answer not in text:
        return appended.format(text=text, answer=answer)
    return text


def _placeholder(step: SubQuestion) -> re.Pattern[str]:
    return re.compile(rf"#{step.id.removeprefix('q')}\b")


def _dependencies(position: int, step: ProposedStep, count: int, question: str) -> set[int]:
    named = set(_PLACEHOLDER.findall(" ".join([step.question, *step.queries])))
    # "The #1 hit" in the user's own question is no placeholder.
    named -= set(_PLACEHOLDER.findall(question))
    wanted = {*step.depends_on, *map(int, named)}
    return {need for need in wanted if 1 <= need <= count and need != position}


def _relink(text: str, links: dict[int, int | None]) -> str:
    """Renumber placeholders from the proposal's positions to the run's sub-question numbers."""

    def replace(match: re.Match[str]) -> str:
        if int(match[1]) not in links:
            return match[0]
        number = links[int(match[1])]
        return f"#{number}" if number else ""

    return " ".join(_PLACEHOLDER.sub(replace, text).split())
