"""What `research_agent` offers to Python callers."""

import inspect
from pathlib import Path

import pytest
from langchain_core.language_models import FakeListChatModel
from langgraph.checkpoint.memory import InMemorySaver

import research_agent
from core.runs.choices import example_questions
from core.runs.foreground import resume_to_end
from research_agent import (
    Critique,
    InvalidInputError,
    MemorySearch,
    ProposedStep,
    build_research_agent_v2,
    run_research_v2,
)

QUESTION = "How long is the Kestrel Bay pier?"
PIER = MemorySearch({"Pier": "The Kestrel Bay pier is 410 m long.", "Mill": "It grinds barley."})


def research(question=QUESTION, **options):
    return run_research_v2(question, verbose=False, show_trace=False, **{"search": PIER} | options)


def test_a_quiet_run_returns_everything_and_is_saved(workspace, capsys):
    result = research()

    assert capsys.readouterr() == ("", "")
    assert "410 m" in result["final_answer"]
    assert [message.text for message in result["messages"]] == [QUESTION, result["answer"]]
    assert result["plan"]["completed_questions"] == result["plan"]["sub_questions"] != []
    assert result["research_data"][0]["title"] == "Pier"
    assert workspace.history.get(result["id"]).answer == result["answer"]


def test_by_default_the_answer_and_the_trace_are_printed(capsys):
    run_research_v2(QUESTION, search=PIER)

    printed = capsys.readouterr().out
    assert "410 m" in printed and "1. planning (initial_plan)" in printed


def test_depth_governs_the_two_limits_unless_they_are_passed():
    def limits(**options):
        result = research(**options)
        return result["max_iterations"], result["max_plan_revisions"]

    parameters = inspect.signature(run_research_v2).parameters
    assert (parameters["max_iterations"].default, parameters["max_plan_revisions"].default) == (
        3,
        2,
    )
    assert limits() == (3, 2)
    assert limits(depth="minimal") == (1, 0)
    assert limits(depth="minimal", max_iterations=3) == (3, 0)


def test_a_caller_brings_a_planner_a_critic_and_a_routing_rule(workspace):
    result = research(
        planner=lambda request: [ProposedStep(question=QUESTION, queries=["Kestrel pier"])],
        critic=lambda request: Critique(score=0.25, missing_aspects=["its width"]),
        route=lambda state: "end",
    )

    assert [one["model_score"] for one in result["reflections"]] == [0.25]
    assert result["reasoning_trace"][1]["details"]["queries"] == ["Kestrel pier"]
    assert result["settings"]["role_models"]["critic"].startswith("custom:")


def test_a_callers_chat_model_is_called_and_counted():
    result = research(planner=FakeListChatModel(responses=["no plan"]), max_plan_revisions=0)

    assert result["budget_used"]["model_calls"] >= 1
    assert result["budget_used"]["cost_usd"] is None


def test_a_crash_in_a_callers_part_fails_the_run_and_shows_no_key(monkeypatch, home):
    key = "sk-kept-out-of-every-file"
    monkeypatch.setenv("OPENAI_API_KEY", key)

    def writer(request):
        raise RuntimeError(f"cannot use {key}")

    result = research(model="builtin", writer=writer)

    assert (result["state"], result["stop_reason"]) == ("failed", "error")
    assert "410 m" in result["answer"] and "RuntimeError" in result["errors"][0]
    log = (home / "research-agent.log").read_text(encoding="utf-8")
    assert f"[{result['id']}] Traceback" in log and "cannot use [hidden]" in log
    assert not [f for f in home.rglob("*") if f.is_file() and key.encode() in f.read_bytes()]


def test_a_run_with_a_callers_parts_is_not_resumed_without_them(workspace):
    failed = research(writer=lambda request: 1 / 0)

    with pytest.raises(InvalidInputError, match="passed in from Python"):
        resume_to_end(workspace, failed["id"])


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"question": None}, "empty"),
        ({"max_plan_revisions": -1}, "from 0 to 10"),
        ({"colour": "red"}, "no option called colour"),
        ({"search": 7}, "cannot be searched"),
        ({"critic": 7}, "critic cannot be"),
        ({"critic": "builtin", "role_models": "builtin"}, "role_models cannot be"),
        ({"critic": "abacus"}, "abacus"),
        ({"docs": Path("gone.md")}, "gone.md"),
        ({"model": FakeListChatModel(responses=["x"]), "max_cost": 1}, "price"),
    ],
)
def test_bad_input_comes_back_as_a_status(options, cause):
    result = research(**options)

    assert result["status"] == "invalid_input" and cause in result["errors"][0]


def test_the_plain_graph_answers_from_the_sample_library():
    state = build_research_agent_v2().compile().invoke({"messages": [example_questions()[0]]})

    assert "[1]" in state["final_answer"]


def test_the_graph_can_be_interrupted_under_the_callers_checkpointer():
    graph = build_research_agent_v2(search=PIER).compile(
        checkpointer=InMemorySaver(), interrupt_before=["synthesis"]
    )
    thread = {"configurable": {"thread_id": "mine"}}

    paused = graph.invoke({"messages": [QUESTION]}, thread)
    done = graph.invoke(None, thread)

    assert not paused["final_answer"] and "410 m" in done["final_answer"]
    assert done["budget_used"]["retrieval_calls"] == paused["budget_used"]["retrieval_calls"] > 0


def test_every_exported_name_exists():
    assert all(getattr(research_agent, name) for name in research_agent.__all__)
    assert not hasattr(research_agent, "run_research_v3")
