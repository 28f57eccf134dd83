"""The limits under Advanced. An empty field follows the depth."""

import streamlit as st

from core.records.options import DEPTH_PRESETS, LIMIT_RANGES, Depth, RunSettings
from core.runs.compare import REVISIONS_COMPARED

_LIMIT_HELP = {
    "max_plan_revisions": "How often it may make a new plan when its draft falls short.",
    "max_iterations": "How often it may search for one plan before it writes a draft.",
    "max_branches": "How many first plans it drafts before it picks one.",
    "max_cost": "The most it may spend on the model, in US dollars.",
    "max_seconds": "How long it may work.",
    "max_tokens": "How much the model may read and write. A token is a piece of a word.",
    "max_model_calls": "How often it may ask the model, retries included.",
    "max_searches": "How many searches it may send in all. A query counts once for each source.",
    "max_tool_calls": "How many times it may call a tool.",
    "max_computations": "How many sums it may work out. 0 switches calculations off.",
    "quality_threshold": "The score, from 0 to 1, at which it accepts its own draft.",
}
_FRACTIONAL_STEPS = {"max_cost": 0.05, "max_seconds": 30.0, "quality_threshold": 0.05}


def limits_input(depth: Depth, comparing: bool) -> dict[str, float | None]:
    st.caption("A run never passes these limits. An empty box uses the value shown in grey.")
    presets = _presets(depth) | ({"max_plan_revisions": REVISIONS_COMPARED} if comparing else {})
    limits: dict[str, float | None] = {}
    with st.container(horizontal=True, key="limits"):
        for name, explanation in _LIMIT_HELP.items():
            label, lowest, highest = LIMIT_RANGES[name]
            # No bounds on the field: it would quietly keep its old value and let the run start.
            limits[name] = st.number_input(
                label,
                value=None,
                step=_FRACTIONAL_STEPS.get(name, 1),
                format="%g" if name in _FRACTIONAL_STEPS else "%d",
                key=name,
                placeholder=_placeholder(name, presets[name]),
                help=f"{explanation} From {lowest:,} to {highest:,} (`{name}`).",
                persist_state="session",
            )
    return limits


def fill_limits(settings: RunSettings) -> None:
    presets = _presets(settings.depth)
    used = settings.model_dump() | ({} if settings.computation else {"max_computations": 0})
    st.session_state.update(
        {name: None if used[name] == presets[name] else used[name] for name in LIMIT_RANGES}
    )


def _placeholder(name: str, preset: float | None) -> str:
    if preset is None:
        return "No limit"
    return f"{preset:g} a source" if name == "max_searches" else f"{preset:g}"


def _presets(depth: Depth) -> dict[str, float | None]:
    return RunSettings().model_dump(include=set(LIMIT_RANGES)) | DEPTH_PRESETS[depth]
