"""The operator's prices and caps, which hold across parallel and resumed runs."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from core.budget import Meter
from core.errors import BudgetExhaustedError, InvalidInputError
from core.records.backends import Price
from core.records.options import RunOptions, RunSettings
from core.runs import start
from core.runs.choices import most_cost_usd
from core.runs.compare import submit_comparison
from core.runs.experiments import new_experiment, resume_experiment, run_experiment
from core.runs.foreground import resume_to_end, run_to_end
from core.runs.past import delete_run
from core.runs.spending import SharedSpending
from core.runs.worker import submit_run
from core.runs.workspace import open_workspace
from tests.evaluation.harbour import EASY, OPTIONS, PAGES, QUESTIONS
from tests.scripted import draft_of, fact, score_of
from tests.servers import OpenAIServer, Response, TavilyServer

UNPRICED = RunOptions(model="openai:house-model")


@pytest.fixture
def model(monkeypatch):
    with OpenAIServer() as model, TavilyServer(PAGES) as search:
        for name, value in (model.environment | search.environment).items():
            monkeypatch.setenv(name, value)
        yield model


@pytest.fixture
def operator(model, monkeypatch):
    """Sets variables, named without their prefix, and opens the workspace under them."""

    def set_up(**settings):
        for name, value in settings.items():
            monkeypatch.setenv(f"RESEARCH_AGENT_{name.upper()}", str(value))
        return open_workspace()

    return set_up


def ask(workspace, run_id="run", options=OPTIONS):
    return run_to_end(workspace, start.new_run(workspace, EASY, options, run_id))


def bill(model, usd_in=0.75, usd_out=4.5):
    return (model.input_tokens * usd_in + model.output_tokens * usd_out) / 1e6


@pytest.mark.parametrize("options", [OPTIONS, UNPRICED], ids=["published", "unknown"])
def test_the_operators_price_is_the_one_charged(operator, model, options):
    workspace = operator(prices=f"ollama:big:70b=1/1, {options.model}=$2/10.5")

    run = ask(workspace, options=options.model_copy(update={"max_cost": 1}))

    assert run.status == "ok"
    assert run.budget_used.cost_usd == pytest.approx(bill(model, 2, 10.5))


@pytest.mark.parametrize(
    "setting",
    [{"prices": "house=1/2"}, {"prices": "openai:a=0,5/1,5"}, {"max_daily_cost": "nan"}],
)
def test_a_setting_that_makes_no_sense_is_refused_by_name(operator, setting):
    with pytest.raises(InvalidInputError, match=f"RESEARCH_AGENT_{next(iter(setting)).upper()}"):
        operator(**setting)


@pytest.mark.parametrize("cap", ["max_run_cost", "max_daily_cost"])
def test_a_cap_lowers_the_most_a_run_can_cost_and_needs_a_price(operator, cap):
    workspace = operator(**{cap: 0.5})

    def most(**limits):
        return most_cost_usd(workspace, OPTIONS.model_copy(update=limits))

    assert (most(), most(max_cost=9), most(max_cost=0.1)) == (0.5, 0.5, 0.1)
    with pytest.raises(InvalidInputError, match="RESEARCH_AGENT_PRICES"):
        ask(workspace, options=UNPRICED)


def test_a_cap_set_later_holds_when_the_run_is_resumed(operator, model):
    model.script.replies = {"write": [Response(401), None], "critique": score_of(0.3)}
    assert ask(operator()).state == "failed"
    cap = bill(model) + 0.001

    run = resume_to_end(operator(max_run_cost=cap), "run")

    assert (run.status, run.stop_reason) == ("partial", "budget:cost")
    assert bill(model) <= cap


def test_under_a_cap_set_later_no_call_is_risked_on_a_guess(operator, model):
    claims = ["Reportedly, the Kestrel pier is 410 m long.", "The Kestrel pier is admired."]
    verdicts = [{"claim": 1, "supported": True}, {"claim": 2, "supported": False}]
    draft = draft_of(*(fact(claim, "E1") for claim in claims))
    model.script.replies = {"write": draft, "check": {"verdicts": verdicts}}
    options = OPTIONS.model_copy(update={"max_plan_revisions": 0})
    asked = start.new_run(operator(), EASY, options, "run")

    run = run_to_end(operator(max_daily_cost=5), asked)

    assert [claim.text for claim in run.removed_claims] == claims[1:]
    assert model.tasks().count("critique") == 1


def test_parallel_runs_share_the_days_cap_and_deleting_them_frees_nothing(operator, model):
    workspace = operator(max_daily_cost=0.012)
    model.script.replies = {"critique": score_of(0.3)}
    runs = [start.new_run(workspace, EASY, OPTIONS, f"run{number}") for number in range(6)]

    with ThreadPoolExecutor(6) as pool:
        runs = list(pool.map(lambda run: run_to_end(workspace, run), runs))

    assert {run.state for run in runs} == {"finished"}
    assert "budget:daily_cost" in {run.stop_reason for run in runs}
    assert 0 < bill(model) <= 0.012
    for run in runs:
        delete_run(workspace, run.id)
    assert SharedSpending(workspace).usd_left()["daily_cost"] == pytest.approx(0.012 - bill(model))


def test_meters_that_race_for_the_last_dollars_never_overdraw(operator):
    workspace, together = operator(max_daily_cost=1), threading.Barrier(8)
    price = Price(usd_per_million_input_tokens=3000, usd_per_million_output_tokens=0)

    def reserve(_):
        meter = Meter(RunSettings(), shared=SharedSpending(workspace))
        together.wait()
        try:
            return bool(meter.reserve("answering", 100, 100, price))
        except BudgetExhaustedError:
            return False

    with ThreadPoolExecutor(8) as pool:
        assert sum(pool.map(reserve, range(8))) == 3


def test_a_spent_day_refuses_a_paid_model_but_not_a_free_one(operator, model):
    workspace = operator(max_daily_cost=1)
    SharedSpending(workspace).take(0.999)

    with pytest.raises(InvalidInputError, match="today's limit in dollars"):
        ask(workspace)

    assert ask(workspace, options=RunOptions(model="builtin")).status == "ok"
    assert model.calls == []


def test_an_experiment_stops_when_the_day_is_spent_and_can_go_on_later(operator, model):
    workspace = operator(max_daily_cost=0.015)
    experiment = new_experiment(workspace, QUESTIONS[:1], OPTIONS, "x", repeats=20)

    run_experiment(workspace, experiment, QUESTIONS[:1])

    stopped = workspace.experiments.get("x")
    assert (stopped.state, stopped.stop_reason) == ("cancelled", "budget:daily_cost")
    assert 0 < len(workspace.experiments.trials("x")) < 20 and bill(model) <= 0.015
    resume_experiment(operator(max_daily_cost=1), "x")
    resumed = workspace.experiments.get("x")
    assert (resumed.state, resumed.stop_reason) == ("running", None)


def test_an_experiments_total_holds_when_one_of_its_runs_is_resumed_by_hand(operator, model):
    workspace = operator()
    model.script.replies = {"plan": [Response(401), None]}
    plan = {"repeats": 20, "max_total_cost": 0.02}
    experiment = new_experiment(workspace, QUESTIONS[:1], OPTIONS, "x", **plan)
    run_experiment(workspace, experiment, QUESTIONS[:1])
    # Its own limit is still the whole total, which was all left when it began.
    model.script.replies = {"critique": score_of(0.3)}

    run = resume_to_end(workspace, workspace.experiments.trials("x")[0].run_id)

    assert (run.settings.max_cost, run.stop_reason) == (0.02, "budget:experiment_cost")
    assert bill(model) <= 0.02


def test_more_sources_get_more_searches_unless_a_number_is_given(operator):
    def most(*sources, **limits):
        options = RunOptions(model="builtin", search=sources, **limits)
        return start.fill_in_defaults(operator(), options).max_searches

    three = ("sample", "wikipedia", "duckduckgo")
    assert (most("sample"), most(*three), most(*three, max_searches=5)) == (40, 120, 5)
    assert most(*three, max_plan_revisions=0) == most(*three, max_plan_revisions=9)


def test_a_full_queue_refuses_a_new_question_but_not_a_second_click(operator, monkeypatch):
    monkeypatch.setattr(start, "MOST_QUEUED_RUNS", 2)
    workspace = operator()
    for run_id in ("first", "second", "second"):
        submit_run(workspace, EASY, OPTIONS, run_id)

    for submit in (submit_run, submit_comparison):
        with pytest.raises(InvalidInputError, match="queue is full"):
            submit(workspace, EASY, OPTIONS, "third")
    assert workspace.history.count() == 2
