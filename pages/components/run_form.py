"""A run's options, as fields that keep their values from page to page."""

import streamlit as st

from core.records.options import RunSettings
from core.runs.setting_words import DEPTHS, LENGTHS
from core.runs.workspace import Workspace
from pages.components.limits_form import fill_limits, limits_input
from pages.components.model_form import model_input
from pages.components.source_form import documents_input, fill_sources, filters_input, sources_input


def options_input(workspace: Workspace, *, comparing: bool = False) -> dict[str, object]:
    """The values as typed, for `RunOptions.parse`."""
    left, right = st.columns(2)
    with left:
        model = model_input(workspace)
    with right:
        sources = sources_input(workspace)
    docs = documents_input(workspace, sources)
    st.session_state.setdefault("depth", workspace.saved.defaults.depth)
    st.session_state.setdefault("length", "auto")
    left, right = st.columns(2)
    depth = left.segmented_control(
        "Depth",
        DEPTHS,
        format_func=DEPTHS.__getitem__,
        key="depth",
        required=True,
        help="Quick makes one pass. Standard may try again twice. Deep weighs several plans "
        "and searches more. Advanced shows the exact limits.",
        width="stretch",
        persist_state="session",
    )
    length = right.segmented_control(
        "Length",
        LENGTHS,
        format_func=LENGTHS.__getitem__,
        key="length",
        required=True,
        help="Automatic lets the question decide. A report is written section by section.",
        width="stretch",
        persist_state="session",
    )
    filters = filters_input()
    with st.expander("Advanced"):
        limits = limits_input(depth or "standard", comparing)
    chosen = {"model": model, "search": sources, "docs": docs, "depth": depth, "length": length}
    return {**chosen, **filters, **limits}


def fill_form(question: str, settings: RunSettings) -> None:
    """Set every field to what a past run used."""
    st.session_state.update(
        question=question,
        model=settings.model,
        depth=settings.depth,
        length=settings.length,
        review_plan=settings.review_plan,
    )
    fill_sources(settings)
    fill_limits(settings)


def forget_choices() -> None:
    """After a change in Settings, so that the form starts from it."""
    for key in ("model_names", "model", "sources", "depth"):
        st.session_state.pop(key, None)
