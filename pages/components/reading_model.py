"""The Settings card that downloads the reading model and switches it on or off."""

import streamlit as st

from core.errors import ResearchError
from core.runs.setup_reading import (
    READING_MODEL_SETTING,
    SUGGESTED_READING_MODEL,
    use_reading_model,
)
from core.runs.workspace import Workspace
from pages.components.badges import Badge
from pages.components.notices import show_problem
from pages.components.templating import show
from pages.components.text import show_aside


def show_reading_model(workspace: Workspace) -> None:
    name = workspace.settings.research_agent_reading_model
    with st.container(border=True, key="service-reading"):
        show(
            "service",
            title="Reading model",
            text="Picks the answer out of English text when you choose “Quotes only” or a very "
            "small model. It is free, runs on this computer and writes nothing of its own.",
            link="",
            badge=Badge("In use", "good") if name else Badge("Not in use", "quiet"),
        )
        if workspace.environment.gives(READING_MODEL_SETTING):
            show_aside(f"Whoever installed Research Agent chose {name}, outside this page.")
        elif name:
            if st.button("Stop using it", key="drop_reading_model"):
                _use(workspace, None)
        else:
            show_aside("It is downloaded once, from Hugging Face, and takes 330 MB.")
            if st.button("Download and use", key="use_reading_model"):
                with st.spinner("Getting it ready. The first time, this can take a few minutes."):
                    _use(workspace, SUGGESTED_READING_MODEL)


def _use(workspace: Workspace, name: str | None) -> None:
    try:
        use_reading_model(workspace, name)
    except ResearchError as error:
        show_problem(str(error), title="Nothing was changed")
    else:
        st.rerun()
