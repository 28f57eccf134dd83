"""History's search box and filters. The address holds them, so that a view can be bookmarked."""

from datetime import date, datetime, time, timedelta
from typing import Any

import streamlit as st

from core.records.history_search import RunFilter
from core.runs.choices import model_label
from core.runs.wording import STATE_WORDS, STATUS_WORDS, second_tries
from core.runs.workspace import Workspace
from pages.components.local_time import visitor_zone
from pages.components.navigation import change_address, whole_number

_STATUSES = {
    "ok": STATUS_WORDS["ok"],
    "partial": STATUS_WORDS["partial"],
    "insufficient_evidence": STATUS_WORDS["insufficient_evidence"],
    "running": STATE_WORDS["running"],
    "cancelled": STATE_WORDS["cancelled"],
    "failed": STATE_WORDS["failed"],
}
_ALSO_MEANS = {"running": ["queued", "waiting"], "failed": ["tool_error"]}
_FIELDS = ("q", "from", "to", "model", "status", "revisions")
_FIRST_DAY, _LAST_DAY = date(2000, 1, 1), date(2100, 1, 1)


def filter_input(workspace: Workspace) -> RunFilter:
    asked = _read_address()
    st.session_state.update({f"filter-{name}": value for name, value in asked.items()})
    st.text_input(
        "Search",
        placeholder="Search questions and answers",
        icon=":material/search:",
        label_visibility="collapsed",
        **_field("q"),
    )
    in_use = any(value for name, value in asked.items() if name != "q")
    with st.expander("Filters", expanded=in_use), st.container(key="filters", horizontal=True):
        for name in ("from", "to"):
            st.date_input(
                name.title(), value=None, min_value=_FIRST_DAY, max_value=_LAST_DAY, **_field(name)
            )
        models = sorted({*workspace.search.models(), *asked["model"]})
        revisions = sorted({*workspace.search.revisions(), *asked["revisions"]})
        for name, label, options in (
            ("model", "Model", {model: model_label(model) for model in models}),
            ("status", "Status", _STATUSES),
            ("revisions", "Second tries", {number: second_tries(number) for number in revisions}),
        ):
            _choice_input(name, label, options)
    return RunFilter(
        text=asked["q"],
        since=_start_of(asked["from"]),
        before=_start_of(asked["to"] and asked["to"] + timedelta(days=1)),
        models=asked["model"],
        statuses=[one for name in asked["status"] for one in (name, *_ALSO_MEANS.get(name, []))],
        revisions=asked["revisions"],
        experiment_id=st.query_params.get("experiment") or None,
    )


def clear_filters() -> None:
    st.query_params.clear()


def _choice_input(name: str, label: str, options: dict[Any, str]) -> None:
    st.multiselect(
        label,
        options,
        format_func=options.__getitem__,
        placeholder="Any",
        select_all=False,
        **_field(name),
    )


def _field(name: str) -> dict[str, Any]:
    return {"key": f"filter-{name}", "on_change": _write_address}


def _read_address() -> dict[str, Any]:
    """Whatever makes no sense is ignored."""
    address = st.query_params
    listed = {name: list(filter(None, dict.fromkeys(address.get_all(name)))) for name in _FIELDS}
    return {
        "q": address.get("q", ""),
        "from": _day(address.get("from", "")),
        "to": _day(address.get("to", "")),
        "model": listed["model"],
        "status": [name for name in listed["status"] if name in _STATUSES],
        "revisions": [n for n in map(whole_number, listed["revisions"]) if n is not None],
    }


def _write_address() -> None:
    chosen = {name: st.session_state.get(f"filter-{name}") for name in _FIELDS}
    change_address(chosen | {"page": None})


def _day(text: str) -> date | None:
    try:
        return min(max(date.fromisoformat(text), _FIRST_DAY), _LAST_DAY)
    except ValueError:
        return None


def _start_of(day: date | None) -> datetime | None:
    return datetime.combine(day, time.min, visitor_zone()) if day else None
