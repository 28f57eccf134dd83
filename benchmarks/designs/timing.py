"""How long each design keeps someone waiting, when every service call takes a fixed time."""

import time
from collections.abc import Iterable
from dataclasses import dataclass
from statistics import median

from benchmarks.designs import catalog, stand_ins
from benchmarks.designs.catalog import Answer
from benchmarks.designs.stand_ins import Conditions
from benchmarks.designs.tables import markdown
from core.errors import ResearchError


@dataclass(frozen=True)
class _Timed:
    answer: Answer
    started: float
    ended: float
    processor_seconds: float
    peak_megabytes: float


def table(designs: Iterable[str], conditions: Conditions, runs: int) -> str:
    return markdown(_figures(design, conditions, runs) for design in designs)


def _figures(design: str, conditions: Conditions, runs: int) -> dict[str, str]:
    with stand_ins.running(conditions) as log:
        timed: list[_Timed] = catalog.in_own_process(_time_runs, design, conditions.question, runs)
    chains = [log.longest_chain(one.started, one.ended) for one in timed]
    seconds = [one.ended - one.started for one in timed]
    own = [took - n * log.delay_seconds for took, n in zip(seconds, chains, strict=True)]
    last = timed[-1]
    return {
        "Design": catalog.label(design),
        "Model calls": str(last.answer.model_calls),
        "Searches": str(last.answer.searches),
        "Waited for in turn": f"{median(chains):g}",
        "Time": f"{median(seconds):.2f} s",
        "Its own time": f"{median(own):.2f} s, {median(own) / median(seconds):.1%}",
        "Processor": f"{median(one.processor_seconds for one in timed):.2f} s",
        "Tokens": f"{last.answer.tokens:,}",
        "Peak memory": f"{last.peak_megabytes:.0f} MB",
    }


def _time_runs(design: str, question: str, runs: int) -> list[_Timed]:
    # The first run loads the libraries and makes the database.
    return [_time_run(design, question) for _ in range(runs + 1)][1:]


def _time_run(design: str, question: str) -> _Timed:
    started, processor = time.time(), time.process_time()
    given = catalog.answer(design, question, stand_ins.SETUP)
    if given.declined or not given.short_answer:
        raise ResearchError(f"{design} found no answer, so its time means nothing")
    processor = time.process_time() - processor
    return _Timed(given, started, time.time(), processor, catalog.peak_megabytes())
