"""Compare our loop with one call, a ReAct loop and the textbook serial loop."""

import argparse
import sys
from pathlib import Path

from benchmarks.designs import accuracy, timing
from benchmarks.designs.catalog import DESIGNS, USUAL, Setup, in_own_process
from benchmarks.designs.stand_ins import Conditions
from core.errors import InvalidInputError, ResearchError
from core.evaluation.questions import load_questions


def main() -> None:
    shared = argparse.ArgumentParser(add_help=False)
    shared.add_argument(
        "--design", action="append", choices=DESIGNS, help="default: the first five"
    )
    parser = argparse.ArgumentParser(prog="python -m benchmarks.designs", description=__doc__)
    commands = parser.add_subparsers(required=True)

    answers = commands.add_parser("accuracy", parents=[shared], help="with a real model")
    answers.set_defaults(run=_accuracy)
    answers.add_argument("questions", type=Path, help="a file, or a folder as `eval` takes it")
    answers.add_argument("--model", required=True)
    answers.add_argument("--results", type=Path, required=True, help="a folder to save them in")
    answers.add_argument("--docs", type=Path, help="default: the corpus in the questions' folder")
    answers.add_argument("--limit", type=int, help="only the first questions")
    answers.add_argument("--table", action="store_true", help="ask nothing: show what is saved")

    waiting = commands.add_parser("time", parents=[shared], help="with stand-in services")
    waiting.set_defaults(run=_time)
    waiting.add_argument("--delay", type=float, default=1, help="seconds a call (default: 1)")
    waiting.add_argument("--runs", type=int, default=5, help="of each design (default: 5)")
    waiting.add_argument("--parts", type=int, choices=[1, 2, 3], default=3, help="of the question")
    waiting.add_argument("--page-words", type=int, default=1600, help="default: 1600")

    arguments = parser.parse_args()
    try:
        print(arguments.run(arguments))
    except ResearchError as error:
        sys.exit(str(error))


def _accuracy(arguments: argparse.Namespace) -> str:
    questions, corpus = load_questions(arguments.questions)
    questions = questions[: arguments.limit]
    if (docs := arguments.docs or corpus) is None:
        raise InvalidInputError("There is nothing to search", "name the documents with --docs")
    setup = Setup(arguments.model, docs=(str(docs.absolute()),))
    for design in [] if arguments.table else arguments.design or USUAL:
        saved = accuracy.saved_results(arguments.results, design, setup.model)
        if left := [one.question for one in questions if one.question not in saved]:
            in_own_process(accuracy.answer_all, design, left, setup, arguments.results)
    return accuracy.table(questions, arguments.results, setup.model)


def _time(arguments: argparse.Namespace) -> str:
    if arguments.runs < 1 or arguments.delay <= 0:
        raise InvalidInputError("There is nothing to time", "make --runs and --delay more than 0")
    conditions = Conditions(arguments.delay, arguments.parts, arguments.page_words)
    return timing.table(arguments.design or USUAL, conditions, arguments.runs)


if __name__ == "__main__":
    main()
