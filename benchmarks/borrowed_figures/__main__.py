"""Whether a real figure, given to the wrong thing, gets into an answer. Needs the test tools."""

import argparse
import sys

from benchmarks.borrowed_figures.cases import PARTS
from benchmarks.borrowed_figures.rates import table
from benchmarks.designs.catalog import in_own_process
from core.errors import ResearchError


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="python -m benchmarks.borrowed_figures", description=__doc__
    )
    parser.add_argument("part", choices=PARTS)
    parser.add_argument("--checker", help="ollama:NAME or builtin (default: one that only vouches)")
    parser.add_argument("--show", action="store_true", help="print each sentence judged wrongly")
    arguments = parser.parse_args()
    if (arguments.checker or "").startswith("openai:"):
        parser.error("OpenAI's address is taken by the scripted writer, so use an Ollama model")
    try:
        print(in_own_process(table, arguments.part, arguments.checker, arguments.show))
    except ResearchError as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
