"""Planning, re-planning, and the rules that hold whatever the model says."""

import json
import threading

import pytest

from tests.agent.conftest import BRIDGES, QUESTION
from tests.scripted import draft_of, fact, honest_read, plan_of, score_of
from tests.servers import Response

TWO_PARTS = plan_of(QUESTION, "How long is the Valley Viaduct?")


def test_a_simple_question_is_answered_in_one_round(research, protocol):
    trial = research(server=protocol)

    assert (trial["status"], trial["stop_reason"]) == ("ok", "approved")
    assert "The Harbour Bridge is 410 m long. [1]" in trial["answer"]
    [cited] = trial["supporting_evidence"]
    assert cited["quote"] == "The Harbour Bridge is 410 m long."
    assert (cited["title"], cited["url"]) == (
        "Harbour Bridge",
        "https://example.org/bridge-harbour",
    )
    assert [(entry["node"], entry["decision"]) for entry in trial["reasoning_trace"]] == [
        ("planning", "initial_plan"),
        ("research", "search"),
        ("analysis", "sufficient"),
        ("synthesis", "synthesize"),
        ("verification", "verified"),
        ("reflection", "approve"),
    ]


@pytest.mark.parametrize(("revisions", "plans"), [(0, 1), (2, 3)])
def test_a_critic_who_always_rejects_gets_one_plan_more_than_the_limit(
    research, protocol, revisions, plans
):
    trial = research(
        server=protocol, critique=score_of(0.3), options={"max_plan_revisions": revisions}
    )

    assert len(trial.decisions("planning", "replan")) == plans
    assert len(trial["reflections"]) == plans
    assert (trial["status"], trial["stop_reason"]) == ("partial", "revisions_used")
    assert len(set(trial.tavily.queries)) == len(trial.tavily.queries) == plans
    used = trial["budget_used"]
    assert used["model_calls"] == len(trial.model.calls)
    assert used["retrieval_calls"] == len(trial.tavily.queries)
    assert used["input_tokens"] == trial.model.input_tokens
    assert used["output_tokens"] == trial.model.output_tokens
    assert (used["reflection_rounds"], used["tokens_estimated"]) == (plans, False)


def test_round_one_is_the_same_whatever_the_limit_on_revisions(research):
    short, long = (
        research(critique=score_of(0.3), options={"max_plan_revisions": limit}) for limit in (0, 2)
    )

    first_round, more = ([str(c.request.body) for c in one.model.calls] for one in (short, long))
    # The checker and the critic are asked at once, so either may arrive first.
    assert sorted(more[: len(first_round)]) == sorted(first_round)
    assert short["reflections"][0] == long["reflections"][0]


def test_the_highest_limits_end_with_the_best_draft_and_no_recursion_error(research):
    def never_enough(call):
        return {
            **honest_read(call),
            "answered": call.number == 1,
            "follow_up_queries": [f"bridge {call.number}"],
        }

    pages = {
        f"Harbour Bridge {n}": f"The Harbour Bridge is 410 m long, says survey {n}."
        for n in range(3)
    }
    trial = research(
        pages=pages,
        intercept=lambda request: _fresh_page(request.body["query"]),
        read=never_enough,
        critique=score_of(0.3),
        options={
            "max_iterations": 10,
            "max_plan_revisions": 10,
            "max_model_calls": 1000,
            "max_searches": 1000,
        },
    )

    assert (trial["state"], trial["stop_reason"]) == ("finished", "revisions_used")
    assert len(trial.decisions("research")) == 1 + 10 * 10
    assert "410 m" in trial["answer"]


def _fresh_page(query):
    text = f"The Harbour Bridge is 410 m long. Filed under {query}."
    return Response(
        body={"results": [{"title": "Survey", "url": "https://example.org/s", "content": text}]}
    )


def test_a_weaker_revision_does_not_replace_the_answer(research):
    trial = research(
        write=[None, draft_of(fact("The Harbour Bridge measures 410 m.", "E1"))],
        critique=[score_of(0.6), score_of(0.4)],
        options={"max_plan_revisions": 1},
    )

    first, second = trial["reflections"]
    assert trial["answer"] == first["draft"] != second["draft"]
    assert trial["quality_score"] == 0.6


def test_a_tie_goes_to_the_later_draft(research):
    trial = research(critique=score_of(0.5), options={"max_plan_revisions": 1})

    assert trial["answer_round"] == 2


