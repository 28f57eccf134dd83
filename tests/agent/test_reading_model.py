"""The optional reading model: what it may answer, and how it is fetched."""

import json
import os
import subprocess
import sys
import threading

import pytest
from huggingface_hub import try_to_load_from_cache

from core.models.extractive import loading
from core.runs.setup_reading import SUGGESTED_READING_MODEL
from tests.agent.test_small_steps import SmallOllama, quote_only
from tests.reading_model import write_reading_model
from tests.servers import LoopbackServer, Response

SETTING = "RESEARCH_AGENT_READING_MODEL"
MILL = {"Alder Mill": "The Alder Mill is in Kent. It gives work to 40 hands."}
QUESTION = "How many people work at the Alder Mill as staff?"


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv(SETTING, str(tmp_path / "reader"))
    return write_reading_model(tmp_path / "reader")


def test_it_finds_an_answer_in_other_words_and_quotes_its_sentence(folder, monkeypatch):
    run = quote_only(QUESTION, MILL)
    monkeypatch.delenv(SETTING)

    assert (run["short_answer"], run["budget_used"]["model_calls"]) == ("40", 0)
    assert [item["quote"] for item in run["supporting_evidence"]] == ["It gives work to 40 hands."]
    assert quote_only(QUESTION, MILL)["status"] == "insufficient_evidence"


@pytest.mark.parametrize(
    ("question", "text"),
    [
        (QUESTION, "Many people work at the Alder Mill as staff."),
        ("How many hands did the Alder Mill employ in 1850?", "The Alder Mill employs 40 hands."),
        ("How many hands does the Birch Mill employ?", "The Alder Mill employs 40 hands."),
    ],
)
def test_its_own_doubt_or_a_false_premise_ends_in_a_refusal(folder, question, text):
    assert quote_only(question, {"Alder Mill": text})["status"] == "insufficient_evidence"


@pytest.mark.parametrize(("reply", "answer"), [("unknown", "40"), ("40 hands", "40 hands")])
def test_it_reads_only_what_a_small_model_could_not(folder, research, reply, answer):
    pages = {"Alder Mill": "The Alder Mill employs 40 hands."}
    trial = research(
        "How many does the Alder Mill employ?",
        pages=pages,
        server=SmallOllama,
        small_read={"answer": reply},
    )

    assert trial["short_answer"] == answer


def test_a_table_is_still_read_by_its_columns(folder):
    table = "| Mill | Built | Hands |\n|---|---|---|\n| Alder | 1804 | 40 |\n| Birch | 1790 | 7 |"

    assert quote_only("How many hands has Birch?", {"Mills": table})["short_answer"] == "7"


@pytest.mark.parametrize("text", ["", " ", "</s> 12 <s>", "日本語 12 é", "a " * 5000 + "12"])
def test_whatever_it_points_at_is_in_the_text(folder, text):
    span = loading.load_reading_model(str(folder)).find("What? " * 500, text, "7 " * 500)

    assert span is None or text[span.start :].startswith(span.text)
    assert (span is None) == (not text.strip())


@pytest.mark.parametrize(
    ("file", "content", "cause"),
    [
        ("config.json", '{"architectures": ["BertModel"]}', "is of another kind"),
        ("config.json", "[", "cannot be used"),
        ("tokenizer.json", "{}", "cannot be used"),
        ("model.safetensors", "half a download", "cannot be used"),
    ],
)
def test_a_model_that_cannot_be_used_fails_the_run_with_the_cause(folder, file, content, cause):
    (folder / file).write_text(content, encoding="utf-8")

    run = quote_only(QUESTION, MILL)

    assert run["status"] == "tool_error"
    assert cause in run["errors"][-1]


def test_a_slow_download_cannot_outlast_the_time_limit(folder, monkeypatch):
    over = threading.Event()
    monkeypatch.setattr(loading, "load_reading_model", lambda name: over.wait(60))

    run = quote_only(QUESTION, MILL, max_seconds=1)
    over.set()

    assert run["stop_reason"] == "budget:seconds"


def test_it_is_downloaded_once_and_with_no_token(folder, tmp_path):
    def hub(request):
        owner, _, file = request.path.partition("/resolve/main/")
        if owner != "/acme/reader":
            return Response(404, headers={"X-Error-Code": "RepoNotFound"})
        return Response(
            body=(folder / file).read_bytes(),
            headers={"ETag": file.encode().hex(), "X-Repo-Commit": "a" * 40},
        )

    def diagnose(name):
        hub_settings = {"HF_ENDPOINT": server.url, "HF_HUB_CACHE": str(tmp_path / "cache")}
        printed = subprocess.check_output(
            [sys.executable, "-m", "research_agent", "doctor", "--json"],
            env={**os.environ, **hub_settings, SETTING: name, "HF_TOKEN": "hf_private"},
        )
        return next(one for one in json.loads(printed) if one["name"] == "Reading model")

    with LoopbackServer(hub) as server:
        assert "could not be downloaded" in diagnose("acme/missing")["detail"]
        assert diagnose("acme/reader")["ok"]
        asked = len(server.requests)
        assert diagnose("acme/reader")["ok"]

    assert len(server.requests) == asked
    assert not any("authorization" in request.headers for request in server.requests)


@pytest.mark.skipif(
    not try_to_load_from_cache(SUGGESTED_READING_MODEL, "model.safetensors"),
    reason="The real reading model has not been downloaded.",
)
@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("What drives the Alder Mill?", "river Teme"),
        ("Who paid for the repairs to the Alder Mill?", "a retired brewer"),
        ("Who burned down the Alder Mill?", None),
    ],
)
def test_the_real_model_reads_and_declines(monkeypatch, question, answer):
    monkeypatch.setenv(SETTING, SUGGESTED_READING_MODEL)
    text = (
        "The Alder Mill is driven by the river Teme, and grinds rye for three villages. "
        "After the flood, its repairs were funded by a retired brewer."
    )

    assert quote_only(question, {"Alder Mill": text})["short_answer"] == answer
