"""What real model servers do wrong, and how a run comes through it."""

import itertools
import json
import re
from functools import partial

import pytest

from research_agent import run_research_v2
from tests.agent.conftest import QUESTION
from tests.scripted import HONEST, Text, plan_of, score_of
from tests.servers import OllamaServer, OpenAIServer, Response


def openai_error(status, message="No.", headers=None, **fields):
    return Response(status, {"error": {"message": message, **fields}}, headers or {})


@pytest.mark.parametrize(
    "wrapping",
    [
        '<think>secret musing {"a":1}</think>\n```json\nJSON\n```',
        '<think>secret musing {"a":1} JSON',
    ],
)
def test_thinking_is_skipped_and_never_stored(research, protocol, wrapping):
    trial = research(
        server=protocol, plan=wrapping.replace("JSON", json.dumps(plan_of("harbour bridge long")))
    )

    assert trial.tavily.queries == ["harbour bridge long"]
    assert "secret musing" not in str(trial.run)


def test_an_empty_reply_is_retried_with_thinking_off_and_then_reported(research):
    trial = research(server=OllamaServer, read=Text("", thinking="secret musing"))

    reads = [call.request.body for call in trial.model.calls if call.task == "read"]
    assert [body["think"] for body in reads[:2]] == [False, False]
    assert trial["status"] == "tool_error"
    assert "was empty twice" in trial["errors"][0]
    assert "secret musing" not in str(trial.run)


def test_a_cut_off_draft_is_retried_and_never_used(research, protocol):
    cut = Text('{"summary": [{"text": "The Harbour Bridge is 410 m', finish="length")
    trial = research(server=protocol, write=[cut, None])

    assert trial.model.tasks().count("write") == 2
    assert trial["status"] == "ok"


def test_an_unreadable_reflection_leaves_the_score_missing(research, protocol):
    trial = research(server=protocol, critique=Text('{"score": 0.9', finish="length"))

    assert [one["quality_score"] for one in trial["reflections"]] == [None]
    assert (trial["status"], trial["stop_reason"]) == ("partial", "error")
    assert "410 m" in trial["answer"]


def test_an_unreadable_plan_is_recorded_and_the_question_researched_as_asked(research):
    trial = research(plan="I would rather write a poem.")

    assert trial.tavily.queries == [QUESTION]
    assert trial["status"] == "ok"
    assert "could not be read" in trial["errors"][0]


def test_a_score_out_of_100_is_rescaled(research):
    assert research(critique=score_of(85))["quality_score"] == 0.85


@pytest.mark.parametrize("parameter", ["temperature", "response_format"])
def test_a_rejected_parameter_is_dropped_for_the_rest_of_the_run(research, parameter):
    def refuse(call):
        if parameter in call.request.body:
            return openai_error(400, f"Unsupported parameter: {parameter}")
        return None

    trial = research(options={"model": "openai:house-model"}, **dict.fromkeys(HONEST, refuse))

    assert trial["status"] == "ok"
    assert [parameter in call.request.body for call in trial.model.calls] == [True] + [False] * 5
    assert trial["budget_used"]["model_calls"] == 6
    assert trial["budget_used"]["cost_usd"] is None


def test_replies_are_constrained_by_a_strict_schema_and_capped(research):
    openai, ollama = (
        research(server=kind).model.calls[0].request.body for kind in (OpenAIServer, OllamaServer)
    )

    schema = openai["response_format"]["json_schema"]["schema"]
    assert schema == ollama["format"]
    step = schema["properties"]["sub_questions"]["items"]
    assert (step["required"], step["additionalProperties"]) == (list(step["properties"]), False)
    assert openai["max_completion_tokens"] > 0 < ollama["options"]["num_predict"]


def test_throttling_is_retried_and_every_attempt_counted(research):
    busy = openai_error(429, headers={"Retry-After": "0"})
    trial = research(plan=[busy, busy, None])

    assert trial["status"] == "ok"
    assert trial["budget_used"]["model_calls"] == len(trial.model.calls) == 7


@pytest.mark.parametrize(
    ("response", "words", "attempts"),
    [
        (openai_error(401, "Incorrect API key: sk-dummy-0123456789abcdef"), "OPENAI_API_KEY", 1),
        (openai_error(429, code="insufficient_quota"), "out of credit", 1),
        (openai_error(429, headers={"Retry-After": "0"}), "The model server rate-limited", 3),
        (openai_error(404), "no model called gpt-5.4-mini", 1),
        (openai_error(400, "Bad: sk-dummy-0123456789abcdef"), "refused the request", 2),
        (Response(body=b"<html>Welcome</html>"), "OPENAI_BASE_URL", 1),
    ],
)
def test_an_openai_failure_names_its_cause_and_never_the_key(
    research, home, response, words, attempts
):
    trial = research(plan=response)

    assert (trial["state"], trial["status"]) == ("failed", "tool_error")
    assert words in trial["errors"][0]
    assert len(trial.model.calls) == attempts
    stored = b"".join(path.read_bytes() for path in home.rglob("*") if path.is_file())
    assert b"sk-dummy" not in stored + str(trial.run).encode()


