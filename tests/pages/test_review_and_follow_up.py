from core.records.options import RunOptions
from core.runs.choices import example_questions
from core.runs.execute import execute_run
from core.runs.worker import submit_run
from tests.pages.visit import expander, text, visit

QUESTION = example_questions()[0]
ADDED = "When was the Gaia telescope launched?"


def executed(workspace, **options):
    submit_run(workspace, QUESTION, RunOptions(search=["sample"], **options), "first")
    return execute_run(workspace, "first")


def test_an_emptied_plan_is_refused_and_can_be_restored_and_extended(workspace):
    planned = [step.question for step in executed(workspace, review_plan=True).plan.steps]
    app = visit("run", id="first")
    for number in range(1, len(planned) + 1):
        app.button(key=f"remove-part-{number}").click().run()

    app.button(key="start_research").click().run()
    assert "give it 1 to 8" in text(app)
    assert workspace.history.get("first").state == "waiting"

    app.button(key="restore_plan").click().run()
    app.button(key="add_part").click().run()
    app.text_area[-1].set_value(ADDED)
    app.button(key="start_research").click().run()

    steps = execute_run(workspace, "first").plan.first_steps
    assert [step.question for step in steps] == [*planned, ADDED]


def test_edits_to_a_plan_outlive_the_visit(workspace):
    executed(workspace, review_plan=True)
    app = visit("run", id="first")
    app.text_area[0].set_value("What is Flask?")
    app.button(key="remove-part-2").click().run()
    app.button(key="add_part").click().run()
    app.text_area[-1].set_value(ADDED).run()

    reloaded = visit("run", id="first")

    assert [box.value for box in reloaded.text_area] == ["What is Flask?", ADDED]
    reloaded.button(key="restore_plan").click().run()
    planned = [step.question for step in workspace.history.get("first").plan.steps]
    assert [box.value for box in reloaded.text_area] == planned


def test_a_waiting_run_can_be_stopped(workspace):
    executed(workspace, review_plan=True)

    app = visit("run", id="first").button(key="stop").click().run()

    assert "This run was stopped" in text(app)


def test_a_follow_up_joins_the_thread_on_both_pages_and_in_history(workspace):
    executed(workspace)
    app = visit("run", id="first")
    assert "Tool calls 0 40" in text(expander(app, "Settings and usage"))
    assert "The question is empty" in text(app.button(key="ask_follow_up").click().run())

    app.text_input(key="follow_up-first").set_value("And Gaia?")
    app.button(key="ask_follow_up").click().run()

    assert f"Follows: {QUESTION}" in text(app)
    assert "This thread" in text(visit("run", id="first"))
    assert "Followed by: And Gaia?" in text(visit("history"))
