"""The model, sources and depth that a run uses when nobody chooses, and a model for each role."""

import streamlit as st

from core.errors import ResearchError
from core.records.options import RoleName
from core.records.saved import Defaults
from core.runs.choices import model_label
from core.runs.setting_words import DEPTHS
from core.runs.setup import save_defaults
from core.runs.workspace import Workspace
from pages.components.model_form import complete_model, model_names
from pages.components.notices import show_problem, show_success
from pages.components.run_form import forget_choices
from pages.components.source_form import source_labels
from pages.components.text import show_aside

_ROLES: dict[RoleName, str] = {
    "planner": "Planner: splits the question into parts",
    "reader": "Reader: picks the quotes",
    "writer": "Writer: drafts the answer",
    "checker": "Checker: tests each claim against its quote",
    "critic": "Critic: scores the draft",
}


def show_defaults(workspace: Workspace) -> None:
    saved, labels = workspace.saved.defaults, source_labels(workspace)
    show_aside("The Ask page starts with these. You can change them for any question.")
    with st.form("defaults", border=False):
        model = _model_input(
            workspace, "Default model", "model", saved.model, "The first available"
        )
        sources = st.multiselect(
            "Default sources",
            labels,
            default=[name for name in saved.sources if name in labels],
            format_func=labels.__getitem__,
            key="default-sources",
            placeholder="Tavily if it has a key, else your documents and the free web",
            select_all=False,
        )
        depth = st.segmented_control(
            "Default depth",
            DEPTHS,
            default=saved.depth,
            format_func=DEPTHS.__getitem__,
            key="default-depth",
            required=True,
        )
        with st.expander("A model for each role", expanded=bool(saved.role_models)):
            st.caption(
                "For example, a cheap model to read and a strong one to write. "
                "These apply to runs that use the default model."
            )
            roles = {
                role: _model_input(
                    workspace, label, role, saved.role_models.get(role), "The default model"
                )
                for role, label in _ROLES.items()
            }
        saving = st.form_submit_button("Save the defaults", key="save-defaults", type="primary")
    if not saving:
        return
    chosen = {role: name for role, name in roles.items() if name}
    try:
        save_defaults(
            workspace,
            Defaults(model=model, role_models=chosen, sources=sources, depth=depth or saved.depth),
        )
    except ResearchError as error:
        show_problem(str(error), title="Nothing was saved")
    else:
        forget_choices()
        show_success("Saved. Your next question starts with these.")


def _model_input(
    workspace: Workspace, label: str, key: str, saved: str | None, if_empty: str
) -> str | None:
    names = list(dict.fromkeys([*model_names(workspace), *filter(None, [saved])]))
    # No index, because only a box that starts empty can be emptied again.
    st.session_state.setdefault(f"default-{key}", saved)
    complete_model(f"default-{key}", names)
    return st.selectbox(
        label,
        names,
        index=None,
        # No server is named: that can change on this page, and the old label would pass for typed.
        format_func=model_label,
        key=f"default-{key}",
        placeholder=if_empty,
        accept_new_options=True,
    )
