from core.runs.experiments import new_experiment, run_experiment
from tests.evaluation.harbour import HARD, OPTIONS, QUESTIONS
from tests.pages.visit import expander, text, visit
from tests.servers import Response


def finish(workspace, **choices):
    experiment = new_experiment(workspace, QUESTIONS, OPTIONS, "harbour", **choices)
    run_experiment(workspace, experiment, QUESTIONS)


def test_pasted_questions_start_an_experiment_that_can_be_stopped_and_resumed(
    model, search, workspace
):
    app = visit("experiments")
    app.text_area(key="questions").set_value("How long is the pier? | 410 m\nWho built it?")
    app.selectbox(key="repeats").set_value(3)
    app.number_input(key="max_total_cost").set_value(0.01).run()
    assert "How long is the pier? 410 m" in text(expander(app, "2 questions, 1 with an expected"))
    assert "AI cost: at most $0.01" in text(app)

    app.button(key="start").click().run().run()
    assert workspace.experiments.count() == 1
    assert "Asked 0 of 6" in text(app)

    assert "Resume goes on from there" in text(app.button(key="stop").click().run())
    app.button(key="resume").click().run()
    assert len(workspace.experiments.running()) == 1
    assert "0 of 6 asked" in text(visit("experiments"))


def test_questions_that_cannot_be_read_start_nothing(model, search, workspace):
    app = visit("experiments")
    app.text_area(key="questions").set_value('{"question": "Why?"}\n{"question": ')

    app.button(key="start").click().run()

    assert "Line 2 of the pasted text" in text(app)
    assert workspace.experiments.count() == 0


def test_a_verdict_comes_with_measures_and_wins_that_open_their_runs(model, search, workspace):
    finish(workspace, compare=True)

    app = visit("experiment", id="harbour")
    assert "There are too few questions to tell" in text(app)
    assert "Right answers 2 50% (" in text(app)
    assert "Wins 1 Ties 2 Losses 0" in text(app)

    app.button_group(key="result").set_value("win").run()
    (link,) = [link for link in app.page_link if link.label == "Open"]
    assert HARD in text(visit("comparison", id=link.proto.query_string.removeprefix("id=")))


def test_each_pair_that_differs_is_voted_on_once(model, search, workspace):
    finish(workspace, compare=True, repeats=2)
    app = visit("vote", id="harbour")
    assert "2 pairs left" in text(app)

    app.button(key="vote-tie").click().run()
    app.button(key="next").click().run().button(key="vote-tie").click().run()

    assert "No pair is waiting for your vote" in text(app)
    assert "differ: 2. Voted on: 2." in text(visit("experiment", id="harbour"))


def test_an_experiment_whose_runs_fail_says_why(model, search, workspace):
    search.intercept = lambda request: Response(401, {"detail": {"error": "Unauthorized"}})
    finish(workspace)

    page = text(visit("experiment", id="harbour"))

    assert "3 of 3 runs could not finish" in page
    assert "The verdict" not in page
