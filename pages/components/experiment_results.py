"""What an experiment found: its verdict, its measures, and each question's result."""

from collections import Counter
from collections.abc import Iterable

import streamlit as st

from core.evaluation.export import answer_words
from core.evaluation.measure_table import arm_names, measure_table
from core.evaluation.measures import LABELS
from core.evaluation.results import Arm, QuestionResult, Results
from core.evaluation.verdict import Conclusion, Decider, ExperimentVerdict
from core.runs.wording import STATUS_WORDS, count
from pages.components.badges import Badge
from pages.components.navigation import COMPARISON, RUN, change_address, link_to
from pages.components.rows import ROWS_PER_PAGE, paged, row
from pages.components.templating import show
from pages.components.text import show_aside, show_section

_TONES: dict[Conclusion, str] = {"helped": "good", "did_not_help": "mixed", "too_few": "quiet"}
_RESULTS = {"win": Badge("Win", "good"), "tie": Badge("Tie", "quiet"), "loss": Badge("Loss", "bad")}
_PLURALS = {"win": "Wins", "tie": "Ties", "loss": "Losses"}
_DECIDERS: dict[Decider, str] = {
    "expected_answer": "Judged by the expected answer",
    "failure": "One run failed",
    "votes": "Judged by blind votes",
    "coverage": "Judged by coverage alone, until someone votes",
    "identical": "The answers are identical",
}
_MAIN_MEASURES = {
    LABELS[name]
    for name in (
        *("right", "exact_match", "f1", "right_refusals", "evidence_found", "coverage"),
        *("failed", "cost_usd", "tokens", "seconds"),
    )
}


def show_verdict(verdict: ExperimentVerdict) -> None:
    show("verdict", tone=_TONES[verdict.conclusion], sentence=verdict.sentence)


def show_measures(results: Results) -> None:
    header, rows = measure_table(results)
    text = (
        "In brackets is the range where the true figure probably lies (the 95% interval). "
        "A run that could not finish scores zero."
    )
    if results.experiment.compare:
        text += " A difference whose range includes 0 may be chance."
    title = "The measures so far" if results.experiment.state == "running" else "The measures"
    show_section(title, text)
    main = [cells for cells in rows if cells[0] in _MAIN_MEASURES]
    show("table", name="The main measures", header=header, rows=main)
    with st.expander("More measures"):
        others = [cells for cells in rows if cells not in main]
        show("table", name="More measures", header=header, rows=others)
        show_aside("The agent's quality score is a self-assessment, so it decides nothing.")


def show_questions(results: Results) -> None:
    shown = results.questions
    if results.experiment.compare:
        text = "A win is a question on which second tries did better. Open one to see both runs."
        show_section("Question by question", text)
        counts = Counter[str](one.judgement.result for one in shown if one.judgement)
        show("figures", figures={label: counts[name] for name, label in _PLURALS.items()})
        if wanted := _result_input():
            shown = [one for one in shown if one.judgement and one.judgement.result == wanted]
            if not shown:
                show_aside(f"There are no {_PLURALS[wanted].lower()}.")
    else:
        show_section("Question by question")
    with paged(len(shown)) as offset:
        for result in shown[offset : offset + ROWS_PER_PAGE]:
            _show_question(results, result)


def _result_input() -> str | None:
    labels = {"all": "All", **_PLURALS}
    wanted = st.query_params.get("result", "")
    st.session_state["result"] = wanted if wanted in labels else "all"
    st.segmented_control(
        "Show",
        labels,
        format_func=labels.__getitem__,
        required=True,
        key="result",
        on_change=lambda: change_address({"result": st.session_state["result"], "page": None}),
        label_visibility="collapsed",
    )
    return wanted if wanted in _PLURALS else None


def _show_question(results: Results, result: QuestionResult) -> None:
    question, trials = result.question, result.trials
    expected = " or ".join(question.answers) if question.answerable else "That it is not found"
    details = [("Expected", expected)] if expected else []
    later = _answers(trial.b for trial in trials)
    if result.judgement:
        earlier = _answers(trial.a for trial in trials if trial.a)
        details += zip(arm_names(results), (earlier, later), strict=True)
        votes = sum(len(trial.votes) for trial in trials)
        badge = _RESULTS[result.judgement.result]
        facts = [_DECIDERS[result.judgement.decided_by], count(votes, "vote") if votes else ""]
    else:
        details.append(("Answer", later))
        badge, facts = _outcome(result), []
    with (
        row(trials[0].b.run_id, question.question, badge, facts, details),
        st.container(width="content", gap=None),
    ):
        for trial in trials:
            label = "Open" if results.experiment.repeats == 1 else f"Repeat {trial.repeat}"
            page = COMPARISON if trial.comparison_id else RUN
            link_to(page, trial.comparison_id or trial.b.run_id, label)


def _answers(repeats: Iterable[Arm]) -> str:
    given = Counter(map(answer_words, repeats))
    return "; ".join(f"{words}, {n} times" if n > 1 else words for words, n in given.items())


def _outcome(result: QuestionResult) -> Badge:
    scores = [trial.b.scores for trial in result.trials]
    if all(one.failed for one in scores):
        return Badge(STATUS_WORDS["tool_error"], "bad")
    if scores[0].correct is None:
        return Badge("No expected answer", "quiet")
    right = sum(bool(one.correct) for one in scores)
    if 0 < right < len(scores):
        return Badge(f"Right {right} of {len(scores)} times", "mixed")
    return Badge("Right", "good") if right else Badge("Wrong", "bad")
