"""How an answer was reached: the summary, the scores, the plan, each step and each draft."""

import streamlit as st

from core.records.run import NodeName, Run
from pages.components.answer import show_draft
from pages.components.charts import measured_chart, score_chart, show_chart
from pages.components.progress import show_plan
from pages.components.templating import show
from pages.components.text import show_aside, show_section

_STEP_NAMES: dict[NodeName, str] = {
    "planning": "Made a plan",
    "research": "Researched",
    "analysis": "Weighed the evidence",
    "synthesis": "Wrote a draft",
    "verification": "Checked the claims",
    "reflection": "Reviewed the draft",
    "replan": "Planned a second try",
}
_CRITERIA = {
    "completeness": "Completeness",
    "accuracy": "Accuracy",
    "coherence": "Coherence",
    "source_quality": "Source quality",
}


def show_reasoning(run: Run) -> None:
    if not run.reasoning_trace:
        return
    show_section("How it went", run.reasoning_summary)
    if run.reflections:
        _show_scores(run)
    if run.plan.steps:
        with st.expander("The plan"):
            show_plan(run)
    with st.expander("Step by step"):
        show("timeline", trace=run.reasoning_trace, names=_STEP_NAMES)
    for reflection in run.reflections:
        chosen = " (the answer given)" if reflection.round == run.answer_round else ""
        with st.expander(f"Draft from round {reflection.round}{chosen}"):
            show("review", reflection=reflection)
            show_draft(run, reflection)


def _show_scores(run: Run) -> None:
    assessed, measured = st.columns(2, gap="large")
    with assessed:
        show(
            "chart_title",
            title="Quality score",
            text="A self-assessment: the agent's opinion of its own draft.",
        )
        scores = [reflection.quality_score for reflection in run.reflections]
        show_chart(
            score_chart({"Quality score": scores}, run.settings.quality_threshold),
            key=f"scores-{run.id}",
            alt="The quality score of each round, and the score needed to pass",
        )
    with measured:
        show(
            "chart_title",
            title="Support and coverage",
            text="Measured: claims that passed, and parts answered.",
        )
        show_chart(
            measured_chart(run.reflections),
            key=f"measured-{run.id}",
            alt="The share of claims supported and of the question covered, in each round",
        )
    if any(getattr(each, name) is not None for each in run.reflections for name in _CRITERIA):
        show("criteria", reflections=run.reflections, criteria=_CRITERIA)
    else:
        show_aside("Completeness, accuracy, coherence and source quality were not scored.")
