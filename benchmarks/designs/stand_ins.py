"""OpenAI and Tavily on loopback: a model that makes no mistake, and a fixed delay for each call."""

import json
import os
import random
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import accumulate
from typing import Any
from unittest.mock import patch

from benchmarks.designs.catalog import Setup
from tests.scripted import Script, Text, plan_of
from tests.servers import OpenAIServer, Request, Response, TavilyServer

FACTS = {
    "How long is the Kestrel pier?": ("Kestrel pier", "The Kestrel pier is 410 m long."),
    "When did the Alder mill open?": ("Alder mill", "The Alder mill opened in 1887."),
    "When does the town ferry sail?": ("Town ferry", "The town ferry sails every hour."),
}
QUESTION = " ".join(FACTS)
SETUP = Setup(OpenAIServer.model, search=("tavily",))
_PAGES_PER_SEARCH = 8
_SENTENCES_PER_PAGE = 100
_SYLLABLES = [consonant + vowel for consonant in "bdfgklmnprstv" for vowel in "aeiou"]


@dataclass
class Log:
    """When each call reached either server, and when its reply was ready."""

    delay_seconds: float
    spans: list[tuple[float, float]] = field(default_factory=list)

    @contextmanager
    def call(self) -> Iterator[None]:
        started = time.time()
        yield
        time.sleep(max(0, started + self.delay_seconds - time.time()))
        self.spans.append((started, time.time()))

    def longest_chain(self, since: float, until: float) -> int:
        """The most calls of which each began after the one before it had ended."""
        length, free_at = 0, since
        for started, ended in sorted(self.spans, key=lambda span: span[1]):
            if free_at <= started <= until:
                length, free_at = length + 1, ended
        return length


@contextmanager
def running(delay_seconds: float) -> Iterator[Log]:
    """Points this process's environment at the stand-ins."""
    log = Log(delay_seconds)
    with (
        _Model(log) as model,
        _Web(log) as web,
        patch.dict(os.environ, model.environment | web.environment, no_proxy="127.0.0.1"),
    ):
        yield log


class _Web(TavilyServer):
    """Every page is new, so that no run gains from a cache that the last one filled."""

    def __init__(self, log: Log) -> None:
        super().__init__()
        self._log = log
        self._chance = random.Random(0)
        self._words = [
            "".join(self._chance.choices(_SYLLABLES, k=self._chance.randint(1, 4)))
            for _ in range(20_000)
        ]
        # As in real text, a few words are common and most are rare.
        self._weights = list(accumulate(1 / rank for rank in range(1, len(self._words) + 1)))

    def respond(self, request: Request) -> Response:
        with self._log.call():
            asked = [fact for part, fact in FACTS.items() if part in request.body["query"]]
            pages = {title: f"{self._filler()} {fact} {self._filler()}" for title, fact in asked}
            while len(pages) < min(_PAGES_PER_SEARCH, request.body["max_results"]):
                pages[self._sentence()] = f"{self._filler()} {self._filler()}"
            results = [
                {"title": title, "url": f"https://example.org/{hash(text)}", "raw_content": text}
                for title, text in pages.items()
            ]
            return Response(body={"results": results})

    def _filler(self) -> str:
        return " ".join(self._sentence() for _ in range(_SENTENCES_PER_PAGE // 2))

    def _sentence(self) -> str:
        words = self._chance.choices(self._words, cum_weights=self._weights, k=16)
        return f"{' '.join(words).capitalize()}."


class _Model(OpenAIServer):
    """Our prompts get the tests' scripted model, and the baselines' get the replies here."""

    def __init__(self, log: Log) -> None:
        super().__init__(Script(plan=plan_of(*FACTS)))
        self._log = log

    def chat(self, request: Request, cap: int | None) -> Response:
        with self._log.call():
            shape = request.body.get("response_format", {}).get("json_schema", {}).get("name")
            if shape is None or shape[0].isupper():
                return self._baseline(shape, request.body)
            return super().chat(request, cap)

    def _baseline(self, shape: str | None, body: dict[str, Any]) -> Response:
        said = [message["content"] or "" for message in body["messages"]]
        shown = " ".join(said)
        found = " ".join(fact for _, fact in FACTS.values() if fact in shown)
        replies = {
            "Plan": {"sub_questions": list(FACTS)},
            "Analysis": {"answer": found, "finding": found},
            "ShortAnswer": {"answer": found},
            "Reflection": {"good_enough": "yes"},
        }
        text = json.dumps(replies[shape]) if shape else found
        response = self.wrap(body["model"], Text(text), (len(shown) // 4, len(text) // 4))
        if not text:
            # The best that a ReAct loop can do: all three searches in one turn.
            response.body["choices"][0]["message"]["tool_calls"] = [
                {
                    "id": f"call-{number}",
                    "type": "function",
                    "function": {"name": "search", "arguments": json.dumps({"query": part})},
                }
                for number, part in enumerate(FACTS)
            ]
        return response
