"""A budget is never passed, and running out is an ordinary ending."""

from concurrent.futures import ThreadPoolExecutor
from functools import partial
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core import budget
from core.budget import Meter
from core.errors import BudgetExhaustedError
from core.records.backends import Price
from core.records.options import RunSettings
from tests.agent.conftest import QUESTION
from tests.scripted import plan_of, score_of
from tests.servers import OpenAIServer

THREE_PARTS = plan_of(QUESTION, "How long is the Valley Viaduct?", "When does the town ferry sail?")
PRICE = Price(usd_per_million_input_tokens=1, usd_per_million_output_tokens=4)


@pytest.mark.parametrize("limit", [1, 2, 3, 5, 8, 11])
def test_model_calls_stay_within_the_limit_and_an_answer_is_still_written(research, limit):
    trial = research(plan=THREE_PARTS, critique=score_of(0.3), options={"max_model_calls": limit})

    assert trial["budget_used"]["model_calls"] == len(trial.model.calls) <= limit
    assert (trial["state"], trial["stop_reason"]) == ("finished", "budget:model_calls")
    assert trial["status"] == "partial"
    assert trial["supporting_evidence"]


def test_tokens_stay_within_the_limit(research, protocol):
    trial = research(
        server=protocol, plan=THREE_PARTS, critique=score_of(0.3), options={"max_tokens": 5000}
    )

    assert 0 < trial.model.input_tokens + trial.model.output_tokens <= 5000
    assert (trial["status"], trial["stop_reason"]) == ("partial", "budget:tokens")
    assert "limit on tokens" in trial["reasoning_summary"]


def test_dollars_stay_within_the_limit_and_follow_the_published_price(research):
    trial = research(critique=score_of(0.3), options={"max_cost": 0.004})

    billed = (trial.model.input_tokens * 0.75 + trial.model.output_tokens * 4.5) / 1e6
    assert trial["budget_used"]["cost_usd"] == pytest.approx(billed)
    assert 0 < billed <= 0.004
    assert trial["stop_reason"] == "budget:cost"


def test_running_out_before_reading_anything_leaves_the_status_empty(research):
    trial = research(options={"max_tokens": 10})

    assert (trial["state"], trial["status"], trial["stop_reason"]) == (
        "finished",
        None,
        "budget:tokens",
    )
    assert trial.model.calls == []


def test_running_out_of_time_closes_the_call_and_keeps_the_quotes(research):
    research()  # Loads the client libraries, so that the limit is spent on the run itself.
    trial = research(write=lambda call: call.request.hold(), options={"max_seconds": 5})

    assert (trial["status"], trial["stop_reason"]) == ("partial", "budget:seconds")
    assert trial.model.calls[-1].request.hung_up.wait(10)


def test_tokens_that_the_server_does_not_report_are_estimated_and_labelled(research):
    trial = research(server=partial(OpenAIServer, reports_usage=False))

    assert trial["budget_used"]["tokens_estimated"]
    assert trial["budget_used"]["input_tokens"] >= trial.model.input_tokens


@given(
    calls=st.lists(
        st.tuples(st.integers(1, 3000), st.integers(1, 3000), st.floats(0, 1)), max_size=12
    ),
    max_model_calls=st.integers(1, 12),
    max_tokens=st.integers(1, 20_000),
    max_cost=st.floats(0, 0.05),
)
def test_parallel_calls_never_overdraw_the_meter(calls, **limits):
    seen = []
    meter = Meter(RunSettings(**limits), on_change=seen.append)

    def call(input_tokens, output_tokens, share_used):
        try:
            reserved = meter.reserve("answering", input_tokens, output_tokens, PRICE)
        except BudgetExhaustedError:
            return 0
        meter.settle(
            reserved, input_tokens, int(reserved.output_tokens * share_used), estimated=False
        )
        return 1

    with ThreadPoolExecutor(4) as pool:
        made = sum(pool.map(lambda one: call(*one), calls))

    assert meter.usage.model_calls == made
    for usage in seen:
        assert usage.model_calls <= limits["max_model_calls"]
        assert usage.input_tokens + usage.output_tokens <= limits["max_tokens"]
        assert usage.cost_usd <= limits["max_cost"] + 1e-9


def test_a_server_that_counts_more_tokens_than_we_guess_is_allowed_for_from_then_on():
    meter = Meter(RunSettings(max_tokens=3000))
    first = meter.reserve("answering", 300, 100, PRICE)
    meter.settle(first, 600, 100, estimated=False)

    second = meter.reserve("answering", 1000, 1000, PRICE)

    assert (second.input_tokens, second.output_tokens) == (2000, 300)


def test_the_seconds_of_a_long_call_are_saved_while_it_lasts(monkeypatch):
    clock, saved = SimpleNamespace(monotonic=lambda: 100.0), []
    monkeypatch.setattr(budget, "time", clock)
    meter = Meter(RunSettings(max_seconds=60), on_change=saved.append)
    meter.reserve("answering", 10, 10, PRICE)
    clock.monotonic = lambda: 159.0

    with pytest.raises(BudgetExhaustedError):  # Early enough to end within the limit.
        meter.check("answering")

    assert saved[-1].seconds == 59
    with pytest.raises(BudgetExhaustedError):
        Meter(RunSettings(max_seconds=60), saved[-1]).reserve("answering", 10, 10, PRICE)


@pytest.mark.parametrize("limit", [{"max_tokens": 1000}, {"max_cost": 0.001}])
def test_nothing_is_to_spare_once_the_share_that_is_kept_for_the_answer_is_touched(limit):
    meter = Meter(RunSettings(**limit))
    spare = []
    for tokens in (600, 150):
        meter.settle(meter.reserve("answering", tokens, 1, PRICE), tokens, 1, estimated=False)
        spare.append(meter.has_some_to_spare())

    assert spare == [True, False]
