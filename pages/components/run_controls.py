"""Stop and Resume, for a run, a comparison or an experiment."""

import streamlit as st

from core.records.run import Run
from core.runs.cancel import cancel_run
from core.runs.worker import resume_in_background
from core.runs.workspace import Workspace
from pages.components.text import show_aside

POLL_SECONDS = 1


def show_stop(workspace: Workspace, run_id: str) -> None:
    if stop_button(found_under="History", stopping=workspace.history.cancel_requested(run_id)):
        cancel_run(workspace, run_id)
        st.rerun()


def show_resume(workspace: Workspace, run: Run) -> None:
    if run.state != "finished" and resume_button():
        resume_in_background(workspace, run.id)
        st.rerun()


def stop_button(*, found_under: str, stopping: bool = False) -> bool:
    with st.container(key="stop-row", horizontal=True, vertical_alignment="center"):
        label = "Stopping…" if stopping else "Stop"
        clicked = st.button(label, key="stop", icon=":material/stop_circle:", disabled=stopping)
        show_aside(f"You can close this tab. It goes on, and you will find it under {found_under}.")
    return clicked


def resume_button() -> bool:
    return st.button("Resume", key="resume", type="primary", icon=":material/play_arrow:")
