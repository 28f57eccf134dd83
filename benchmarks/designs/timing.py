"""How long each design keeps someone waiting, when every service call takes a fixed time."""

import time
from collections.abc import Iterable
from statistics import median

from benchmarks.designs import catalog, stand_ins
from benchmarks.designs.catalog import Answer
from benchmarks.designs.stand_ins import Conditions
from benchmarks.designs.tables import markdown
from core.errors import ResearchError


def table(designs: Iterable[str], conditions: Conditions, runs: int) -> str:
    return markdown(_figures(design, conditions, runs) for design in designs)


def _figures(design: str, conditions: Conditions, runs: int) -> dict[str, str]:
    with stand_ins.running(conditions) as log:
        timed, megabytes = catalog.in_own_process(_time_runs, design, conditions.question, runs)
    chains = [log.longest_chain(started, ended) for started, ended, _ in timed]
    seconds = [ended - started for started, ended, _ in timed]
    own = [took - n * log.delay_seconds for took, n in zip(seconds, chains, strict=True)]
    given = timed[-1][2]
    return {
        "Design": catalog.label(design),
        "Model calls": str(given.model_calls),
        "Searches": str(given.searches),
        "Waited for in turn": str(max(chains)),
        "Time": f"{median(seconds):.2f} s",
        "Its own time": f"{median(own):.2f} s, {median(own) / median(seconds):.1%}",
        "Tokens": f"{given.tokens:,}",
        "Peak memory": f"{megabytes:.0f} MB",
    }


def _time_runs(
    design: str, question: str, runs: int
) -> tuple[list[tuple[float, float, Answer]], float]:
    timed = []
    for _ in range(runs + 1):
        started = time.time()
        given = catalog.answer(design, question, stand_ins.SETUP)
        timed.append((started, time.time(), given))
        if given.declined or not given.short_answer:
            raise ResearchError(f"{design} found no answer, so its time means nothing")
    # The first run loads the libraries and makes the database.
    return timed[1:], catalog.peak_megabytes()
