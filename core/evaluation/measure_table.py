"""An experiment's measures as a table of words, for a page, a file or a terminal."""

from core.evaluation.intervals import Estimate
from core.evaluation.measures import LABELS, SHARES
from core.evaluation.results import Results
from core.runs import wording

INTERVAL_NOTE = "In brackets: the 95% interval, over questions. Repeats are averaged first."


def measure_table(results: Results) -> tuple[list[str], list[list[str]]]:
    """The header and the rows."""
    summary = results.summary
    if summary.baseline is None or summary.gains is None:
        header, columns = ["Result"], [summary.measures]
    else:
        header = [*arm_names(results), "Difference"]
        columns = [summary.baseline, summary.measures, summary.gains]
    rows = [
        [
            label,
            str(summary.measures[name].n),
            *(_words(name, column.get(name), column is summary.gains) for column in columns),
        ]
        for name, label in LABELS.items()
        if name in summary.measures
    ]
    return ["Measure", "Questions", *header], rows


def arm_names(results: Results) -> tuple[str, str]:
    revisions = results.experiment.settings.max_plan_revisions
    return wording.second_tries(0), wording.second_tries(revisions)


def progress_sentence(results: Results) -> str:
    experiment, summary = results.experiment, results.summary
    ending = {
        "running": "Still running",
        "cancelled": "Stopped at the day's limit in dollars" if summary.stop_reason else "Stopped",
        "failed": "Interrupted",
        "finished": "Ended at the total limit in dollars" if summary.stop_reason else "Finished",
    }[experiment.state]
    sentence = (
        f"{ending}: {summary.questions} of {experiment.question_count} questions have a result"
    )
    if experiment.repeats > 1:
        sentence += f", with up to {experiment.repeats} repeats each"
    if summary.left_out:
        sentence += f"; runs left out because they were stopped or deleted: {summary.left_out}"
    return f"{sentence}."


def _words(name: str, estimate: Estimate | None, is_gain: bool) -> str:
    if estimate is None:
        return ""

    def figure(value: float) -> str:
        sign = "+" if is_gain and value > 0 else ""
        if name in SHARES:
            return f"{sign}{round(value * 100)}{'' if is_gain else '%'}"
        if name.endswith("cost_usd"):
            return sign + wording.dollars(value)
        if name.endswith("tokens"):
            return f"{sign}{round(value):,}"
        return f"{sign}{round(value, 1) or 0:,} s" if name.endswith("seconds") else f"{value:.2f}"

    text = figure(estimate.value) + (" points" if is_gain and name in SHARES else "")
    if estimate.low is None or estimate.high is None or estimate.low == estimate.high:
        return text
    return f"{text} ({figure(estimate.low)} to {figure(estimate.high)})"
