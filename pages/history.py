"""History: past runs to search, filter, chart, download, run again and delete."""

import streamlit as st

from core.records.history import RunSummary
from core.records.history_search import ExperimentGroup, RunFilter, Totals
from core.runs import wording
from core.runs.choices import model_label
from core.runs.export.files import MEDIA_TYPES
from core.runs.past import export_history, run_again
from core.runs.start import new_run_id
from core.runs.workspace import Workspace
from pages.components.badges import Badge, badge
from pages.components.deleting import confirm_experiment_deletion, confirm_run_deletion
from pages.components.history_charts import show_history_charts
from pages.components.history_filters import clear_filters, filter_input
from pages.components.local_time import moment
from pages.components.navigation import (
    ASK,
    COMPARE,
    EXPERIMENT,
    RUN,
    change_address,
    link_to,
    open_record,
)
from pages.components.notices import show_note
from pages.components.rows import ROWS_PER_PAGE, cost_fact, paged, row
from pages.components.text import asked_by, centred_row, show_aside, show_empty, show_heading
from pages.components.thread import thread_details
from pages.sign_in.visit import visitors_workspace

_RUNS_CHARTED = 200


def render() -> None:
    workspace = visitors_workspace()
    if not workspace.history.count():
        show_empty(
            "No runs yet",
            "Each question you ask is kept here with its answer and quotes, "
            "so you can come back to it at any time.",
        )
        with centred_row():
            st.page_link(ASK, label="Ask your first question", icon=":material/search:")
        return

    show_heading("History")
    wanted = filter_input(workspace)
    found = workspace.search.page(wanted, ROWS_PER_PAGE, charted=_RUNS_CHARTED)
    if experiment := workspace.experiments.find(wanted.experiment_id or ""):
        show_note(f"These are only the runs of the experiment “{experiment.name}”.")
    _show_toolbar(workspace, wanted, found.totals)
    if not found.entries:
        show_note("No runs match. Try fewer words, or clear the filters.")
        return
    _show_charts(wanted, found.charted, found.totals)
    with paged(found.entry_count) as offset:
        page = workspace.search.page(wanted, ROWS_PER_PAGE, offset) if offset else found
        for entry in page.entries:
            if isinstance(entry, RunSummary):
                _show_run(workspace, entry)
            else:
                _show_experiment(workspace, entry)


def _show_toolbar(workspace: Workspace, wanted: RunFilter, totals: Totals) -> None:
    with st.container(key="toolbar", horizontal=True, vertical_alignment="center", gap="medium"):
        show_aside(_totals_sentence(totals))
        if wanted != RunFilter():
            st.button("Clear the filters", key="clear", type="tertiary", on_click=clear_filters)
        st.download_button(
            "Download as CSV",
            data=lambda: export_history(workspace, wanted).content,
            file_name="history.csv",
            mime=MEDIA_TYPES["csv"],
            icon=":material/download:",
            on_click="ignore",
            disabled=not totals.runs,
            type="tertiary",
        )


def _totals_sentence(totals: Totals) -> str:
    cost = wording.dollars(totals.cost_usd)
    if totals.unpriced_runs:
        cost = f"at least {cost}" if totals.cost_usd else "cost unknown"
    spent = f"{wording.duration(totals.seconds)}, {totals.tokens:,} tokens, {cost}"
    return f"{wording.count(totals.runs, 'run')}, newest first. In all: {spent}."


def _show_charts(wanted: RunFilter, runs: list[RunSummary], totals: Totals) -> None:
    # Someone who searches for words wants the list in sight.
    with st.expander("Scores, time and cost of these runs", expanded=not wanted.text):
        show_history_charts(runs)
        notes = ["The two runs of a comparison share a round, which is counted once."]
        if totals.unpriced_runs:
            notes.append(f"The price of {wording.count(totals.unpriced_runs, 'run')} is not known.")
        if totals.runs > _RUNS_CHARTED:
            notes.append(f"The charts show the newest {_RUNS_CHARTED} runs.")
        show_aside(" ".join(notes))


def _show_run(workspace: Workspace, run: RunSummary) -> None:
    facts = [
        moment(run.created_at),
        asked_by(run.author),
        model_label(run.model),
        "Round one of a comparison"
        if run.first_round_of
        else wording.second_tries(run.max_plan_revisions),
        wording.duration(run.seconds) if run.seconds else "",
        cost_fact(run.cost_usd),
    ]
    details = thread_details(run, workspace.search.thread(run.id))
    with row(run.id, run.question, badge(run.state, run.status), facts, details):
        link_to(RUN, run.id, "Open")
        action = _menu(run.id, "Run again", "Compare with another run", "Delete")
    if action == "Run again":
        open_record(RUN, run_again(workspace, run.id, new_run_id()).id)
    elif action == "Compare with another run":
        st.switch_page(COMPARE, query_params={"run": run.id})
    elif action == "Delete":
        confirm_run_deletion(workspace, run.id, run.question)


def _show_experiment(workspace: Workspace, group: ExperimentGroup) -> None:
    totals = group.totals
    facts = [
        moment(group.created_at),
        wording.count(totals.runs, "run"),
        wording.duration(totals.seconds),
        cost_fact(None if totals.unpriced_runs else totals.cost_usd),
    ]
    with row(group.experiment_id, group.name, Badge("Experiment", "group"), facts):
        link_to(EXPERIMENT, group.experiment_id, "Open")
        action = _menu(group.experiment_id, "List its runs", "Delete")
    if action == "List its runs":
        change_address({"experiment": group.experiment_id, "page": None})
        st.rerun()
    elif action == "Delete":
        confirm_experiment_deletion(workspace, workspace.experiments.get(group.experiment_id))


def _menu(record_id: str, *actions: str) -> str | None:
    return st.menu_button("More", actions, key=f"more-{record_id}", type="tertiary")


if __name__ == "__main__":
    render()
