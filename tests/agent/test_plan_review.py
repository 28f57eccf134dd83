"""A run that waits while its plan is reviewed."""

import json
import subprocess
import sys
import time
from types import SimpleNamespace

import pytest
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.types import Command

from core import budget
from core.errors import InvalidInputError
from core.records.options import RunOptions
from core.records.plan import EditedStep
from core.runs.cancel import cancel_run
from core.runs.foreground import resume_to_end
from core.runs.review import review_to_end, submit_review
from core.runs.worker import running_worker, submit_run
from core.runs.workspace import open_workspace
from research_agent import MemorySearch, build_research_agent_v2
from research_agent.cli import main
from tests.agent.conftest import BRIDGES, QUESTION
from tests.runs.waiting import ended, until
from tests.scripted import honest_read, plan_of

VIADUCT, FERRY = "How long is the Valley Viaduct?", "Where does the town ferry sail from?"
REVIEWED = {"review_plan": True}


def test_the_reviewed_plan_is_the_first_plan_and_the_planner_is_not_asked_again(research):
    kept = {"question": QUESTION, "queries": ["harbour bridge length"]}
    trial = research(plan=plan_of("Who paints lighthouses?", kept, "Viaduct?"), options=REVIEWED)
    assert (trial["state"], trial["status"], trial.tavily.queries) == ("waiting", None, [])

    edits = [
        EditedStep(question=FERRY),
        EditedStep(id="q2", question=QUESTION),
        EditedStep(id="q3", question=VIADUCT),
        EditedStep(question="  "),
        EditedStep(question=FERRY),
    ]
    run = review_to_end(open_workspace(), trial["id"], edits)

    assert [step.question for step in run.plan.first_steps] == [FERRY, QUESTION, VIADUCT]
    assert set(trial.tavily.queries) == {FERRY, "harbour bridge length", VIADUCT}
    assert (run.status, run.coverage, trial.model.tasks().count("plan")) == ("ok", 1, 1)
    assert [entry.decision for entry in run.reasoning_trace][:2] == [
        "initial_plan",
        "reviewed_plan",
    ]


def test_a_dependency_survives_renumbering_and_a_broken_one_is_refused(research):
    trial = research(
        pages=BRIDGES | {"Old Quay": "The Old Quay was built in 1804."},
        plan=plan_of(QUESTION, FERRY, "When was #2 built?"),
        read=lambda call: {**honest_read(call), "answer": "the Old Quay"},
        options=REVIEWED,
    )
    workspace, dependent = open_workspace(), EditedStep(id="q3", question="When was #2 built?")

    for edits, complaint in [([dependent], "was removed"), ([], "give it 1 to 8")]:
        with pytest.raises(InvalidInputError, match=complaint):
            submit_review(workspace, trial["id"], edits)
    review_to_end(workspace, trial["id"], [EditedStep(id="q2", question=FERRY), dependent])

    assert trial.tavily.queries == [FERRY, "When was the Old Quay built?"]


def test_waiting_is_not_charged_to_the_limit_on_seconds(research, monkeypatch):
    trial = research(options=REVIEWED | {"max_seconds": 600})
    monkeypatch.setattr(budget, "time", SimpleNamespace(monotonic=lambda: time.monotonic() + 9000))

    assert review_to_end(open_workspace(), trial["id"]).stop_reason == "approved"


def test_a_waiting_run_can_be_cancelled_and_waits_again_when_resumed(research):
    trial = research(options=REVIEWED)
    workspace = open_workspace()

    cancelled = cancel_run(workspace, trial["id"])
    submit_review(workspace, trial["id"])

    assert (cancelled.state, cancelled.status) == ("cancelled", None)
    assert workspace.history.get(trial["id"]).state == "cancelled"
    assert resume_to_end(workspace, trial["id"]).state == "waiting"
    assert trial.model.tasks() == ["plan"]


def test_a_waiting_run_holds_no_worker_and_goes_on_under_the_next_one(workspace, tmp_path):
    (tmp_path / "notes.md").write_text("\n\n".join(BRIDGES.values()), encoding="utf-8")
    options = RunOptions(model="builtin", docs=["notes.md"], review_plan=True)
    with running_worker(workspace):
        submit_run(workspace, QUESTION, options, "run")
        until(lambda: workspace.history.get("run").state == "waiting")
        with workspace.locks.hold("run", 30) as nobody_is_executing_it:
            assert nobody_is_executing_it and workspace.history.open_runs() == []

    with running_worker(workspace):
        for _ in ("click", "double click"):
            submit_review(workspace, "run", [EditedStep(question=VIADUCT)])
        run = ended(workspace, "run")

    assert run.state == "finished" and "950 m" in run.answer


def test_the_command_shows_the_plan_and_another_process_goes_on_with_it(tmp_path, capsys):
    (tmp_path / "notes.md").write_text("\n\n".join(BRIDGES.values()), encoding="utf-8")
    assert main(["ask", QUESTION, "--docs", "notes.md", "--model", "builtin", "--review-plan"]) == 0
    shown = capsys.readouterr().out
    assert f"1. {QUESTION}" in shown

    resume = ["resume", shown.split()[1], "--sub-question", QUESTION, "--sub-question", VIADUCT]
    command = [sys.executable, "-m", "research_agent", *resume, "--json"]
    run = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)

    assert "410 m" in run["answer"] and "950 m" in run["answer"]
    assert main(resume) == 2


def test_a_function_can_review_from_python(research):
    trial = research(options={"review_plan": lambda planned: [*planned, VIADUCT]})

    assert (trial["status"], trial["plan"]["sub_questions"]) == ("ok", [QUESTION, VIADUCT])


def test_the_bare_graph_raises_a_langgraph_interrupt():
    graph = build_research_agent_v2(model="builtin", search=MemorySearch(BRIDGES), **REVIEWED)
    graph, thread = graph.compile(InMemorySaver()), {"configurable": {"thread_id": "bridge"}}

    [paused] = graph.invoke({"messages": [QUESTION]}, thread)["__interrupt__"]
    state = graph.invoke(Command(resume=[VIADUCT]), thread)

    assert paused.value["sub_questions"] == [QUESTION]
    assert "950 m" in state["final_answer"]
