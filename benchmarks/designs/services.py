"""What the baselines work with: the product's own index and model settings, counted."""

import re
from functools import cache
from pathlib import Path
from string import Template
from typing import Any, TypeVar

from langchain_core.messages import AIMessage, BaseMessage, HumanMessage, SystemMessage
from pydantic import BaseModel, Field

from benchmarks.designs.catalog import Answer, Setup
from core.evidence.passages import split_into_passages
from core.evidence.ranking import relevance
from core.models.backend import Backend, Profile
from core.models.catalog import open_backend
from core.models.parsing import parse_reply, strict_schema
from core.ports import Search
from core.records.evidence import Hit
from core.records.options import RunOptions
from core.runs.parts import NO_PARTS, open_sources
from core.runs.start import fill_in_defaults
from core.runs.workspace import open_workspace

R = TypeVar("R", bound=BaseModel)

PASSAGES_PER_SEARCH = 3
UNKNOWN = "unknown"
_OUTPUT_TOKENS = 200
_TURN = re.compile(r"^<!-- (user|assistant) -->$", re.MULTILINE)


def text_of_at_most(characters: int) -> Any:
    return Field(json_schema_extra={"maxLength": characters})


class ShortAnswer(BaseModel):
    answer: str = text_of_at_most(160)


class Services:
    """One for each question."""

    def __init__(self, setup: Setup) -> None:
        self._backend, self.profile, self._sources = _open(setup)
        self._replies: list[AIMessage] = []
        self._queries: list[str] = []
        self._steps: list[str] = []

    def search(self, query: str) -> list[str]:
        """The top passages. The best goes last, where a small model looks hardest."""
        self._queries.append(query)
        self._steps.append(f"search: {query}")
        hits = [h for one in self._sources for h in one.search(query, limit=PASSAGES_PER_SEARCH)]
        return [_best_passage(hit, query) for hit in reversed(hits[:PASSAGES_PER_SEARCH])]

    def ask(self, messages: list[BaseMessage], shape: type[R]) -> R | None:
        """The server holds the reply to the shape. None if it is unreadable all the same."""
        cap = _OUTPUT_TOKENS + self.profile.thinking_tokens
        try:
            reply = self._backend.bind(shape.__name__, strict_schema(shape), cap).invoke(messages)
        except Exception as error:  # Client libraries share no base class.
            raise self._backend.explain(error) from error
        self.count(reply)
        return parse_reply(reply.text, shape)

    def count(self, reply: AIMessage) -> None:
        self._replies.append(reply)
        self._steps.append(f"model: {reply.text}")

    def conclude(self, short_answer: str) -> Answer:
        usages = (reply.usage_metadata for reply in self._replies)
        return Answer(
            short_answer=short_answer,
            declined=is_unknown(short_answer),
            model_calls=len(self._replies),
            searches=len(self._queries),
            tokens=sum(usage["total_tokens"] for usage in usages if usage),
            steps=self._steps,
        )


def is_unknown(text: str) -> bool:
    return text.strip(" .\"'").lower() == UNKNOWN


def prompt(name: str, **values: str) -> list[BaseMessage]:
    text = (Path(__file__).parent / "prompts" / f"{name}.md").read_text(encoding="utf-8")
    system, *turns = _TURN.split(text)
    speakers = {"user": HumanMessage, "assistant": AIMessage}
    return [
        SystemMessage(system.strip()),
        *(
            speakers[speaker](Template(turn.strip()).substitute(values))
            for speaker, turn in zip(turns[::2], turns[1::2], strict=True)
        ),
    ]


@cache
def _open(setup: Setup) -> tuple[Backend, Profile, list[Search]]:
    workspace = open_workspace()
    options = RunOptions(model=setup.model, search=list(setup.search), docs=list(setup.docs))
    sources = open_sources(workspace, fill_in_defaults(workspace, options), NO_PARTS)
    backend = open_backend(setup.model, workspace.settings)
    return backend, backend.profile(lambda: None), list(sources.values())


def _best_passage(hit: Hit, query: str) -> str:
    """A hit in a document is one passage already, and a web page is many."""
    texts = [passage.text for passage in split_into_passages(hit)] or [""]
    scores = relevance(query, texts)
    return f"{hit.title}: {texts[scores.index(max(scores))]}"
