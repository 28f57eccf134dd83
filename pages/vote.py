"""Blind votes, at /vote?id=..., on one comparison or on each pair of an experiment."""

import secrets

import streamlit as st

from core.errors import InvalidInputError, ResearchError
from core.evaluation.results import experiment_results
from core.evaluation.voting import (
    MOST_AUTHOR_CHARACTERS,
    MOST_COMMENT_CHARACTERS,
    Ballot,
    Choice,
    awaiting_vote,
    cast_vote,
    open_ballot,
)
from core.records.experiment import Vote
from core.runs.compare import open_comparison
from core.runs.export.comparison import side_names
from core.runs.wording import count
from core.runs.workspace import Workspace
from pages.components.answer import show_cited
from pages.components.badges import Badge
from pages.components.navigation import (
    COMPARISON,
    EXPERIMENT,
    id_in_address,
    link_to,
    show_unknown_address,
)
from pages.components.notices import show_problem
from pages.components.run_controls import POLL_SECONDS
from pages.components.templating import show
from pages.components.text import centred_row, show_aside, show_empty, show_title
from pages.sign_in.visit import visitors_workspace

_CHOICES: dict[Choice, str] = {"A": "A is better", "tie": "It is a tie", "B": "B is better"}


def render() -> None:
    workspace = visitors_workspace()
    visitor = str(st.session_state.setdefault("visitor", secrets.token_hex()))
    if problem := st.session_state.pop("vote_problem", None):
        show_problem(problem, title="Your vote was not saved")
    vote = st.session_state.pop("vote_cast", None)
    if workspace.experiments.find(id_in_address()):
        _vote_on_experiment(workspace, id_in_address(), visitor, vote)
    else:
        _vote_on_comparison(workspace, id_in_address(), visitor, vote)


def _vote_on_comparison(
    workspace: Workspace, wanted_id: str, visitor: str, vote: Vote | None
) -> None:
    try:
        comparison = open_comparison(workspace, wanted_id)
    except InvalidInputError:
        show_unknown_address("vote")
        return
    if vote:
        names = dict(zip((comparison.a.id, comparison.b.id), side_names(comparison), strict=True))
        a, b = (names[run_id] for run_id in vote.run_ids)
        show_empty("Your vote is saved", f"Answer A was “{a}”. Answer B was “{b}”.")
    elif ballot := open_ballot(comparison, visitor):
        _show_ballot(workspace, ballot, "")
        return
    elif comparison.under_way:
        _wait_for_answers(workspace, comparison.id)
    elif comparison.a.state == comparison.b.state == "finished":
        show_empty("No vote is needed", "The two answers are identical, which counts as a tie.")
    else:
        show_empty("There is nothing to vote on yet", "A run was stopped or could not finish.")
    with centred_row():
        link_to(COMPARISON, comparison.id, "Open the comparison", ":material/compare_arrows:")


@st.fragment(run_every=POLL_SECONDS)
def _wait_for_answers(workspace: Workspace, comparison_id: str) -> None:
    try:
        under_way = open_comparison(workspace, comparison_id).under_way
    except InvalidInputError:
        under_way = False
    if not under_way:
        st.rerun()
    show_empty("The answers are on their way", "They will appear here, in random order.")
    with (
        centred_row(),
        st.container(width="content"),
    ):
        show("activity", text="Researching")


def _vote_on_experiment(
    workspace: Workspace, experiment_id: str, visitor: str, vote: Vote | None
) -> None:
    results = experiment_results(workspace, experiment_id)
    waiting = awaiting_vote(results, visitor, _voter(workspace))
    left = f"{count(len(waiting), 'pair')} left"
    ballot = open_ballot(open_comparison(workspace, waiting[0]), visitor) if waiting else None
    if ballot and not vote:
        _show_ballot(workspace, ballot, left)
        return
    # A stop between two ballots, so that a double click cannot vote on the next one.
    if ballot:
        show_empty("Your vote is saved", f"There {'is' if len(waiting) == 1 else 'are'} {left}.")
    else:
        later = " More may come while it runs." if results.experiment.state == "running" else ""
        show_empty(
            "Your vote is saved" if vote else "Nothing to vote on",
            f"No pair is waiting for your vote. Identical answers need none.{later}",
        )
    with centred_row():
        if ballot:
            st.button("Next pair", key="next", type="primary")
        link_to(EXPERIMENT, experiment_id, "See the results", ":material/science:")


def _show_ballot(workspace: Workspace, ballot: Ballot, left: str) -> None:
    show_title(ballot.question, Badge("Blind vote", "quiet"), [left])
    show_aside(
        "Which answer is better? Their order is random and their settings are hidden. "
        "Select a number to check its quote. Others can vote at this page's address.",
    )
    with st.container(key="sides"):
        columns = st.columns(2, border=True)
    for column, name, side in zip(columns, "AB", (ballot.a, ballot.b), strict=True):
        with column:
            show("side", name=f"Answer {name}", badge=None, question="")
            show_cited(side.answer or "No answer was given.", side.evidence, f"ballot-{name}")
    with st.form("ballot", border=False, enter_to_submit=False):
        wide, narrow = (st.container(), None) if workspace.visitor else st.columns([3, 1])
        wide.text_area(
            "Why? (optional)", key="comment", height=68, max_chars=MOST_COMMENT_CHARACTERS
        )
        if narrow:
            narrow.text_input(
                "Your name (optional)",
                key="voter",
                max_chars=MOST_AUTHOR_CHARACTERS,
                help="With a name, voting on a pair again replaces your vote, even on another day.",
                persist_state="session",
            )
        for column, (choice, label) in zip(st.columns(3), _CHOICES.items(), strict=True):
            # A callback, so that the vote is on the pair that was on the screen.
            column.form_submit_button(
                label,
                key=f"vote-{choice}",
                type="secondary" if choice == "tie" else "primary",
                width="stretch",
                on_click=_cast,
                args=(workspace, ballot, choice),
            )


def _voter(workspace: Workspace) -> str:
    return workspace.author[:MOST_AUTHOR_CHARACTERS] or str(st.session_state.get("voter", ""))


def _cast(workspace: Workspace, ballot: Ballot, choice: Choice) -> None:
    state = st.session_state
    try:
        state["vote_cast"] = cast_vote(
            workspace, ballot, choice, state["comment"], _voter(workspace)
        )
    except ResearchError as error:
        state["vote_problem"] = str(error)


if __name__ == "__main__":
    render()
