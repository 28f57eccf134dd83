"""Where a run looks: its sources, documents, sites and dates, and what that sends away."""

from pathlib import Path

import streamlit as st

from core.records.options import RunOptions, RunSettings
from core.runs import choices
from core.runs.library import list_files
from core.runs.setting_words import RECENCIES, setting_label
from core.runs.setup_privacy import what_leaves
from core.runs.wording import count
from core.runs.workspace import Workspace
from pages.components.navigation import LIBRARY
from pages.components.templating import show
from pages.components.text import show_aside
from pages.sign_in.visit import is_shared

_SITE_FIELDS = ("sites", "exclude_sites")


def source_labels(workspace: Workspace) -> dict[str, str]:
    return {choice.name: choice.label for choice in choices.source_choices(workspace)}


def sources_input(workspace: Workspace) -> list[str]:
    labels = source_labels(workspace)
    defaults = choices.default_sources(workspace)
    st.session_state.setdefault("sources", defaults)
    chosen = st.multiselect(
        "Sources",
        labels,
        format_func=labels.__getitem__,
        key="sources",
        placeholder=", ".join(map(choices.source_label, defaults)),
        help="Where to look. The answer uses nothing else. Wikipedia and DuckDuckGo need no key.",
        select_all=False,
        wrap=True,
        persist_state="session",
    )
    return chosen or defaults


def documents_input(workspace: Workspace, sources: list[str]) -> list[str]:
    """Only paths that the server itself offered: a visitor never names one."""
    library = {file.path: file.name for file in list_files(workspace)}
    if "documents" not in sources:
        if library:
            st.caption("To search the Library too, add “Your documents” under Sources.")
        return []
    offered = st.session_state.setdefault("documents_offered", set())
    offered.update(library)
    # One that has gone stays in sight, or the question would quietly go to all the others.
    labels = library | {
        path: f"{Path(path).name} (not in the Library)"
        for path in st.session_state.get("docs", [])
        if path in offered and path not in library
    }
    if not labels:
        with st.container(horizontal=True, vertical_alignment="center"):
            show_aside("You have no documents yet, so a small sample stands in for them.")
            st.page_link(LIBRARY, label="Add your own", icon=":material/upload_file:")
        return []
    chosen = st.multiselect(
        "Documents",
        labels,
        format_func=lambda path: labels.get(path, path),
        key="docs",
        placeholder=f"All in the Library ({count(len(library), 'document')})",
        help="Leave this empty to use them all.",
        wrap=True,
        select_all=False,
        persist_state="session",
    )
    return [path for path in chosen if path in labels]


def filters_input() -> dict[str, object]:
    """The values as typed, for `RunOptions.parse`."""
    in_use = any(st.session_state.get(name) for name in (*_SITE_FIELDS, "recency"))
    with st.expander("Sites and dates", expanded=in_use):
        st.caption("These narrow a search of the web. Put a comma between sites.")
        *site_columns, date_column = st.columns(3)
        typed: dict[str, object] = {
            name: column.text_input(
                setting_label(name), key=name, placeholder="example.org", persist_state="session"
            )
            .replace(",", " ")
            .split()
            for column, name in zip(site_columns, _SITE_FIELDS, strict=True)
        }
        typed["recency"] = date_column.selectbox(
            "Published",
            RECENCIES,
            index=None,
            format_func=RECENCIES.__getitem__,
            key="recency",
            placeholder="At any time",
            persist_state="session",
        )
    return typed


def fill_sources(settings: RunSettings) -> None:
    st.session_state.setdefault("documents_offered", set()).update(settings.docs)
    st.session_state.update(
        {name: ", ".join(getattr(settings, name)) for name in _SITE_FIELDS},
        sources=settings.sources,
        docs=settings.docs,
        recency=settings.recency,
    )


def use_documents(paths: list[str]) -> None:
    st.session_state.update(sources=["documents"], docs=paths)


def show_what_leaves(workspace: Workspace, options: RunOptions) -> None:
    show(
        "leaving",
        place="this server" if is_shared() else "this computer",
        items=what_leaves(workspace, options),
    )
