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
from tests.scripted import Call, Script, Text, honest_write, plan_of
from tests.servers import OpenAIServer, Request, Response, TavilyServer

SETUP = Setup(OpenAIServer.model, search=("tavily",))
# (sub-question, its subject, the fact that answers it)
PARTS = (
    ("How long is the Kestrel pier?", "Kestrel pier", "The Kestrel pier is 410 m long."),
    ("When did the Alder mill open?", "Alder mill", "The Alder mill opened in 1887."),
    ("When does the town ferry sail?", "town ferry", "The town ferry sails every hour."),
)
_SYLLABLES = [consonant + vowel for consonant in "bdfgklmnprstv" for vowel in "aeiou"]
_WORDS_PER_SENTENCE = 16


@dataclass(frozen=True)
class Conditions:
    delay_seconds: float
    parts: int
    """How many independent things the question asks."""
    page_words: int

    @property
    def sub_questions(self) -> list[str]:
        return [sub_question for sub_question, _, _ in PARTS[: self.parts]]

    @property
    def question(self) -> str:
        return " ".join(self.sub_questions)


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
def running(conditions: Conditions) -> Iterator[Log]:
    """Points this process's environment at the stand-ins."""
    log = Log(conditions.delay_seconds)
    with (
        _Model(log, conditions.sub_questions) as model,
        _Web(log, conditions.page_words) as web,
        patch.dict(os.environ, model.environment | web.environment, no_proxy="127.0.0.1"),
    ):
        yield log


class _Web(TavilyServer):
    """Every page is new, so that no run gains from a cache that the last one filled."""

    def __init__(self, log: Log, page_words: int) -> None:
        super().__init__()
        self._log = log
        self._page_words = page_words
        self._chance = random.Random(0)
        self._words = [
            "".join(self._chance.choices(_SYLLABLES, k=self._chance.randint(1, 4)))
            for _ in range(20_000)
        ]
        # As in real text, a few words are common and most are rare.
        self._weights = list(accumulate(1 / rank for rank in range(1, len(self._words) + 1)))

    def respond(self, request: Request) -> Response:
        with self._log.call():
            query = request.body["query"].lower()
            pages = [(subject, fact) for _, subject, fact in PARTS if subject.lower() in query]
            while len(pages) < request.body["max_results"]:
                pages.append((self._sentence(), self._sentence()))
            return Response(body={"results": [self._result(*page) for page in pages]})

    def _result(self, title: str, fact: str) -> dict[str, str]:
        sentences = [self._sentence() for _ in range(self._page_words // _WORDS_PER_SENTENCE)]
        sentences.insert(len(sentences) // 2, fact)
        url = f"https://example.org/{self._chance.getrandbits(64)}"
        return {"title": title, "url": url, "raw_content": " ".join(sentences)}

    def _sentence(self) -> str:
        words = self._chance.choices(self._words, cum_weights=self._weights, k=_WORDS_PER_SENTENCE)
        return f"{' '.join(words).capitalize()}."


def _write(call: Call) -> dict[str, Any]:
    return {**honest_write(call), "short_answer": next(iter(call.quoted.values()))}


class _Model(OpenAIServer):
    """Our prompts get the tests' scripted model, and the baselines' get the replies here."""

    def __init__(self, log: Log, sub_questions: list[str]) -> None:
        super().__init__(Script(plan=plan_of(*sub_questions), write=_write))
        self._log = log
        self._sub_questions = sub_questions

    def chat(self, request: Request, cap: int | None) -> Response:
        with self._log.call():
            reply: Response = self._for_a_baseline(request.body) or super().chat(request, cap)
            return reply

    def _for_a_baseline(self, body: dict[str, Any]) -> Response | None:
        shown = " ".join(message["content"] or "" for message in body["messages"])
        found = " ".join(fact for _, _, fact in PARTS if fact in shown)
        by_shape = {
            "Plan": json.dumps({"sub_questions": self._sub_questions}),
            "Analysis": json.dumps({"answer": found, "finding": found}),
            "ShortAnswer": json.dumps({"answer": found}),
            "Reflection": json.dumps({"good_enough": "yes"}),
            None: found,
        }
        text = by_shape.get(body.get("response_format", {}).get("json_schema", {}).get("name"))
        if text is None:
            return None
        reply: Any = self.wrap(body["model"], Text(text), (len(shown) // 4, len(text) // 4))
        if not text:
            # The best that a ReAct loop can do: all its searches in one turn.
            reply.body["choices"][0]["message"]["tool_calls"] = [
                {
                    "id": f"call-{number}",
                    "type": "function",
                    "function": {"name": "search", "arguments": json.dumps({"query": query})},
                }
                for number, query in enumerate(self._sub_questions)
            ]
        return Response(body=reply.body)