def test_a_replan_that_repeats_its_queries_ends_the_run(research):
    again = plan_of(
        {"question": "What is its length?", "queries": ["how long is the HARBOUR bridge"]}
    )
    trial = research(critique=score_of(0.3), replan=again)

    assert (trial["stop_reason"], trial["plan_revisions"]) == ("nothing_new", 0)
    assert trial.tavily.queries == [QUESTION]


def test_what_a_replan_finds_reaches_the_draft_and_its_critic_however_much_came_before(
    research, monkeypatch
):
    monkeypatch.setenv("RESEARCH_AGENT_CONTEXT_TOKENS", "3000")
    filler = "and was measured again with great care by the county's surveyors " * 3
    pages = {
        f"{kind} {n}": f"The {kind} number {n} is long {filler}."
        for kind in ("jetty", "tunnel", "causeway", "aqueduct", "slipway")
        for n in range(3)
    }
    trial = research(
        "How long are the crossings?",
        pages=pages | {"Town ferry": BRIDGES["Town ferry"]},
        plan=plan_of(
            *(f"{kind} number" for kind in ("jetty", "tunnel", "causeway", "aqueduct", "slipway"))
        ),
        replan=plan_of("town ferry sails"),
        critique=[score_of(0.4, "the ferry"), score_of(0.9)],
    )

    last_draft = trial.prompts("write")[-1]
    assert last_draft.count("<quoted") < len(trial["research_data"])
    assert "Old Quay" in last_draft
    assert "Old Quay" in trial.prompts("critique")[-1]
    assert "Old Quay" in trial["answer"]


def test_what_a_replan_finds_reaches_a_draft_made_only_of_quotes(research):
    trial = research(
        replan=plan_of("town ferry sails"),
        critique=[score_of(0.4, "the ferry"), score_of(0.9)],
        options={"writer": "builtin"},
    )

    assert "Old Quay" in trial["answer"]


def test_independent_sub_questions_are_searched_at_the_same_time(research):
    both_arrived = threading.Barrier(2, timeout=20)

    def meet(request):
        both_arrived.wait()

    trial = research(plan=TWO_PARTS, intercept=meet)

    assert not both_arrived.broken
    assert trial["coverage"] == 1


def test_a_dependent_sub_question_waits_and_is_rewritten_in_the_same_iteration(research):
    pages = {
        "Town ferry": "The town ferry sails from the Old Quay.",
        "Old Quay": "The Old Quay was built in 1804.",
    }
    trial = research(
        "When was the place the town ferry sails from built?",
        pages=pages,
        plan=plan_of(
            {"question": "When was #2 built?", "depends_on": [2], "priority": 1},
            {"question": "Where does the town ferry sail from?", "priority": 2},
        ),
        read=[lambda call: {**honest_read(call), "answer": "the Old Quay"}, None],
        options={"max_iterations": 1},
    )

    assert trial.tavily.queries == [
        "Where does the town ferry sail from?",
        "When was the Old Quay built?",
    ]
    assert trial["status"] == "ok"
    assert "1804" in trial["answer"]


def test_a_replan_that_finds_the_missing_link_frees_the_step_that_waited(research):
    pages = {
        "Timetable": "The boat sails from the Old Quay.",
        "Old Quay": "The Old Quay was built in 1804.",
    }
    trial = research(
        pages=pages,
        plan=plan_of("ferry terminus", {"question": "When was #1 built?", "depends_on": [1]}),
        replan=plan_of({"question": "boat sails", "fills": ["q1"]}),
        read=[lambda call: {**honest_read(call), "answer": "Old Quay"}, None],
    )

    assert [one["coverage"] for one in trial["reflections"]] == [0, 1]
    assert trial.tavily.queries[-1] == "When was Old Quay built?"


def test_a_malformed_plan_is_repaired(research):
    plan = {
        "sub_questions": [
            {
                "question": "first",
                "queries": [["a", "b"], "", None],
                "priority": 9,
                "depends_on": [2],
            },
            {"question": "second", "queries": ["c"], "priority": 1, "depends_on": [1, 7]},
            {"question": "", "queries": None},
        ]
    }
    trial = research(plan=plan, options={"depth": "minimal"})

    assert trial.tavily.queries[0] == "c"
    assert sorted(trial.tavily.queries[1:]) == ["a", "b"]
    assert trial["plan"]["sub_questions"] == ["second", "first"]


def test_a_long_question_goes_out_as_short_queries_that_keep_its_end(research):
    preamble = " ".join(f"consideration{number}" for number in range(58))
    trial = research(
        f"{preamble}. {QUESTION}",
        read=lambda call: {
            "findings": [{"quote": "The Harbour Bridge is 410 m long."}],
            "answered": True,
        },
    )

    assert len(trial["question"]) > 900
    assert max(map(len, trial.tavily.queries)) < 400
    assert trial["status"] == "ok"


