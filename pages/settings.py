"""Settings: keys and addresses, Ollama's models, and what a run uses when nobody chooses."""

import streamlit as st

from core.runs.setup import saved_settings_problem
from core.runs.tools import diagnose_tools, tool_choices
from core.runs.workspace import Workspace
from pages.components.defaults_form import show_defaults
from pages.components.notices import show_diagnosis, show_problem
from pages.components.reading_model import show_reading_model
from pages.components.services import show_ollama, show_service
from pages.components.templating import show
from pages.components.text import show_aside, show_empty, show_heading, show_section
from pages.sign_in.visit import visitors_workspace


def render() -> None:
    workspace = visitors_workspace()
    if not workspace.as_admin:
        show_empty(
            "Only an admin can change Settings",
            "Ask one to add a key or a model. If you are an admin, sign out and sign in as one.",
        )
        return
    show_heading(
        "Settings",
        "Connect an AI model for written answers. With none, you get quotes only. "
        "A saved key is never shown again.",
    )
    if problem := saved_settings_problem(workspace):
        show_problem(problem)
    models, sources, defaults = st.tabs(["Models", "Sources", "Defaults"])
    with models:
        show_service(workspace, "openai")
        show_ollama(workspace)
        show_reading_model(workspace)
    with sources:
        show_aside("Your documents, Wikipedia and DuckDuckGo work with no setting up.")
        show_service(workspace, "tavily")
        show_service(workspace, "searxng")
        _show_tools(workspace)
    with defaults:
        show_defaults(workspace)


def _show_tools(workspace: Workspace) -> None:
    servers = [choice.label for choice in tool_choices(workspace.settings)]
    show_section("Tools")
    show_aside(
        "Whoever installed Research Agent can connect databases and other tools, in the "
        "file mcp.json in its data folder. They then appear under Sources when you ask.",
    )
    if servers:
        show("chips", name="Tool servers", items=servers)
    if st.button("Test the tools", key="test_tools"):
        with st.spinner("Starting each tool server"):
            found = diagnose_tools(workspace.settings)
        for diagnosis in found:
            show_diagnosis(diagnosis)
        if not found:
            show_aside("No tools are connected.")


if __name__ == "__main__":
    render()
