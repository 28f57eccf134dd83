import pytest

from core.evaluation.export import export_by_id
from core.runs.compare import list_comparisons
from tests.pages.examples import stored_pair
from tests.pages.visit import markup, text, visit
from tests.sample_runs import finished_run


def start(app):
    app.text_area(key="question").set_value("How long is the bridge?")
    return app.button(key="compare").click().run()


def test_a_comparison_starts_once_and_can_be_stopped_and_resumed(workspace):
    app = visit("compare")
    assert "None yet" in text(app)

    start(app).run()
    (listed,) = list_comparisons(workspace)
    assert listed.id in app.query_params["id"]
    assert "No second tries Waiting to start" in text(app)

    app.button(key="stop").click().run()
    assert "This run was stopped" in text(app)
    app.button(key="resume").click().run()
    assert list_comparisons(workspace)[0].state == "queued"
    assert [link.proto.query_string for link in visit("compare").page_link][-1] == f"id={listed.id}"


def test_someone_who_wants_to_vote_first_never_sees_the_labelled_answers():
    app = visit("compare")
    app.checkbox(key="vote_first").check()

    page = text(start(app))

    assert "The answers are on their way" in page
    assert "second tries" not in page


def test_with_no_second_tries_there_is_nothing_to_compare(workspace):
    app = visit("compare")
    app.number_input(key="max_plan_revisions").set_value(0)

    assert "there is nothing to compare" in text(start(app))
    assert workspace.history.count() == 0


def test_a_finished_comparison_shows_what_was_gained_and_what_it_cost(workspace):
    app = visit("comparison", id=stored_pair(workspace))

    assert "<ins>The toll is &lt;b&gt;$5&lt;/b&gt; or $7.<span" in markup(app)
    for words in (
        "Claims gained (1)",
        "Gaps closed (1) The toll",
        "Extra time 15 s",
        "+600",
        "+$0.50",
    ):
        assert words in text(app)
    assert "A self-assessment" in text(app)
    assert "counted once: 25 s, 1,600 tokens, cost $0.75" in text(app)
    assert "<ins>" not in markup(app.toggle(key="marks").set_value(False).run())


def test_an_approved_first_round_is_said_so_and_needs_no_vote(workspace):
    a, b = (finished_run("It is long.", id=name, stop_reason="approved") for name in "ab")
    workspace.history.add(b, first_round=a)

    app = visit("comparison", id="a..b")

    assert "Round one was approved" in text(app)
    assert "vote" not in [button.key for button in app.button]
    assert "No vote is needed" in text(visit("vote", id="a..b"))


def test_a_failed_comparison_gives_the_cause(workspace):
    pair = stored_pair(workspace, state="failed", status="tool_error", errors=["The key is wrong."])

    assert "The key is wrong." in text(visit("comparison", id=pair))
    assert "nothing to vote on yet" in text(visit("vote", id=pair))


def test_any_two_past_runs_are_compared_with_the_settings_that_differ(workspace):
    quick = finished_run("It is long.", id="quick")
    deep = quick.settings.model_copy(
        update={"depth": "deep", "recency": "week", "max_searches": 80, "max_cost": 0.5}
    )
    workspace.history.add(quick)
    workspace.history.add(finished_run("It is 410 m long.", id="deep", settings=deep))
    app = visit("compare", run="quick")
    assert "Choose two different runs" in text(app.button(key="compare_past").click().run())

    app.selectbox(key="second-run").set_value("deep")
    app.button(key="compare_past").click().run()

    assert "These are separate runs" in text(app)
    assert (
        "Published At any time In the last week Depth Standard Deep "
        "Searches 40 80 Dollars No limit $0.50"
    ) in text(app)


def test_marked_answers_keep_their_tables_and_lists(workspace):
    answer = "| Span | Length |\n|---|---|\n| North | {} m long |\n\n- It is *very* {}."
    workspace.history.add(finished_run(answer=answer.format(410, "old"), id="a"))
    workspace.history.add(finished_run(answer=answer.format(415, "new"), id="b"))

    page = markup(visit("comparison", id="a..b"))
    exported = export_by_id(workspace, "a..b", "html").content.decode()

    assert '<td dir="auto"><ins>415</ins> m long</td>' in exported
    assert "<em>very</em> <del>old</del>.</li>" in exported
    assert "<td>North</td>\n<td><del>410</del> m long</td>" in page
    assert "<td>North</td>\n<td><ins>415</ins> m long</td>" in page
    assert "<li>It is <em>very</em> <ins>new</ins>.</li>" in page


def test_a_ballot_hides_the_settings_and_the_vote_goes_to_the_answer_chosen(workspace):
    pair = stored_pair(workspace)
    app = visit("vote", id=pair)
    for giveaway in ("second tr", "round 2", "pair-a", "pair-b", "partly", "0.9"):
        assert giveaway not in markup(app).lower()

    side = "A" if "toll" in text(app).partition("Answer B")[0] else "B"
    app.text_area(key="comment").set_value("It has the toll")
    app.button(key=f"vote-{side}").click().run()

    assert f"Answer {side} was “Up to 2 second tries”" in text(app)
    results = text(visit("comparison", id=pair))
    assert "No second tries 0 A tie 0 Up to 2 second tries 1" in results
    assert "It has the toll" in results


@pytest.mark.parametrize("page", ["comparison", "experiment", "vote"])
@pytest.mark.parametrize("query", [{}, {"id": "no..such"}])
def test_an_unknown_id_gets_a_page_that_says_so(page, query):
    assert f"There is no {page} at this address" in text(visit(page, **query))
