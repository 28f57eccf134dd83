"""The reading model as a run uses it: loaded at first need, and never holding up Stop."""

import threading
from collections.abc import Callable
from concurrent.futures import Future, wait
from dataclasses import dataclass

from core.models.stepwise.pointing import Span

_POLL_SECONDS = 0.1


@dataclass(frozen=True)
class ReadingModel:
    name: str
    check: Callable[[], None]
    """Raises once the run is stopped or out of time."""

    def find(self, question: str, text: str, lead_in: str = "") -> Span | None:
        self.check()
        found: Future[Span | None] = Future()

        def read() -> None:
            try:
                from core.models.extractive.loading import load_reading_model

                found.set_result(load_reading_model(self.name).find(question, text, lead_in))
            except Exception as error:
                found.set_exception(error)

        # A download cannot be interrupted, so it is left to finish for the next run.
        threading.Thread(target=read, name="reading-model", daemon=True).start()
        while not wait([found], _POLL_SECONDS).done:
            self.check()
        return found.result()
