"""The networks as a run uses them: loaded at first need, and never holding up Stop."""

import threading
from collections.abc import Callable
from concurrent.futures import Future, wait
from dataclasses import dataclass
from typing import NamedTuple, TypeVar

from core.models.stepwise.pointing import Span
from core.settings import Settings

Result = TypeVar("Result")
Check = Callable[[], None]
"""Raises once the run is stopped or out of time."""

_POLL_SECONDS = 0.1


@dataclass(frozen=True)
class ReadingModel:
    name: str
    check: Check

    def find(self, question: str, text: str, lead_in: str = "") -> Span | None:
        def read() -> Span | None:
            from core.models.networks.loading import load_reading_model

            return load_reading_model(self.name).find(question, text, lead_in)

        return _until_stopped(read, self.check)


@dataclass(frozen=True)
class CheckingModel:
    name: str
    check: Check

    def chance(self, statement: str, text: str) -> float:
        def judge() -> float:
            from core.models.networks.loading import load_checking_model

            return load_checking_model(self.name).chance(statement, text)

        return _until_stopped(judge, self.check)


class Networks(NamedTuple):
    pointer: ReadingModel | None
    judge: CheckingModel | None


def networks_of(settings: Settings, check: Check) -> Networks:
    reading = settings.research_agent_reading_model
    checking = settings.research_agent_checking_model
    return Networks(
        ReadingModel(reading, check) if reading else None,
        CheckingModel(checking, check) if checking else None,
    )


def _until_stopped(work: Callable[[], Result], check: Check) -> Result:
    check()
    outcome: Future[Result] = Future()

    def run() -> None:
        try:
            outcome.set_result(work())
        except Exception as error:
            outcome.set_exception(error)

    # A download cannot be interrupted, so it is left to finish for the next run.
    threading.Thread(target=run, name="network", daemon=True).start()
    while not wait([outcome], _POLL_SECONDS).done:
        check()
    return outcome.result()
