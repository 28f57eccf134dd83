"""The graph's nodes and edges."""

from collections.abc import Callable

import langsmith
from langgraph.graph import START, StateGraph
from pydantic_core import to_jsonable_python

from core.graph.context import Context
from core.graph.look_ahead import verification_beside_critic
from core.graph.nodes.analysis import analysis
from core.graph.nodes.planning import planning
from core.graph.nodes.reflection import reflection
from core.graph.nodes.replan import replan
from core.graph.nodes.research import research
from core.graph.nodes.review import review
from core.graph.nodes.synthesis import synthesis
from core.graph.routing import after_analysis, after_planning, after_reflection, after_replan
from core.graph.state import State, Update
from core.records.run import Usage
from core.replay import place_in_run

Node = Callable[[State, Context], Update]

_NODES: dict[str, Node] = {
    "planning": planning,
    "review": review,
    "research": research,
    "analysis": analysis,
    "synthesis": synthesis,
    "verification": verification_beside_critic,
    "reflection": reflection,
    "replan": replan,
}


def build_graph(open_context: Callable[[State], Context]) -> StateGraph[State]:
    """The uncompiled graph. `open_context` is called at each node."""
    # An environment variable must not be enough to upload questions and documents.
    langsmith.configure(enabled=False)
    graph = StateGraph(State)
    for name, node in _NODES.items():
        graph.add_node(name, _Step(node, open_context))
    graph.add_edge(START, "planning")
    graph.add_conditional_edges("planning", after_planning)
    graph.add_edge("review", "research")
    graph.add_edge("research", "analysis")
    graph.add_conditional_edges("analysis", after_analysis)
    graph.add_edge("synthesis", "verification")
    graph.add_edge("verification", "reflection")
    graph.add_conditional_edges("reflection", after_reflection)
    graph.add_conditional_edges("replan", after_replan)
    return graph


class _Step:
    """Runs a node with its context, and stores what it returns as plain JSON.

    Any checkpointer can save JSON, where our own classes would have to be registered with it.
    """

    def __init__(self, node: Node, open_context: Callable[[State], Context]) -> None:
        self._node = node
        self._open_context = open_context

    def __call__(self, state: State) -> Update:
        if self._node is planning:  # A new question on a used thread gets a budget of its own.
            state = state.changed({"budget_used": Usage()})
        context = self._open_context(state)
        context.meter.raise_if_cancelled()
        try:
            with place_in_run(context.journal, state.place):
                update = {**self._node(state, context), "budget_used": context.meter.usage}
        finally:
            # A caller may never run another node, and must not be left with a server process.
            for toolbox in context.toolboxes.values():
                toolbox.close()
        return {
            name: value if name == "messages" else to_jsonable_python(value)
            for name, value in update.items()
        }
