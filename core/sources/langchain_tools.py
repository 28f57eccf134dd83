"""LangChain tools that a Python caller passes in."""

from collections.abc import Callable

from langchain_core.messages import ToolMessage
from langchain_core.tools import BaseTool
from langchain_core.utils.function_calling import convert_to_openai_function

from core.records.tools import Tool, ToolCall
from core.settings import Settings
from core.sources.tool_results import TIMEOUT_SECONDS, quotable, tool_failure, wait_for_tool


class LangChainTool:
    """A toolbox of one."""

    def __init__(
        self, source: str, tool: BaseTool, settings: Settings, check: Callable[[], None]
    ) -> None:
        self._source = source
        self._tool = tool
        self._redact = settings.redact
        self._check = check

    def tools(self) -> list[Tool]:
        described = convert_to_openai_function(self._tool)
        return [Tool.model_validate({**described, "name": self._tool.name, "source": self._source})]

    def call(self, call: ToolCall) -> list[str]:
        reply = wait_for_tool(self._invoke(call), call.text, self._check, TIMEOUT_SECONDS)
        blocks = [reply.content] if isinstance(reply.content, str) else reply.content
        parts = (block if isinstance(block, str) else block.get("text", "") for block in blocks)
        texts = [self._redact(str(part)) for part in parts]
        return quotable(call.text, texts, failed=reply.status == "error")

    def close(self) -> None:
        """The caller's tool looks after its own connections."""

    async def _invoke(self, call: ToolCall) -> ToolMessage:
        # Asked this way, a tool that handles its own errors marks them as errors.
        request = {"type": "tool_call", "id": "call", "name": call.tool, "args": call.arguments}
        try:
            reply = await self._tool.ainvoke(request)
        except Exception as error:  # A caller's tool can raise anything.
            reason = self._redact(f"{type(error).__name__}: {error}")
            raise tool_failure(call.text, reason) from None
        if not isinstance(reply, ToolMessage):
            raise tool_failure(call.text, f"it returned a {type(reply).__name__}")
        return reply
