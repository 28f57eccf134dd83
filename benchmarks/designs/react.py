"""A ReAct loop: the model thinks, searches and reads until it answers or runs out of steps."""

import json
from collections.abc import Callable
from functools import cache
from typing import Any, Literal, cast

import ollama
from langchain.agents import create_agent
from langchain.agents.middleware import ModelRequest, ModelResponse, wrap_model_call
from langchain.chat_models import init_chat_model
from langchain_core.language_models import BaseChatModel
from langchain_core.messages import AIMessage, HumanMessage
from pydantic import BaseModel

from benchmarks.designs.catalog import Answer, Setup
from benchmarks.designs.services import Services, prompt, text_of_at_most
from core.evidence.text import estimate_tokens
from core.models.backend import Profile
from core.models.ollama import server_address
from core.settings import load_settings

MOST_STEPS = 6
# One more observation and the reply after it.
_TOKENS_FOR_A_STEP = 1200
_NOTHING_NEW = "Nothing new was found."


class Step(BaseModel):
    thought: str = text_of_at_most(300)
    action: Literal["search", "finish"]
    input: str = text_of_at_most(160)


class FirstStep(Step):
    action: Literal["search"]


class LastStep(Step):
    action: Literal["finish"]


def answer(question: str, setup: Setup) -> Answer:
    services = Services(setup)
    seen: set[str] = set()

    def search(query: str) -> str:
        """Search the sources with a few keywords."""
        new = [passage for passage in services.search(query) if passage not in seen]
        seen.update(new)
        return "\n".join(new) or _NOTHING_NEW

    if model := _model_with_tools(setup.model, services.profile):
        return services.conclude(_by_tool_calls(question, services, search, model))
    return services.conclude(_by_text_actions(question, services, search))


def _by_tool_calls(
    question: str, services: Services, search: Callable[[str], str], model: BaseChatModel
) -> str:
    @wrap_model_call
    def step(request: ModelRequest, call: Callable[[ModelRequest], ModelResponse]) -> ModelResponse:
        taken = sum(isinstance(message, AIMessage) for message in request.messages)
        # Without its tool, the model has to answer from what it has.
        response = call(request if taken < MOST_STEPS - 1 else request.override(tools=[]))
        services.count(cast(AIMessage, response.result[0]))
        return response

    [instructions] = prompt("react_tools")
    agent = create_agent(model, [search], system_prompt=instructions.text, middleware=[step])
    return str(agent.invoke({"messages": [HumanMessage(question)]})["messages"][-1].text)


def _by_text_actions(question: str, services: Services, search: Callable[[str], str]) -> str:
    """The grammar makes it search first, and finish once more searching cannot help."""
    messages = prompt("react_text", question=question)
    shape: type[Step] = FirstStep
    for taken in range(1, MOST_STEPS + 1):
        step = services.ask(messages, shape)
        if step is None or step.action == "finish":
            return step.input if step else ""
        found = search(step.input)
        messages += [
            AIMessage(json.dumps(step.model_dump(), ensure_ascii=False)),
            HumanMessage(f"Observation:\n{found}\nQuestion: {question}"),
        ]
        size = sum(estimate_tokens(message.text) for message in messages)
        is_full = size + _TOKENS_FOR_A_STEP > services.profile.context_tokens
        shape = LastStep if is_full or found == _NOTHING_NEW or taken == MOST_STEPS - 1 else Step
    return ""


@cache
def _model_with_tools(name: str, profile: Profile) -> BaseChatModel | None:
    """None if the model has no tool calls."""
    settings = load_settings()
    provider, _, model = name.partition(":")
    options: dict[str, Any]
    if provider == "ollama":
        address = server_address(settings)
        if "tools" not in (ollama.Client(address).show(model).capabilities or []):
            return None
        options = {"base_url": address, "num_ctx": profile.context_tokens, "reasoning": False}
    else:
        options = {"base_url": settings.openai_base_url, "api_key": settings.openai_api_key}
        options["use_responses_api"] = False
    if not profile.thinking_tokens:
        options["temperature"] = 0
    chat: BaseChatModel = init_chat_model(model, model_provider=provider, **options)
    return chat
