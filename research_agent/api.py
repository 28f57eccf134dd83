"""Research from Python."""

from collections.abc import Callable
from datetime import date
from typing import Any

from langchain_core.messages import AIMessage, HumanMessage
from langgraph.graph import StateGraph

from core.budget import Meter
from core.errors import InvalidInputError
from core.graph.context import Context
from core.graph.state import State
from core.graph.wiring import build_graph
from core.records.run import Run
from core.runs.cancel import cancel_run
from core.runs.execute import Progress
from core.runs.follow_up import new_follow_up
from core.runs.foreground import run_to_end
from core.runs.parts import OwnParts, open_cast, open_sources
from core.runs.review import review_to_end
from core.runs.spending import SharedSpending
from core.runs.start import new_run, new_run_id, resolve_settings
from core.runs.tools import open_toolboxes
from core.runs.workspace import Workspace, open_workspace
from research_agent import terminal
from research_agent.keywords import DepthDefault, sort_keywords
from research_agent.results import python_result, refused_run

_ITERATIONS = DepthDefault(3)
_PLAN_REVISIONS = DepthDefault(2)


def run_research_v2(
    query: str,
    max_iterations: int = _ITERATIONS,
    max_plan_revisions: int = _PLAN_REVISIONS,
    verbose: bool = True,
    show_trace: bool = True,
    **options: Any,
) -> dict[str, Any]:
    """Research a question to the end, save the run to the history, and return it as a dict.

    `verbose` prints progress and the answer, and `show_trace` prints the steps at the end.
    Bad input and failed services raise nothing: look at `status` and `errors`.

    The keywords are the command's run options (`depth`, `docs`, `max_cost` and so on), and:

    - `model`: a name such as "openai:NAME", or a LangChain chat model.
    - `search`: source names, or objects with `search(query, *, limit) -> list[Hit]`.
    - `planner`, `reader`, `writer`, `checker`, `critic`: a model for that role, or a function.
    - `route`: a function from the state after a reflection to "replan" or "end".
    - `tools`: LangChain tools.
    - `follow_up`: the id of the run that this question follows up.
    - `review_plan`: a function from the planned sub-questions to those to research. With True,
      the run is returned in the state `waiting`.
    """
    question = query if isinstance(query, str) else ""
    parent_id = options.pop("follow_up", None)
    reviewer = options.get("review_plan")
    if callable(reviewer):
        options["review_plan"] = True
    try:
        chosen, parts = sort_keywords(
            max_iterations=max_iterations, max_plan_revisions=max_plan_revisions, **options
        )
        workspace = open_workspace()
        if parent_id is None:
            run = new_run(workspace, question, chosen, new_run_id(), parts)
        else:
            run = new_follow_up(workspace, str(parent_id), question, new_run_id(), chosen, parts)
    except InvalidInputError as error:
        run = refused_run(error, question)
    else:
        progress = terminal.ProgressPrinter() if verbose else lambda run: None
        run = run_to_end(workspace, run, parts, progress)
        if run.state == "waiting" and callable(reviewer):
            run = _review(workspace, run, reviewer, parts, progress)
        if verbose:
            terminal.print_run(run)
    if verbose:
        terminal.print_problems(run)
    result = python_result(run)
    if show_trace:
        terminal.print_reasoning_trace(result["reasoning_trace"])
    return {**result, "messages": [HumanMessage(run.question), AIMessage(run.answer)]}


def build_research_agent_v2(**options: Any) -> StateGraph[Any]:
    """The graph, uncompiled, so that you can give it your own checkpointer and interrupts.

    Takes the keywords of `run_research_v2`, and raises InvalidInputError for a bad one.
    Invoke it with `{"messages": [question]}`. Its runs are not saved to the history.
    """
    chosen, parts = sort_keywords(**options)
    workspace = open_workspace()
    settings = resolve_settings(workspace, chosen, parts)
    cast = open_cast(workspace, settings, parts)

    def open_context(state: State) -> Context:
        # The spend lives in the state, since one graph may serve many questions at once.
        meter = Meter(settings, state.budget_used, shared=SharedSpending(workspace))
        return Context(
            settings=settings,
            roles=cast.roles(meter),
            sources=open_sources(workspace, settings, parts, meter.check),
            meter=meter,
            today=date.today(),
            route=parts.route,
            toolboxes=open_toolboxes(workspace.settings, settings.sources, parts, meter.check),
        )

    return build_graph(open_context)


def _review(
    workspace: Workspace,
    run: Run,
    reviewer: Callable[[list[str]], list[str] | None],
    parts: OwnParts,
    progress: Progress,
) -> Run:
    try:
        edits = reviewer([step.question for step in run.plan.steps])
        return review_to_end(workspace, run.id, edits, parts, progress)
    except InvalidInputError as error:
        return refused_run(error, run.question)
    finally:
        # Nobody is coming back to a run whose reviewer failed.
        if workspace.history.get(run.id).state == "waiting":
            cancel_run(workspace, run.id)
