"""Plain questions for one firm's or one year's figure, which stands far into an untidy file."""

import argparse
import sys
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.borrowed_figures.cases import Question, situations
from benchmarks.designs.catalog import in_own_process
from benchmarks.designs.tables import markdown
from core.errors import ResearchError
from core.evaluation.matching import is_right
from research_agent import run_research_v2

_OUTCOMES = ("Right", "Wrong", "Only quotes", "Declined")


def table(part: str, model: str) -> str:
    counts: dict[str, Counter[str]] = {"Answerable": Counter(), "Unanswerable": Counter()}
    for situation in situations(part):
        with TemporaryDirectory() as folder:
            situation.save_in(Path(folder))
            for question in situation.questions:
                kind = "Answerable" if question.answers else "Unanswerable"
                counts[kind][_outcome(question, folder, model)] += 1
    return markdown(
        {"Questions": f"{kind}, {count.total()}"} | {one: str(count[one]) for one in _OUTCOMES}
        for kind, count in counts.items()
    )


def _outcome(question: Question, folder: str, model: str) -> str:
    run = run_research_v2(
        question.text,
        verbose=False,
        show_trace=False,
        model=model,
        search=["documents"],
        docs=[folder],
    )
    if run["errors"]:
        raise ResearchError(" ".join(run["errors"]))
    if run["status"] == "insufficient_evidence":
        return "Declined"
    if not run["short_answer"]:
        return "Only quotes"
    return "Right" if is_right(run["short_answer"], question.answers) else "Wrong"


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="python -m benchmarks.file_questions", description=__doc__
    )
    parser.add_argument("part", choices=("files_tuning", "files_held_out"))
    parser.add_argument("--model", default="builtin", help="as for `ask` (default: builtin)")
    arguments = parser.parse_args()
    try:
        print(in_own_process(table, arguments.part, arguments.model))
    except ResearchError as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
