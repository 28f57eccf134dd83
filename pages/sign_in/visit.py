"""Who is looking at a page, and the line that tells them who else can."""

from dataclasses import replace

import streamlit as st

from core.errors import InvalidInputError
from core.records.visitor import Visitor
from core.runs.workspace import Workspace, open_workspace
from pages.components.templating import show
from pages.sign_in.door import the_door


def visitors_workspace() -> Workspace:
    """The workspace as every page must open it. Raises InvalidInputError before sign-in."""
    visitor = _visitor()
    return replace(open_workspace(), visitor=visitor)


def is_shared() -> bool:
    team = the_door().team
    return bool(team.sign_in) or team.research_agent_no_sign_in


def show_team_line() -> None:
    visitor = _visitor()
    if not is_shared():
        return
    with st.container(key="team-line", horizontal=True, vertical_alignment="center"):
        show("team", visitor=visitor)
        if visitor and st.button("Sign out", key="sign_out", type="tertiary"):
            st.logout()


def _visitor() -> Visitor | None:
    """None where nobody signs in."""
    door = the_door()
    visitor = door.visitor(st.context.cookies)
    if door.team.sign_in and not visitor:
        raise InvalidInputError("You are not signed in", "reload the page to sign in")
    return visitor