def test_a_model_that_fails_late_leaves_the_quotes_it_had_found(research):
    trial = research(write=openai_error(429, code="insufficient_quota"))

    assert (trial["state"], trial["status"]) == ("failed", "partial")
    assert "The Harbour Bridge is 410 m long. [1]" in trial["answer"]


def test_ollama_without_the_model_says_how_to_get_it(research):
    trial = research(server=OllamaServer, options={"model": "ollama:absent"})

    assert trial["state"] == "failed"
    assert "`ollama pull absent`" in trial["errors"][0]


def test_ollama_refusing_a_request_fails_with_a_remedy(research):
    trial = research(server=OllamaServer, plan=Response(400, {"error": "does not support tools"}))

    assert trial["state"] == "failed"
    assert "does not support tools); choose another model" in trial["errors"][0]


def test_ollama_being_down_says_how_to_start_it():
    run = run_research_v2(QUESTION, model="ollama:any", verbose=False, show_trace=False)

    assert (run["state"], run["status"]) == ("failed", "tool_error")
    assert "`ollama serve`" in run["errors"][0]


def ollama_stream(pieces):
    lines = [{"message": {"role": "assistant", "content": one}, "done": False} for one in pieces]
    lines[-1] |= {"done": True, "done_reason": "stop"}
    return lambda call: Response(body=(f"{json.dumps(line)}\n".encode() for line in lines))


def test_a_stream_that_never_ends_is_cut_by_the_output_cap(research):
    endless = ollama_stream(f"and so on for the {number}th time, " for number in range(10_000))
    trial = research(server=OllamaServer, plan=endless)

    assert "was cut off twice" in trial["errors"][0]
    assert trial["budget_used"]["tokens_estimated"]


@pytest.mark.parametrize("piece", ['{"text": "It is long.", "cites": ["E1"]}, ', "\n\t  "])
def test_a_stream_that_goes_round_in_a_loop_is_left_long_before_its_cap(research, piece):
    trial = research(server=OllamaServer, write=ollama_stream(itertools.repeat(piece, 10_000)))

    first, second = (call.request.body for call in trial.model.calls if call.task == "write")
    cap = first["options"]["num_predict"]
    assert "repeated itself twice" in trial["errors"][0]
    assert "only once" in second["messages"][-1]["content"]
    assert second["options"]["num_predict"] == cap
    assert trial["budget_used"]["output_tokens"] < cap
    assert "410 m" in trial["answer"]


def test_a_table_with_rows_of_blank_cells_is_no_loop(research):
    blank = {"text": "—", "kind": "connective", "cites": []}
    rows = [{"label": f"Bridge {letter}", "cells": [blank] * 6} for letter in "ABCDEFGH"]

    def write(call):
        table = {"columns": ["Bridge", *"uvwxyz"], "rows": rows}
        draft = {**HONEST["write"](call), "sections": [{"paragraphs": [], "table": table}]}
        return ollama_stream(re.findall(".{1,4}", json.dumps(draft, indent=2), re.DOTALL))(call)

    trial = research(server=OllamaServer, write=write)

    assert (trial["errors"], len(trial.prompts("write"))) == ([], 1)


def test_a_reply_that_was_drafted_while_thinking_aloud_is_no_loop(research):
    def write(call):
        [sentence] = HONEST["write"](call)["summary"]
        summary = [{**sentence, "text": f"{way}: {sentence['text']}"} for way in "abcdefghijkl"]
        draft = json.dumps({"summary": summary})
        reply = f"<think>{draft} So: {draft}</think>{draft}"
        return ollama_stream(re.findall(".{1,4}", reply))(call)

    trial = research(server=OllamaServer, write=write, options={"max_plan_revisions": 0})

    assert (trial["errors"], len(trial.prompts("write"))) == ([], 1)


def test_the_writer_is_held_to_no_more_sections_than_it_has_quotes(research):
    trial = research(server=OllamaServer)

    [call] = [one for one in trial.model.calls if one.task == "write"]
    fields = call.request.body["format"]["properties"]
    assert fields["sections"]["maxItems"] == len(call.quoted) == 1
    assert fields["sections"]["items"]["properties"]["paragraphs"]["maxItems"] == 4
    assert fields["summary"]["maxItems"] == 12


def test_a_reply_that_never_comes_is_ended_by_the_deadline(research, protocol, monkeypatch):
    monkeypatch.setenv("RESEARCH_AGENT_REPLY_SECONDS", "2")
    trial = research(server=protocol, plan=lambda call: call.request.hold())

    assert "did not finish its reply in time" in trial["errors"][0]
    assert trial.model.calls[0].request.hung_up.wait(10)


def test_evidence_is_fitted_to_a_small_context_by_relevance(research):
    filler = " ".join(
        f"The harbour has mooring number {number} for boats." for number in range(900)
    )
    trial = research(
        server=partial(OllamaServer, context_tokens=4096),
        pages={"Harbour": f"{filler} The Harbour Bridge is 410 m long. {filler[:3000]}"},
    )

    for call in trial.model.calls:
        options = call.request.body["options"]
        size = sum(len(message["content"]) for message in call.messages) / 3.5
        assert size + options["num_predict"] <= options["num_ctx"] == 4096
    assert "410 m" in trial["answer"]
