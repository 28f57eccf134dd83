"""The dashboard: page set-up, navigation, and the worker that lives as long as the server."""

import logging
from collections.abc import AsyncIterator
from contextlib import ExitStack, asynccontextmanager

import streamlit as st
from starlette.middleware import Middleware

from core.errors import ResearchError
from core.runs.worker import running_worker
from core.runs.workspace import open_workspace
from pages.components.look import apply_look
from pages.components.navigation import current_page
from pages.components.notices import show_problem
from pages.sign_in.gate import Gate
from pages.sign_in.visit import show_team_line


def main() -> None:
    """Every visit starts here, deep links too: Streamlit ignores `pages/` for a callable."""
    apply_look()
    page = current_page()
    if problem := app.state.get("start_problem"):
        show_problem(problem, "Then start it again.", title="Research Agent could not start")
        return
    try:
        show_team_line()
        page.run()
    except ResearchError as error:
        show_problem(str(error))


@asynccontextmanager
async def run_worker(_: st.App) -> AsyncIterator[dict[str, str]]:
    """If the worker cannot start the server still does, so that a visitor can read why."""
    with ExitStack() as stack:
        state = {}
        try:
            stack.enter_context(running_worker(open_workspace()))
        except ResearchError as error:
            logging.getLogger(__name__).error("%s", error)
            state["start_problem"] = str(error)
        yield state


def apologise(_: Exception) -> bool:
    show_problem(
        "Your runs are safe. Reload the page; if this happens again, the window that started "
        "Research Agent has the details.",
        title="This page could not be drawn",
    )
    return True


app = st.App(main, lifespan=run_worker, middleware=[Middleware(Gate)], on_script_error=apologise)

if __name__ == "__main__":  # Streamlit's AppTest runs this file as a plain script.
    main()
