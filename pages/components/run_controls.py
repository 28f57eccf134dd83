"""Stop and Resume, for a run's page and a comparison's."""

import streamlit as st

from core.records.run import Run
from core.runs.cancel import cancel_run
from core.runs.worker import resume_in_background
from core.runs.workspace import Workspace

POLL_SECONDS = 1


def show_stop(workspace: Workspace, run_id: str) -> None:
    with st.container(horizontal=True, vertical_alignment="center", gap="medium"):
        stopping = workspace.history.cancel_requested(run_id)
        label = "Stopping…" if stopping else "Stop"
        if st.button(label, key="stop", icon=":material/stop_circle:", disabled=stopping):
            cancel_run(workspace, run_id)
            st.rerun()
        st.caption("You can close this tab. The run goes on, and you will find it in History.")


def show_resume(workspace: Workspace, run: Run) -> None:
    if run.state != "finished" and st.button(
        "Resume", key="resume", type="primary", icon=":material/play_arrow:"
    ):
        resume_in_background(workspace, run.id)
        st.rerun()