def test_a_follow_up_query_is_tried_while_iterations_are_left(research):
    trial = research(
        plan=plan_of({"question": QUESTION, "queries": ["town ferry"]}),
        read=[{"findings": [], "follow_up_queries": ["Harbour Bridge"]}, None],
    )

    assert trial.decisions("analysis") == ["no_data", "sufficient"]
    assert (trial["status"], trial["plan_revisions"]) == ("ok", 0)


def test_an_important_missing_aspect_caps_the_score_and_is_named(research):
    trial = research(critique=score_of(0.95, "its width"), options={"max_plan_revisions": 0})

    [reflection] = trial["reflections"]
    assert (reflection["quality_score"], reflection["model_score"]) == (0.6, 0.95)
    assert (trial["status"], trial["evidence_score"]) == ("partial", 1)
    assert "its width" in trial["answer"]


def test_something_merely_nice_to_have_starts_no_replan(research):
    trial = research(critique={**score_of(0.9), "nice_to_have": ["a photograph"]})

    assert (trial["status"], trial["plan_revisions"], trial["quality_score"]) == ("ok", 0, 0.9)


def test_a_lenient_critic_cannot_approve_an_unanswered_part(research):
    trial = research(
        plan=plan_of(QUESTION, "Who paints lighthouses?"), options={"max_plan_revisions": 0}
    )

    assert (trial["status"], trial["quality_score"], trial["coverage"]) == ("partial", 0.6, 0.5)
    assert trial["knowledge_gaps"] == ["Not found in the sources: Who paints lighthouses?"]


def test_a_sub_question_that_was_never_researched_is_a_gap(research):
    trial = research(
        plan=plan_of({"question": "How long is the Valley Viaduct?", "priority": 2}, QUESTION),
        options={"max_searches": 1},
    )

    assert trial.tavily.queries == [QUESTION]
    assert trial["knowledge_gaps"] == ["Not researched: How long is the Valley Viaduct?"]
    assert (trial["status"], trial["stop_reason"]) == ("partial", "budget:searches")


def test_deep_weighs_several_plans_and_records_its_choice(research):
    plans = [plan_of("town ferry"), plan_of(QUESTION), plan_of("bridge", "long")]
    trial = research(plan=plans, options={"depth": "deep"})

    assert (trial["selected_branch_id"], trial["budget_used"]["branches"]) == ("b2", 3)
    assert trial.tavily.queries == [QUESTION]


def test_no_results_means_no_answer_no_citation_and_no_passing_score(research):
    trial = research(pages={}, write=draft_of(fact("It is 950 m long.", "E1")))

    assert trial["status"] == "insufficient_evidence"
    assert "950" not in json.dumps(trial["reflections"])
    assert (trial["supporting_evidence"], trial["short_answer"]) == ([], None)
    assert trial["quality_score"] == 0
    assert trial["errors"] == []


def test_a_bad_search_key_stops_the_run_at_once(research):
    trial = research(intercept=lambda request: Response(401, {"detail": {"error": "Unauthorized"}}))

    assert (trial["state"], trial["status"]) == ("failed", "tool_error")
    assert "TAVILY_API_KEY" in trial["errors"][0]
    assert (len(trial.tavily.queries), trial.model.tasks()) == (1, ["plan"])


def test_a_search_that_failed_is_not_reported_as_finding_nothing(research):
    def throttle(request):
        if "Viaduct" in request.body["query"]:
            return Response(429, {"detail": {"error": "Slow down"}}, {"Retry-After": "0"})
        return None

    trial = research(plan=TWO_PARTS, intercept=throttle, options={"max_plan_revisions": 0})

    assert trial["knowledge_gaps"] == [
        "Could not be searched or read: How long is the Valley Viaduct?"
    ]
    assert "rate-limit" in trial["errors"][0]
    assert not any("Slow down" in prompt for prompt in trial.prompts("write"))


def test_each_number_leads_to_its_own_quote_after_a_replan_adds_a_source(research):
    trial = research(
        replan=plan_of("When does the town ferry sail?"), critique=[score_of(0.3), score_of(0.9)]
    )

    assert (trial["answer_round"], len(trial["supporting_evidence"])) == (2, 2)
    for number, cited in enumerate(trial["supporting_evidence"], 1):
        assert f"{cited['quote']} [{number}]" in trial["answer"]
