"""Choosing a model, from the list or by typing its name."""

from collections.abc import Sequence

import streamlit as st

from core.runs.choices import available_models, default_model, model_choice_label, model_label
from core.runs.workspace import Workspace
from pages.components.navigation import SETTINGS
from pages.components.text import show_aside


def model_input(workspace: Workspace) -> str | None:
    listed = model_names(workspace)
    labels = {name: model_choice_label(workspace, name) for name in listed}
    if "model" not in st.session_state:
        st.session_state["model"] = default_model(workspace)
    complete_model("model", listed)
    if typed := st.session_state["model"]:
        labels.setdefault(typed, typed)
    model = st.selectbox(
        "Model",
        labels,
        format_func=lambda name: labels.get(name, name),
        key="model",
        accept_new_options=True,
        help="Pick one, or type another as `openai:NAME` or `ollama:NAME` and press Enter. "
        "Reload the page to list a model that you have just installed.",
        persist_state="session",
    )
    if model and model not in listed and ":" not in model:
        show_aside(
            f"“{model}” is not in the list. Pick one that is, or say what runs it: "
            f"type ollama:{model} or openai:{model}."
        )
    elif len(listed) == 1 and model in listed and workspace.as_admin:
        with st.container(key="connect-model"):
            st.page_link(SETTINGS, label="Connect an AI model for written answers")
    return model


def model_names(workspace: Workspace) -> list[str]:
    # Listing asks each service, so it is done once a visit and never holds up a click.
    if "model_names" not in st.session_state:
        st.session_state["model_names"] = available_models(workspace)
    return list(st.session_state["model_names"])


def complete_model(key: str, listed: Sequence[str]) -> None:
    """Enter adds what was typed as a new model, even when it can only mean a listed one."""
    typed = (st.session_state[key] or "").strip().casefold()
    whole = [name for name in listed if name.partition(":")[2].casefold() == typed]
    begun = [name for name in listed if model_label(name).casefold().startswith(typed)]
    if typed and len(meant := whole or begun) == 1:
        st.session_state[key] = meant[0]
