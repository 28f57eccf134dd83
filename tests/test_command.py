"""The `research-agent` command."""

import json
import socket
import subprocess
import sys
from pathlib import Path

import pytest

from core.records.run import Run
from core.runs.choices import example_questions
from research_agent.cli import main

QUESTION = "How long is the Kestrel Bay pier?"


@pytest.fixture
def command(capsys):
    def call(*words):
        return main(words), *capsys.readouterr()

    return call


@pytest.fixture
def notes():
    Path("notes.md").write_text("# Pier\n\nThe Kestrel Bay pier is 410 m long.", encoding="utf-8")
    return "notes.md"


def test_an_example_is_answered_with_no_key_model_or_network(command):
    status, out, progress = command("ask", example_questions()[0])

    assert status == 0
    assert "[1]" in out and "Sample library/" in out
    assert "planning (initial_plan)" in progress


def test_an_answer_can_be_listed_and_shown_again(command, notes):
    asked = json.loads(command("ask", QUESTION, "--docs", notes, "--json")[1])

    [listed] = json.loads(command("history", "--json")[1])

    assert (asked["state"], asked["status"]) == ("finished", "ok")
    assert "410 m" in asked["supporting_evidence"][0]["quote"]
    assert (listed["id"], listed["question"], listed["status"]) == (asked["id"], QUESTION, "ok")
    assert asked["id"] in command("history")[1]
    for verb in ("show", "resume", "cancel"):
        assert json.loads(command(verb, asked["id"], "--json")[1]) == asked


def test_an_export_goes_into_a_folder_only_if_it_exists(command, notes):
    run_id = json.loads(command("ask", QUESTION, "--docs", notes, "--json")[1])["id"]
    export = ("export", run_id, "--format", "md", "--output", "answers/")

    status, _, sentence = command(*export)
    assert status == 2 and "a folder that exists" in sentence

    Path("answers").mkdir()
    assert command(*export)[0] == 0 and list(Path("answers").glob(f"*{run_id}.md"))


def test_a_long_question_with_no_spaces_is_listed_by_its_opening(command, notes):
    command("ask", "这座桥有多长" * 20, "--docs", notes)

    assert "这座桥有多长" * 11 in command("history")[1]


def test_a_limit_wins_over_the_depth_that_presets_the_others(command, notes):
    options = (
        "--depth minimal --length brief --max-plan-revisions 1 --no-computation --max-cost 0.5"
    )
    options += " --max-model-calls 9 --max-searches 7 --max-tokens 9000 --max-seconds 99"

    _, out, _ = command("ask", QUESTION, "--docs", notes, "--json", *options.split())

    expected = {
        **{"max_iterations": 1, "max_plan_revisions": 1, "max_model_calls": 9, "max_searches": 7},
        **{"max_tokens": 9000, "max_cost": 0.5, "max_seconds": 99},
        **{"length": "brief", "computation": False, "sources": ["documents"]},
    }
    assert json.loads(out)["settings"].items() >= expected.items()


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["ask", "  "], "question is empty"),
        (["ask"], "QUESTION"),
        (["ask", *QUESTION.split()], "quotation marks"),
        (["ask", QUESTION, "--max-iterations", "0"], "from 1 to 10"),
        (["ask", QUESTION, "--max-cost", "nan"], "max_cost"),
        (["ask", QUESTION, "--max-searches", "many"], "max_searches"),
        (["ask", QUESTION, "--depth", "abyss"], "minimal"),
        (["ask", QUESTION, "--colour"], "--colour"),
        (["ask", QUESTION, "--model", "abacus"], "abacus"),
        (["ask", QUESTION, "--model", "openai:gpt-5.4-mini"], "OPENAI_API_KEY"),
        (["ask", QUESTION, "--search", "tavily"], "TAVILY_API_KEY"),
        (["ask", QUESTION, "--search", "oracle"], "no source called oracle"),
        (["ask", QUESTION, "--docs", "gone.txt"], "gone.txt"),
        (["ask", QUESTION, "--docs", ""], "not a path"),
        (["show", "nothing\udcff"], "no run with the id"),
        (["resume", "nothing"], "no run with the id"),
        (["cancel", "nothing"], "no run with the id"),
        (["history", "--limit", "0"], "--limit"),
    ],
)
def test_bad_input_gets_one_sentence_and_a_run_shaped_refusal(command, workspace, words, cause):
    status, out, sentence = command(*words, "--json")

    refusal = Run.model_validate_json(out)
    assert (status, refusal.status, refusal.errors) == (2, "invalid_input", [sentence.strip()])
    assert cause in sentence and "; " in sentence
    assert command(*words) == (2, "", sentence)
    assert workspace.history.count() == 0


