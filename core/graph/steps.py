"""Turning a planner's proposal into sub-questions that can really be run, and in what order."""

import re
from collections.abc import Callable, Collection, Sequence
from functools import partial

from core.graph.queries import new_queries
from core.records.plan import SubQuestion
from core.records.roles import ProposedStep
from core.records.tools import Tool, ToolCall

PLACEHOLDER = re.compile(r"#(\d+)\b")
_MOST_CALLS_PER_STEP = 24
# Beyond this and the run's own numbers, it is part of a name, as in "order #4521".
_HIGHEST_STRAY_PLACEHOLDER = 9


def repair_plan(
    proposal: Sequence[ProposedStep],
    *,
    most: int,
    question: str,
    round: int = 1,
    earlier: Sequence[SubQuestion] = (),
    sent: Sequence[str] = (),
    tools: Sequence[Tool] = (),
    sent_calls: Collection[str] = (),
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
    # Some models call every step a computation, even those that have nothing to work from.
    never_searches = round == 1 and all(step.action == "compute" for step in proposal)
    while waiting and len(steps) < most:
        # In a cycle nothing is free to go first, so the highest priority does.
        position = next((p for p in waiting if not needs[p] & set(waiting)), waiting[0])
        waiting.remove(position)
        proposed = proposal[position - 1]
        fills = _gaps_filled(proposed, earlier)
        links = _links_back(named_steps(proposed, question), earlier, fills)
        links |= {need: numbers.get(need) for need in needs[position]}
        text = _relink(proposed.question, links)
        wanted = [_relink(query, links) for query in proposed.queries]
        unsent = [query for query in wanted if new_queries([_as_sent(query, earlier)], taken)]
        queries = new_queries(unsent, taken)
        wanted_calls = [
            rewritten(call, partial(_relink, links=links))
            for call in proposed.calls[:_MOST_CALLS_PER_STEP]
            if call.tool in {tool.name for tool in tools}
        ]
        # One new call is enough. The results of the others are stored, and are read with it.
        calls = wanted_calls if any(call.text not in sent_calls for call in wanted_calls) else []
        # In a re-plan, rewording a sub-question does not make its repeated queries new.
        if not queries and not wanted_calls and (round == 1 or not new_queries(wanted, [])):
            queries = new_queries([text], taken)
        has_inputs = any(links.values()) if never_searches else steps or earlier
        computes = proposed.action == "compute" and bool(text and has_inputs and not calls)
        # What was only searched for may still be worked out.
        if computes and any((one.question, one.action) == (text, "compute") for one in earlier):
            continue
        if not queries and not calls and not computes:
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
                question=text or (queries[0] if queries else calls[0].text),
                queries=[] if computes else queries,
                calls=calls,
                action="compute" if computes else "search",
                priority=len(steps) + 1,
                depends_on=depends_on,
                success_criterion=proposed.success_criterion,
                round=round,
                fills=fills,
            )
        )
    return steps


def ready_steps(steps: Sequence[SubQuestion], done: set[str]) -> list[SubQuestion]:
    """What can be researched now, highest priority first. `done` had a turn in this iteration."""
    by_id = {step.id: step for step in steps}

    def has_work(step: SubQuestion) -> bool:
        runs_once = step.action == "compute" or bool(step.calls)
        pending = bool(step.queries) or (runs_once and step.progress == "waiting")
        return pending and step.id not in done

    def must_wait(step: SubQuestion, needed: SubQuestion) -> bool:
        if needed.progress == "answered":
            return False
        names_its_answer = any(map(placeholder_for(needed).search, _texts(step)))
        return names_its_answer or has_work(needed)

    ready = [
        step
        for step in steps
        if has_work(step) and not any(must_wait(step, by_id[need]) for need in step.depends_on)
    ]
    return sorted(ready, key=lambda step: (-step.round, step.priority))


def with_all_they_need(ids: Collection[str], steps: Sequence[SubQuestion]) -> set[str]:
    """These sub-questions, and those that they depend on at any remove."""
    needed = set(ids)
    for step in reversed(steps):  # A sub-question always comes after those it depends on.
        if step.id in needed:
            needed |= set(step.depends_on)
    return needed


def named_steps(step: ProposedStep, question: str) -> set[int]:
    """The numbers in its placeholders. "The #1 hit" in the user's own question is none."""
    named = set(PLACEHOLDER.findall(" ".join(_texts(step)))) - set(PLACEHOLDER.findall(question))
    return set(map(int, named))


def renumbered(step: ProposedStep, links: dict[int, int | None]) -> ProposedStep:
    relink = partial(_relink, links=links)
    return step.model_copy(
        update={
            "question": relink(step.question),
            "queries": [*map(relink, step.queries)],
            "calls": [rewritten(call, relink) for call in step.calls],
            "depends_on": [number for need in step.depends_on if (number := links.get(need))],
        }
    )


def _texts(step: SubQuestion | ProposedStep) -> list[str]:
    return [step.question, *step.queries, *(call.text for call in step.calls)]


def rewritten(call: ToolCall, change: Callable[[str], str]) -> ToolCall:
    """With every argument that holds a placeholder changed, however deep it lies."""

    def visit(value: object) -> object:
        if isinstance(value, dict):
            return {name: visit(part) for name, part in value.items()}
        if isinstance(value, list):
            return [visit(part) for part in value]
        return change(value) if isinstance(value, str) and PLACEHOLDER.search(value) else value

    return call.model_copy(update={"arguments": visit(call.arguments)})


def in_words(step: SubQuestion) -> str:
    """Its question for a reader, to whom a placeholder means nothing."""
    return PLACEHOLDER.sub("…", step.question) if step.depends_on else step.question


def placeholder_for(step: SubQuestion) -> re.Pattern[str]:
    return re.compile(rf"#{step.id.removeprefix('q')}\b")


def _dependencies(position: int, step: ProposedStep, count: int, question: str) -> set[int]:
    wanted = {*step.depends_on, *named_steps(step, question)}
    return {need for need in wanted if 1 <= need <= count and need != position}


def _gaps_filled(step: ProposedStep, earlier: Sequence[SubQuestion]) -> list[str]:
    """Those that it names, and those that they in turn were aimed at."""
    aims = {one.id: [one.id, *one.fills] for one in earlier}
    return list(dict.fromkeys(gap for named in step.fills for gap in aims.get(named, [])))


def _links_back(
    named: set[int], earlier: Sequence[SubQuestion], fills: list[str]
) -> dict[int, int | None]:
    """A placeholder that fits no other proposed step means an earlier round's, or nothing."""
    usable = {one.id for one in earlier if one.progress == "answered" or one.id not in fills}
    highest = max(len(earlier), _HIGHEST_STRAY_PLACEHOLDER) if earlier else 0
    return {n: n if f"q{n}" in usable else None for n in named if n <= highest}


def _as_sent(query: str, earlier: Sequence[SubQuestion]) -> str:
    answers = {step.id: step.answer for step in earlier}
    return PLACEHOLDER.sub(lambda match: answers.get(f"q{match[1]}") or match[0], query)


def _relink(text: str, links: dict[int, int | None]) -> str:
    """Renumber placeholders from the proposal's positions to the run's sub-question numbers."""

    def replace(match: re.Match[str]) -> str:
        if int(match[1]) not in links:
            return match[0]
        number = links[int(match[1])]
        return f"#{number}" if number else ""

    return " ".join(PLACEHOLDER.sub(replace, text).split())
