"""Finding out what tools a run has, choosing calls for a planner that cannot, and making them."""

import re
from collections.abc import Sequence

from core.errors import BudgetExhaustedError, ToolError
from core.evidence.instructions import without_instructions
from core.evidence.passages import passage_id
from core.graph.context import Context
from core.graph.state import State
from core.records.evidence import Passage, Source
from core.records.plan import SubQuestion
from core.records.tools import Tool, ToolCall

_NUMBER = re.compile(r"-?\d{1,18}(\.\d{1,18})?")


def with_tools(state: State, context: Context) -> State:
    """Ask each server for its tools. One that fails stops the run only if it was all there was."""
    tools: list[Tool] = []
    failures: list[ToolError] = []
    for toolbox in context.toolboxes.values():
        try:
            tools += toolbox.tools()
        except ToolError as error:
            failures.append(error)
        except BudgetExhaustedError as error:
            return state.changed(state.setback(error))
    too_hard = [tool.name for tool in tools if not _plain_calls(tool, ["any"])]
    if too_hard and not context.roles.plans_calls():
        cause = f"This model cannot plan tool calls, so it cannot use {', '.join(too_hard)}"
        failures.append(ToolError(cause, "choose a more capable model"))
        tools = [tool for tool in tools if tool.name not in too_hard]
    if failures and not tools and not context.sources:
        raise failures[-1]
    return state.with_error(*failures).changed({"tools": tools})


def calls_for(
    step: SubQuestion, queries: Sequence[str], state: State, context: Context
) -> list[ToolCall]:
    """The planned calls. Failing those, where nothing better is to be had, the plain ones."""
    if step.calls:
        planned = step.calls if step.progress == "waiting" else []
        return [_typed(call, _tool_for(call, state)) for call in planned]
    if not (state.tools and queries) or (context.sources and context.roles.plans_calls()):
        return []
    return [call for tool in state.tools for call in _plain_calls(tool, queries)]


def passages_from(call: ToolCall, state: State, context: Context) -> list[Passage]:
    """The call's result, which is stored if it was made before. Raises ToolError."""
    if error := state.sent_calls.get(call.text):
        raise ToolError(error.removesuffix("."))
    if call.text in state.sent_calls:
        held = (passage for data in state.data_by_step.values() for passage in data)
        return list({one.id: one for one in held if one.source_id == call.text}.values())
    tool = _tool_for(call, state)
    source = Source(source_id=call.text, title=call.text, location=tool.source)
    return [
        Passage(**dict(source), id=passage_id(source, text), text=text)
        for text in map(without_instructions, context.call_tool(tool, call))
    ]


def _tool_for(call: ToolCall, state: State) -> Tool:
    return next(tool for tool in state.tools if tool.name == call.tool)


def _plain_calls(tool: Tool, queries: Sequence[str]) -> list[ToolCall]:
    """What takes no planning: a tool that needs no argument, or one text, as a search does."""
    required = tool.parameters.get("required") or []
    if tool.changes_things or len(required) > 1:
        return []
    if not required:
        return [ToolCall(tool=tool.name)]
    [name] = required
    if tool.argument_type(name) != "string":
        return []
    if {"enum", "format", "pattern"} & set(tool.parameters["properties"][name]):
        return []
    return [ToolCall(tool=tool.name, arguments={name: query}) for query in queries]


def _typed(call: ToolCall, tool: Tool) -> ToolCall:
    """An earlier answer arrives as text, even where the tool wants a number."""
    arguments = dict(call.arguments)
    for name, value in call.arguments.items():
        wants_number = tool.argument_type(name) in ("integer", "number")
        if wants_number and isinstance(value, str) and (number := _NUMBER.fullmatch(value)):
            arguments[name] = float(value) if number[1] else int(value)
    return call.model_copy(update={"arguments": arguments})