def test_a_dollar_limit_with_an_unknown_price_is_refused(command, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "sk-not-a-real-key")

    status, _, sentence = command("ask", QUESTION, "--model", "openai:homemade", "--max-cost", "1")

    assert status == 2 and "price of openai:homemade is not known" in sentence


def test_ollama_being_down_fails_the_run_with_a_remedy(command):
    status, out, progress = command("ask", QUESTION, "--model", "ollama:tiny", "--json")

    run = json.loads(out)
    assert (status, run["state"], run["status"]) == (1, "failed", "tool_error")
    assert "Ollama" in run["errors"][0] and "Traceback" not in progress


def test_a_document_cannot_steer_the_terminal(command):
    row = {"title": "Pier\x1b[2J", "text": "The Kestrel Bay pier is 410 m\x9b\x07 long\u202e."}
    Path("rows.jsonl").write_text(json.dumps(row), encoding="utf-8")

    _, out, progress = command("ask", f"{QUESTION}\x1b[0m", "--docs", "rows.jsonl")

    assert "410 m" in out
    assert not set(out + progress + command("history")[1]) & set("\x1b\x9b\x07\u202e")


def test_the_doctor_says_how_to_set_up_what_is_missing(command):
    status, out, _ = command("doctor", "--json")

    findings = {finding["name"]: finding for finding in json.loads(out)}
    assert status == 0 and findings["Data folder"]["ok"]
    assert not findings["Tavily"]["ok"] and "TAVILY_API_KEY" in findings["Tavily"]["detail"]


@pytest.mark.parametrize("words", [["doctor"], ["history"], ["ask", QUESTION]])
def test_a_damaged_database_is_named_by_every_command(command, home, words):
    home.mkdir()
    (home / "research-agent.db").write_bytes(b"junk" * 999)

    status, out, err = command(*words)

    assert status == 1 and "is damaged" in out + err


def test_serving_on_a_taken_port_is_refused(command):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        status, _, sentence = command("--port", str(taken.getsockname()[1]), "--no-browser")

    assert status == 2 and "choose another with --port" in sentence


@pytest.mark.parametrize(
    ("choice", "status", "said"),
    [([], 0, "410 m"), (["--model", "ollama:any"], 1, "OLLAMA_HOST is not an address")],
    ids=["no model chosen", "Ollama chosen"],
)
def test_a_bad_ollama_host_stops_only_a_run_that_needs_it(monkeypatch, notes, choice, status, said):
    monkeypatch.setenv("OLLAMA_HOST", "box:port")
    # In a process of its own, because Ollama's client reads the variable as it is imported.
    words = [sys.executable, "-m", "research_agent", "ask", QUESTION, "--docs", notes, *choice]
    shown = subprocess.run(words, capture_output=True, encoding="utf-8", check=False)

    assert shown.returncode == status and said in shown.stdout + shown.stderr
    assert "Traceback" not in shown.stderr


def test_help_loads_no_heavy_library_and_makes_no_files(home):
    words = [sys.executable, "-X", "importtime", "-m", "research_agent", "--help"]
    shown = subprocess.run(words, capture_output=True, encoding="utf-8", check=True)

    assert "doctor" in shown.stdout and "research_agent.cli" in shown.stderr
    assert not [name for name in ("pydantic", "sqlalchemy", "langgraph") if name in shown.stderr]
    assert not home.exists()
