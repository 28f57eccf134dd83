"""`eval`, and what `resume`, `cancel` and `show` do with an experiment."""

from __future__ import annotations

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from core.errors import InvalidInputError
from research_agent.commands import INTERRUPTED, Commands, add_command, print_json
from research_agent.commands.run_options import add_run_options, run_options
from research_agent.terminal import print_problems, print_table, say

if TYPE_CHECKING:
    from core.evaluation.results import Results
    from core.records.experiment import Experiment, Question
    from core.records.run import Run
    from core.runs.workspace import Workspace


def add_commands(commands: Commands) -> None:
    parser = add_command(commands, "eval", "ask many questions and score the answers", _evaluate)
    add = parser.add_argument
    add(
        "questions",
        metavar="QUESTIONS",
        help="a text, CSV, Excel or JSON Lines file, "
        "or a folder with questions.jsonl and corpus.jsonl",
    )
    add("--compare", action="store_true", help="0 revisions beside 2, with a verdict")
    add("--limit", type=int, metavar="N", help="ask only the first N questions")
    add("--repeats", type=int, default=1, metavar="N", help="ask each question N times")
    add("--max-total-cost", type=float, metavar="USD", help="most dollars for all runs together")
    add_run_options(parser)


def _evaluate(arguments: argparse.Namespace) -> int:
    options = run_options(arguments)
    if arguments.limit is not None and arguments.limit < 1:
        raise InvalidInputError(f"--limit cannot be {arguments.limit}", "use 1 or more")

    from core.evaluation.questions import load_questions
    from core.runs.experiments import most_experiment_cost_usd, new_experiment
    from core.runs.start import new_run_id
    from core.runs.wording import dollars
    from core.runs.workspace import open_workspace

    path = Path(arguments.questions)
    questions, corpus = load_questions(path)
    questions = questions[: arguments.limit]
    if corpus and not options.docs and not options.search:
        options = options.model_copy(update={"docs": [str(corpus)]})
    workspace = open_workspace()
    plan = {"compare": arguments.compare, "max_total_cost": arguments.max_total_cost}
    name = "/".join(path.resolve().parts[1:][-2:])
    experiment = new_experiment(
        workspace, questions, options, new_run_id(), name=name, repeats=arguments.repeats, **plan
    )
    most = most_experiment_cost_usd(workspace, options, experiment.trial_count, **plan)
    expected = sum(bool(one.answers) or not one.answerable for one in questions)
    say(
        f"Experiment {experiment.id}: {experiment.settings.model}; questions: {len(questions)}, "
        f"with an expected answer: {expected}; the most it can cost: {dollars(most)}.\n"
        f"If it is interrupted: research-agent resume {experiment.id}",
        sys.stderr,
    )
    return run_and_report(workspace, experiment, questions, as_json=arguments.json)


def run_and_report(
    workspace: Workspace,
    experiment: Experiment,
    questions: Sequence[Question] = (),
    *,
    as_json: bool,
) -> int:
    from core.evaluation.results import experiment_progress
    from core.runs import wording
    from core.runs.experiments import run_experiment

    def print_progress(run: Run) -> None:
        progress = experiment_progress(workspace, experiment.id)
        count = f"{progress.done}/{experiment.trial_count}"
        spent = wording.dollars(progress.budget_used.cost_usd)
        question = wording.shorten(run.question, 70)
        say(f"  {count} ({spent}) {wording.status_words(run)}: {question}", sys.stderr)
        print_problems(run)

    try:
        run_experiment(workspace, experiment, questions, print_progress)
    except KeyboardInterrupt:
        report_experiment(workspace, experiment.id, as_json=as_json)
        return INTERRUPTED
    return report_experiment(workspace, experiment.id, as_json=as_json)


def stop_and_report(workspace: Workspace, experiment_id: str, *, as_json: bool) -> int:
    from core.runs.experiments import stop_experiment

    stop_experiment(workspace, experiment_id)
    return report_experiment(workspace, experiment_id, as_json=as_json)


def report_experiment(workspace: Workspace, experiment_id: str, *, as_json: bool) -> int:
    from core.evaluation.results import experiment_results, experiment_runs

    results = experiment_results(workspace, experiment_id)
    if as_json:
        runs = [
            {"question_id": question.id, "repeat": repeat, **run.model_dump(mode="json")}
            for question, repeat, run in experiment_runs(workspace, experiment_id)
        ]
        print_json({"summary": results.summary.model_dump(mode="json"), "runs": runs})
    else:
        _print_results(results)
    # A failed run is a result like any other, unless there is no other.
    failed = results.summary.measures.get("failed")
    return 1 if failed and failed.value == 1 else 0


def _print_results(results: Results) -> None:
    from core.evaluation.measure_table import INTERVAL_NOTE, measure_table, progress_sentence
    from core.runs.wording import spend

    summary = results.summary
    print_table(*measure_table(results))
    say(f"{INTERVAL_NOTE}\n\nExperiment {summary.id}. {progress_sentence(results)}")
    say(f"Spent in all: {spend(summary.budget_used)}.")
    if verdict := summary.verdict:
        say(f"\n{verdict.counts}\n{verdict.sentence}")
    if summary.state in ("cancelled", "failed"):
        say(f"To go on: research-agent resume {summary.id}")
