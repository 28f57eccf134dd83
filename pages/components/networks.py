"""The Settings cards that download the reading and checking models, and switch them on or off."""

import streamlit as st

from core.errors import ResearchError
from core.runs.setup_networks import SUGGESTED, Network, name_in_use, setting_of, use_network
from core.runs.workspace import Workspace
from pages.components.badges import Badge
from pages.components.notices import show_problem
from pages.components.templating import show
from pages.components.text import show_aside

_JOBS: dict[Network, str] = {
    "reading": "Picks the answer out of English text",
    "checking": "Checks that English sources really say what an answer claims",
}
_MEGABYTES: dict[Network, int] = {"reading": 330, "checking": 380}


def show_network(workspace: Workspace, network: Network) -> None:
    name = name_in_use(workspace.settings, network)
    with st.container(border=True, key=f"service-{network}"):
        show(
            "service",
            title=f"{network.title()} model",
            text=f"{_JOBS[network]} when you choose “Quotes only” or a very small model. "
            "It is free, runs on this computer and writes nothing of its own.",
            link="",
            badge=Badge("In use", "good") if name else Badge("Not in use", "quiet"),
        )
        if workspace.environment.gives(setting_of(network)):
            show_aside(f"Whoever installed Research Agent chose {name}, outside this page.")
        elif name:
            if st.button("Stop using it", key=f"drop_{network}_model"):
                _use(workspace, network, None)
        else:
            show_aside(
                f"It is downloaded once, from Hugging Face, and takes {_MEGABYTES[network]} MB."
            )
            if st.button("Download and use", key=f"use_{network}_model"):
                with st.spinner("Getting it ready. The first time, this can take a few minutes."):
                    _use(workspace, network, SUGGESTED[network])


def _use(workspace: Workspace, network: Network, name: str | None) -> None:
    try:
        use_network(workspace, network, name)
    except ResearchError as error:
        show_problem(str(error), title="Nothing was changed")
    else:
        st.rerun()
