"""The benchmark of designs runs, counts fairly, and goes on from what it saved."""

import json
import subprocess
import sys

import pytest

from benchmarks.designs import accuracy, catalog, react, stand_ins
from benchmarks.designs.catalog import Setup
from core.errors import InvalidInputError
from core.records.experiment import Question
from tests.scripted import Text
from tests.servers import OllamaServer

PIER, MILL = "How long is the Kestrel pier?", "When did the Alder mill open?"
NO_DELAY = stand_ins.Conditions(delay_seconds=0, parts=3, page_words=32)


class ByShape:
    """A small model that replies by the first field it is asked for."""

    def __init__(self, **replies):
        self.replies = replies

    def reply(self, call):
        fields = call.request.body["format"]["properties"]
        return Text(json.dumps(self.replies[next(iter(fields))](call.messages, fields)))


@pytest.fixture
def small_model(monkeypatch, tmp_path):
    """Gives a function from a script to the server and the setup."""
    (tmp_path / "pier.md").write_text("The Kestrel pier is 410 m long.", encoding="utf-8")
    with OllamaServer(parameters=1_700_000_000) as server:
        monkeypatch.setenv("OLLAMA_HOST", server.url)

        def script(**replies):
            server.script = ByShape(**replies)
            return server, Setup(server.model, docs=(str(tmp_path / "pier.md"),))

        yield script


def test_the_command_times_a_design_against_the_stand_ins():
    options = ["--design", "serial", "--delay", "0.01", "--runs", "1", "--page-words", "32"]
    command = [sys.executable, "-m", "benchmarks.designs", "time", *options]

    table = subprocess.check_output(command, text=True)

    assert "| Serial loop | 6 | 3 | 9 |" in table


def test_every_design_answers_the_stand_ins_question():
    with stand_ins.running(NO_DELAY):
        given = [catalog.answer(one, NO_DELAY.question, stand_ins.SETUP) for one in catalog.USUAL]

    assert [(one.model_calls, one.searches) for one in given] == [
        (1, 1),
        (2, 3),
        (6, 3),
        (7, 3),
        (7, 3),
    ]
    assert all(one.short_answer and one.tokens for one in given)


def test_calls_that_overlap_are_one_wait():
    log = stand_ins.Log(1, spans=[(0, 1), (1.1, 2.1), (1.2, 2.2), (2.15, 3.15), (9, 10)])

    assert log.longest_chain(since=0, until=5) == 3


def test_a_model_without_tool_calls_acts_in_text_and_is_made_to_finish(small_model):
    def step(messages, fields):
        action = fields["action"].get("const", "search")
        return {"thought": "", "action": action, "input": PIER if action == "search" else "410 m"}

    server, setup = small_model(thought=step)

    given = react.answer(PIER, setup)

    assert (given.short_answer, given.model_calls, given.searches) == ("410 m", 3, 2)
    assert given.tokens == server.input_tokens + server.output_tokens
    first, second = (call.messages for call in server.calls[:2])
    assert second[: len(first)] == first and "410 m long" in second[-1]["content"]


def test_the_serial_loop_fills_in_earlier_answers_and_plans_again(small_model):
    plans = iter([[PIER, "Is #1 far?"], [MILL], [MILL]])
    server, setup = small_model(
        sub_questions=lambda *asked: {"sub_questions": next(plans)},
        answer=lambda *asked: {"answer": "410 m", "finding": "It is 410 m long."},
        good_enough=lambda *asked: {"good_enough": "no"},
    )

    given = catalog.answer("serial", PIER, setup)

    searches = [step.removeprefix("search: ") for step in given.steps if "search: " in step]
    assert searches == [PIER, "Is 410 m far?", MILL]
    assert (given.short_answer, given.model_calls) == ("410 m", len(server.calls))


def test_the_table_comes_from_saved_answers_of_one_model(small_model, tmp_path):
    def copy(messages, fields):
        return {"answer": "410 m" if PIER in messages[-1]["content"] else "unknown"}

    server, setup = small_model(answer=copy)
    questions = [
        Question(id="1", question=PIER, answers=["410"]),
        Question(id="2", question=MILL, answerable=False),
    ]

    for question in questions:
        accuracy.answer_all("one-call", [question.question], setup, tmp_path)

    row = accuracy.table(questions, tmp_path, setup.model).splitlines()[-1]
    assert row.count("1 of 1, 100% (21–100)") == 2
    assert f"| {(server.input_tokens + server.output_tokens) / 2:,.0f} |" in row
    with pytest.raises(InvalidInputError, match="holds results of"):
        accuracy.table(questions, tmp_path, "ollama:other")
