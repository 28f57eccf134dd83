"""The user's files as wholes: naming them to the planner, and reading one from start to end."""

import re
from collections.abc import Sequence
from dataclasses import replace

from core.evidence.instructions import gives_orders
from core.evidence.main_points import A_SUMMARY_WAS_ASKED, file_asked_for, main_points_of, spread
from core.evidence.passages import split_into_passages, unique
from core.evidence.ranking import fit_passages
from core.graph.context import Context
from core.graph.notices import NAMED_LIKE_AN_ORDER, PART_WAS_READ, SOME_FILES_WERE_READ
from core.graph.overviews import files_meant, may_mean_a_file
from core.graph.screening import screened
from core.graph.state import State
from core.graph.steps import named_steps
from core.ports import KeepsFiles, Room
from core.records.evidence import Passage
from core.records.file_list import FilesPlanRequest
from core.records.plan import MOST_FIRST_STEPS, SubQuestion
from core.records.roles import PlanRequest, ProposedStep

_MOST_FILES_LISTED = 10
_LONGEST_TITLE = 100
_MOST_PASSAGES = 200
_MOST_PASSAGES_IF_SHORT = 6
_MOST_PASSAGES_GONE_THROUGH = 1000
# Prompts, replies and writing the answer take the rest.
_SHARE_OF_TOKENS = 1 / 3
_ONE_PASSAGE_TOKENS = 500


def naming_files(request: PlanRequest, context: Context) -> PlanRequest:
    titles = {
        name: title for name, title in _titles(context).items() if not _reads_as_an_order(name)
    }
    if not titles:
        return request
    listed = [f"{name} ({title})" if title else name for name, title in titles.items()]
    few = listed if len(listed) <= _MOST_FILES_LISTED else []
    return FilesPlanRequest(**dict(request), file_count=len(listed), files=few)


def plan_for_whole_files(question: str, context: Context) -> tuple[list[SubQuestion], list[str]]:
    """A sub-question for each file that is meant, and caveats for those that are left out."""
    meant = files_meant(
        question,
        _titles(context),
        has_web=bool(context.toolboxes) or len(_keepers(context)) < len(context.sources),
        follows_up=bool(context.earlier_turns),
    )
    names = [name for name in meant if not _reads_as_an_order(name)]
    steps = [
        SubQuestion(
            id=f"q{n}",
            question=text,
            queries=[text],
            priority=n,
            success_criterion=A_SUMMARY_WAS_ASKED,
        )
        for n, text in enumerate(map(main_points_of, names[:MOST_FIRST_STEPS]), 1)
    ]
    caveats = []
    if len(steps) < len(names):
        caveats.append(SOME_FILES_WERE_READ.format(len(steps), len(meant)))
    if len(names) < len(meant):
        caveats.append(NAMED_LIKE_AN_ORDER.format(len(meant) - len(names)))
    return steps, caveats


def less_unasked_files(
    proposal: list[ProposedStep], question: str, context: Context
) -> list[ProposedStep]:
    """Shown the files' names, a planner may add a summary of each to a plan that is complete.

    Such a step is left blank, which keeps the others' positions.
    """
    names = [file_asked_for(step.question) for step in proposal]
    # One that comes first is how the planner means to answer: "Anything to worry me?"
    if not any(names) or names[0]:
        return proposal
    others = (step for step, name in zip(proposal, names, strict=True) if not name)
    needed = {need for step in others for need in (*step.depends_on, *named_steps(step, question))}
    titles = _titles(context)
    return [
        ProposedStep(question="")
        if name and at not in needed and not may_mean_a_file(question, name, titles.get(name, ""))
        else step
        for at, (step, name) in enumerate(zip(proposal, names, strict=True), 1)
    ]


def source_to_read_whole(step: SubQuestion, state: State, context: Context) -> str | None:
    """A later pass searches as usual, for what the first one missed."""
    name = file_asked_for(step.question)
    alike = (one for one in state.plan.steps if one.question == step.question)
    if (
        not name
        or _reads_as_an_order(name)
        or any(state.passages_by_step.get(one.id) for one in alike)
    ):
        return None
    return next((key for key, one in _keepers(context).items() if name in one.titles()), None)


def room_for_a_file(state: State, context: Context) -> Room:
    """Files are read at the same time, so they share any limit on tokens."""
    room, limit = context.roles.data_room(), context.settings.max_tokens
    if limit is None or _reads_by_rule(context):
        return room
    files = sum(bool(file_asked_for(step.question)) for step in state.plan.steps)
    share = max(_ONE_PASSAGE_TOKENS, int(limit * _SHARE_OF_TOKENS / files))
    return replace(room, tokens=min(room.tokens, share))


def read_through(
    step: SubQuestion, source: str, room: Room, context: Context
) -> tuple[list[Passage], list[str]]:
    """As much of the file as fits, in order and unscreened, and what the answer must own up to."""
    name = file_asked_for(step.question) or ""
    hits, total = _keepers(context)[source].spread_through(name, limit=_MOST_PASSAGES)
    passages = unique(part for hit in hits for part in split_into_passages(hit))
    shown, size = screened(passages), min(len(passages), room.passages)
    while size > 1 and len(fit_passages(spread(shown, size), room)) < size:
        size -= 1
    caveats = []
    if _reads_by_rule(context):
        caveats = ["These are only opening lines. A summary or a comparison takes a larger model."]
    elif size < len(passages) or len(hits) < total:
        caveats = [PART_WAS_READ.format(name, size, total)]
    return spread(passages, size), caveats


def whole_file(name: str, context: Context) -> list[Passage]:
    """Screened. Empty for a web page, and for a file that is too long to go through."""
    return _all_of(name, _MOST_PASSAGES_GONE_THROUGH, context)


def short_files(found: Sequence[Passage], context: Context) -> list[Passage]:
    """Screened. Among many files, only those that these passages are from."""
    names = [name for keeper in _keepers(context).values() for name in keeper.titles()]
    if len(names) > _MOST_FILES_LISTED:
        names = list(dict.fromkeys(one.source_id for one in found))
    files = (_all_of(name, _MOST_PASSAGES_IF_SHORT, context) for name in names)
    return [passage for one in files for passage in one]


def _all_of(name: str, most_passages: int, context: Context) -> list[Passage]:
    for keeper in _keepers(context).values():
        if name in keeper.titles():
            hits, total = keeper.spread_through(name, limit=most_passages)
            # A row of JSON Lines is a page of its own.
            whole = [one for one in hits if len(hits) == total and one.source_id == name]
            return screened([part for hit in whole for part in split_into_passages(hit)])
    return []


def _reads_by_rule(context: Context) -> bool:
    return context.roles.room("reader").whole_tables


def _keepers(context: Context) -> dict[str, KeepsFiles]:
    return {name: one for name, one in context.sources.items() if isinstance(one, KeepsFiles)}


def _titles(context: Context) -> dict[str, str]:
    """By name, less any title that gives orders."""
    return {
        name: "" if _reads_as_an_order(title) else title[:_LONGEST_TITLE]
        for keeper in _keepers(context).values()
        for name, title in keeper.titles().items()
    }


def _reads_as_an_order(text: str) -> bool:
    forms = {text, _spaced(text.replace("/", ", "))}
    return any(map(gives_orders, forms))


def _spaced(name: str) -> str:
    return re.sub(r"[\s_.+-]+", " ", name)
