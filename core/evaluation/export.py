"""An experiment as a web page or as CSV, and exporting whatever an id names."""

from collections.abc import Iterator, Mapping

from core.evaluation.measure_table import INTERVAL_NOTE, arm_names, measure_table, progress_sentence
from core.evaluation.results import Arm, QuestionResult, Results, experiment_results
from core.runs import wording
from core.runs.compare import is_comparison_id, open_comparison
from core.runs.export.comparison import export_comparison, vote_words, votes_won
from core.runs.export.document import (
    Block,
    Document,
    Heading,
    Paragraph,
    bullet_list,
    plain,
    plain_table,
    printable,
)
from core.runs.export.files import Export, export_run, export_table
from core.runs.export.spreadsheet import Cell
from core.runs.workspace import Workspace


def export_by_id(workspace: Workspace, record_id: str, format: str) -> Export:
    """A run, a comparison or an experiment. Raises InvalidInputError."""
    if is_comparison_id(record_id):
        comparison = open_comparison(workspace, record_id)
        votes = workspace.votes.on_pair(comparison.a.id, comparison.b.id)
        return export_comparison(comparison, votes, format)
    if workspace.experiments.find(record_id):
        results = experiment_results(workspace, record_id)
        document = Document(printable(results.experiment.name), list(_blocks(results)))
        return export_table("An experiment", record_id, document, list(_rows(results)), format)
    return export_run(workspace.history.get(record_id), format)


def _rows(results: Results) -> Iterator[Mapping[str, Cell]]:
    revisions = results.experiment.settings.max_plan_revisions
    for result in results.questions:
        for trial in result.trials:
            for arm in filter(None, (trial.a, trial.b)):
                yield {
                    "question_id": result.question.id,
                    "question": result.question.question,
                    "expected_answers": " | ".join(result.question.answers),
                    "repeat": trial.repeat,
                    "max_plan_revisions": revisions if arm is trial.b else 0,
                    "run_id": arm.run_id,
                    "status": arm.status,
                    "short_answer": arm.short_answer,
                    **arm.scores.model_dump(),
                    "votes_won": votes_won(arm.run_id, trial.votes),
                    "replanning": result.judgement.result if result.judgement else None,
                }


def _blocks(results: Results) -> Iterator[Block]:
    experiment, summary = results.experiment, results.summary
    settings = experiment.settings
    about = [wording.moment(experiment.created_at), settings.model, ", ".join(settings.sources)]
    yield Paragraph(plain(" · ".join(about)), "note")
    if verdict := summary.verdict:
        yield Paragraph(plain(verdict.sentence, bold=True))
        yield Paragraph(plain(verdict.counts))
    yield Paragraph(plain(progress_sentence(results)))
    yield plain_table(*measure_table(results))
    yield Paragraph(plain(f"{INTERVAL_NOTE} A failed run counts as a failure."), "note")
    yield Paragraph(plain(f"Spent in all: {wording.spend(summary.budget_used)}."), "note")
    yield Heading(plain("Questions"))
    columns = [*arm_names(results), "Second tries"] if experiment.compare else ["Answer"]
    yield plain_table(["Question", "Expected", *columns], map(_question_row, results.questions))
    votes = [
        f"{result.question.question} {vote_words(vote, names)}"
        for result in results.questions
        for trial in result.trials
        if trial.a
        for names in [dict(zip((trial.a.run_id, trial.b.run_id), arm_names(results), strict=True))]
        for vote in trial.votes
    ]
    yield from bullet_list("Blind votes", votes)
    small_print = f"Research Agent {settings.version}, experiment {experiment.id}."
    yield Paragraph(plain(small_print), "note")


def _question_row(result: QuestionResult) -> list[str]:
    question = result.question
    expected = " | ".join(question.answers) if question.answerable else "To decline"
    later = "; ".join(answer_words(trial.b) for trial in result.trials)
    if result.judgement is None:
        return [question.question, expected, later]
    earlier = "; ".join(answer_words(trial.a) for trial in result.trials if trial.a)
    return [question.question, expected, earlier, later, result.judgement.result.capitalize()]


def answer_words(arm: Arm) -> str:
    if arm.scores.failed:
        return "Failed"
    words = arm.short_answer or wording.STATUS_WORDS[arm.status]
    return words + {True: " (right)", False: " (wrong)", None: ""}[arm.scores.correct]
