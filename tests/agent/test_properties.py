"""What holds for any input to the routing, the plan's repair and the parser of replies."""

import json

from hypothesis import given
from hypothesis import strategies as st

from core.evidence.text import words
from core.graph import routing
from core.graph.queries import MAX_QUERY_CHARACTERS
from core.graph.state import State
from core.graph.steps import ready_steps, repair_plan
from core.models import replies
from core.models.parsing import parse_reply
from core.records.options import RunSettings
from core.records.plan import Plan, SubQuestion
from core.records.roles import ProposedStep

WORDS = ["pier", "Pier?", "mill", "#1", "#2", "#9", "", "é", "x" * 350]
phrases = st.lists(st.sampled_from(WORDS), max_size=4).map(" ".join)
proposals = st.lists(
    st.builds(
        ProposedStep,
        question=phrases,
        queries=st.lists(phrases, max_size=4),
        action=st.sampled_from(["search", "compute"]),
        priority=st.integers(-1, 9),
        depends_on=st.lists(st.integers(-1, 8), max_size=3),
    ),
    max_size=7,
)
SHAPES = [replies.PlanReply, replies.ReadReply, replies.WriteReply, replies.CritiqueReply]
FIELDS = sorted({name for shape in [*SHAPES, replies.PlannedStep] for name in shape.model_fields})
any_json = st.recursive(
    st.none() | st.integers() | st.floats() | st.text() | st.just(10**400) | st.just("9" * 5000),
    lambda inner: st.lists(inner) | st.dictionaries(st.sampled_from(FIELDS), inner),
    max_leaves=12,
)
SCRAPS = [*'{}[]":,\\', "<think>", "</think>", "```json", "```", '"score"', "0.5", "null", "\n"]
scraps = st.lists(st.sampled_from(SCRAPS) | st.text(max_size=3), max_size=25).map("".join)


@given(proposals, st.integers(1, 5), st.lists(phrases, max_size=3))
def test_any_proposal_becomes_a_plan_that_can_be_run_to_its_end(proposal, most, sent):
    steps = repair_plan(proposal, most=most, question="How long?", sent=sent)

    assert [step.priority for step in steps] == list(range(1, len(steps) + 1))
    assert len(steps) <= most
    first_queries = [q for step in steps if not step.depends_on for q in step.queries]
    keys = [tuple(words(query)) for query in first_queries]
    assert len(set(keys) - {tuple(words(query)) for query in sent}) == len(keys)
    assert all(0 < len(q) <= MAX_QUERY_CHARACTERS for step in steps for q in step.queries)
    done = set()
    while ready := ready_steps(steps, done):
        assert all(set(step.depends_on) <= done for step in ready)
        done |= {step.id for step in ready}
        steps = [
            s.model_copy(update={"progress": "answered"}) if s.id in done else s for s in steps
        ]
    assert len(done) == len(steps)


@given(
    st.integers(1, 10),
    st.integers(0, 10),
    st.booleans(),
    st.none() | st.floats(0, 1),
    st.none() | st.integers(1, 200),
)
def test_the_routing_ends_within_the_step_limit_and_spends_nothing_once_out_of_budget(
    max_iterations, max_plan_revisions, review_plan, score, runs_out_at
):
    limits = RunSettings(
        max_iterations=max_iterations,
        max_plan_revisions=max_plan_revisions,
        review_plan=review_plan,
    )
    never_done = Plan(steps=[SubQuestion(id="q1", question="Where?", queries=["where"])])
    state = State(settings=limits, plan=never_done, evidence_score=score)
    fixed = {"review": "research", "research": "analysis"}
    fixed |= {"synthesis": "verification", "verification": "reflection"}
    node, visited = "planning", []
    while node != "__end__":
        visited.append(node)
        assert len(visited) < routing.recursion_limit(limits)
        if node == "research":
            assert not state.stop_reason and state.iteration_count < max_iterations
            out = runs_out_at is not None and len(visited) >= runs_out_at
            update = {"stop_reason": "budget:tokens" if out else None}
            state = state.changed({**update, "iteration_count": state.iteration_count + 1})
        elif node == "replan":
            state = state.changed({"plan_revisions": state.round, "iteration_count": 0})
        elif node == "reflection" and state.plan_revisions == max_plan_revisions:
            state = state.changed({"stop_reason": "revisions_used"})
        node = fixed.get(node) or getattr(routing, f"after_{node}")(state)

    assert visited[-3:] == ["synthesis", "verification", "reflection"]
    assert ("review" in visited) == review_plan


@given(scraps | any_json.map(json.dumps), st.sampled_from(SHAPES))
def test_any_text_is_a_reply_that_can_be_stored_or_is_none(text, shape):
    reply = parse_reply(text, shape)

    assert reply is None or json.loads(reply.model_dump_json()).keys() == shape.model_fields.keys()


@given(
    (st.text() | scraps).filter(lambda text: "\0" not in text),
    st.sampled_from(["", '<think>try {"question": "no"}</think>', "musing</think>", "Here it is:"]),
    st.sampled_from(["{}", "```json\n{}\n```", "```\n{}\n```\nAnything else?"]),
)
def test_the_real_reply_is_found_however_it_is_wrapped(question, opening, fence):
    text = f"{opening}\n{fence.format(json.dumps({'question': question}))}"

    assert parse_reply(text, replies.RestateReply) == replies.RestateReply(question=question)


def test_half_a_character_or_an_enormous_number_breaks_nothing():
    half = parse_reply(r'{"question": "pier \ud83d\u0000"}', replies.RestateReply)
    enormous = parse_reply(f'{{"score": {10**400}}}', replies.CritiqueReply)

    assert half.model_dump_json() == '{"question":"pier ?"}'
    assert enormous is None or enormous.score is None
