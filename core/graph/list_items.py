"""The items of a list that are still open. An answer on some must not pass for one on all."""

import re
from collections.abc import Iterable, Sequence

from core.evidence.overlap import holds_phrase
from core.graph.assignment import Report
from core.graph.stand_ins import listed
from core.graph.state import State

_NOT_RESEARCHED = "Not researched: "
_NOT_FOUND = "Not found in the sources: "
_OPENINGS = (_NOT_RESEARCHED, _NOT_FOUND)
_SEPARATOR = "; "


def noting_open_items(
    state: State, items: Iterable[str], wave: Sequence[Report], answered_before: set[str]
) -> State:
    """Given the state with the wave filed, and the items that its sub-questions were to cover.

    `answered_before` are the ids of earlier waves' answering quotes, the list's own among them.
    """
    left_out = [item for item in items if not _is_named(item, state.sent_queries)]
    why_open = dict.fromkeys(left_out, _NOT_RESEARCHED) | _noted(state.caveats)
    for report in wave:
        asked = [*report.queries, *(call for call, error in report.calls.items() if not error)]
        if report.progress == "not_found":
            why_open |= {item: _NOT_FOUND for item in why_open if _is_named(item, asked)}
        elif report.progress == "answered":
            covered = [*asked, *_new_answers(report, answered_before)]
            why_open = {item: why for item, why in why_open.items() if not _is_named(item, covered)}
    notes = [
        opening + _SEPARATOR.join(names)
        for opening in _OPENINGS
        if (names := [item for item, why in why_open.items() if why == opening])
    ]
    others = [caveat for caveat in state.caveats if not caveat.startswith(_OPENINGS)]
    return state.changed({"caveats": [*others, *notes]})


def lists_unresearched_items(gaps: Iterable[str]) -> bool:
    return any(gap.startswith(_NOT_RESEARCHED) for gap in gaps)


def _noted(caveats: Iterable[str]) -> dict[str, str]:
    return {
        item: opening
        for caveat in caveats
        for opening in _OPENINGS
        if caveat.startswith(opening)
        for item in caveat.removeprefix(opening).split(_SEPARATOR)
    }


def _new_answers(report: Report, answered_before: set[str]) -> list[str]:
    """Less any quote that only gives the list again."""
    new = (one for one in report.findings.evidence if one.answers and one.id not in answered_before)
    return [one.quote for one in new if not listed(one.quote)]


def _is_named(item: str, texts: Iterable[str]) -> bool:
    name = re.sub(r"^[Tt]he ", "", item)
    return any(holds_phrase(text, name) for text in texts)
