"""The one meter that every call passes. It reserves first, so a limit is never passed."""

import threading
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from core.errors import BudgetExhaustedError, RunCancelledError
from core.records.backends import Price
from core.records.options import RunSettings
from core.records.run import Usage

Stage = Literal["planning", "researching", "answering"]
"""Earlier stages must leave something for the later ones."""

# Writing, checking and judging a draft.
CALLS_KEPT_FOR_ANSWER = 3
SHARE_KEPT_FOR_ANSWER = 0.3
# A reply any shorter is bound to be cut off, and would be paid for all the same.
FEWEST_USEFUL_OUTPUT_TOKENS = 48


@dataclass(frozen=True)
class Reservation:
    input_tokens: int
    output_tokens: int
    price: Price | None


class Meter:
    """Safe to share between threads.

    A reservation counts as spent until it is settled, and `on_change` sees it before the
    call goes out. So parallel calls cannot overdraw, and a crash cannot reset the count.
    """

    def __init__(
        self,
        limits: RunSettings,
        spent: Usage | None = None,
        *,
        on_change: Callable[[Usage], None] = lambda usage: None,
        cancelled: Callable[[], bool] = lambda: False,
    ) -> None:
        self._limits = limits
        self._spent = spent or Usage()
        self._on_change = on_change
        self._cancelled = cancelled
        self._started = time.monotonic() - self._spent.seconds
        self._calls_in_flight = 0
        self._changed = threading.Condition()

    @property
    def usage(self) -> Usage:
        return self._spent.model_copy(update={"seconds": round(self._seconds, 3)})

    @property
    def searches_left(self) -> int:
        return self._limits.max_searches - self._spent.retrieval_calls

    @property
    def tool_calls_left(self) -> int:
        return self._limits.max_tool_calls - self._spent.tool_calls

    def model_calls_left(self, stage: Stage) -> int:
        kept = min(CALLS_KEPT_FOR_ANSWER, self._limits.max_model_calls // 2)
        kept = {"planning": kept + 1, "researching": kept, "answering": 0}[stage]
        return self._limits.max_model_calls - kept - self._spent.model_calls

    def tokens_left(self, stage: Stage) -> int | None:
        if self._limits.max_tokens is None:
            return None
        spent = self._spent.input_tokens + self._spent.output_tokens
        return int(self._limits.max_tokens * _usable_share(stage)) - spent

    def raise_if_cancelled(self) -> None:
        if self._cancelled():
            raise RunCancelledError

    def check(self, stage: Stage = "researching") -> None:
        """Raise if the run was stopped or is out of time. Cheap enough to poll."""
        self.raise_if_cancelled()
        limit = self._limits.max_seconds
        if limit is not None and self._seconds >= limit * _usable_share(stage):
            raise BudgetExhaustedError("seconds")

    def count_search(self) -> None:
        self.check()
        with self._changed:
            if self.searches_left <= 0:
                raise BudgetExhaustedError("searches")
            self._add(retrieval_calls=1)

    def count_tool_call(self) -> None:
        self.check()
        with self._changed:
            if self.tool_calls_left <= 0:
                raise BudgetExhaustedError("tool_calls")
            self._add(tool_calls=1)

    def count_computation(self) -> None:
        with self._changed:
            if self._spent.computation_calls >= self._limits.max_computations:
                raise BudgetExhaustedError("computations")
            self._add(computation_calls=1)

    def record_progress(self, **totals: int) -> None:
        """Totals, not increments: a step that is repeated after a crash counts once."""
        with self._changed:
            self._add(**{name: n - getattr(self._spent, name) for name, n in totals.items()})

    def reserve(
        self, stage: Stage, input_tokens: int, output_tokens: int, price: Price | None
    ) -> Reservation:
        """Reserve one model call, with its output shrunk to what is left."""
        with self._changed:
            while True:
                self.check(stage)
                if self.model_calls_left(stage) <= 0:
                    raise BudgetExhaustedError("model_calls")
                allowed, tightest = self._affordable_output(stage, input_tokens, price)
                if allowed >= output_tokens or not self._calls_in_flight:
                    break
                # Calls in flight usually hand most of their reservation back.
                self._changed.wait(0.1)
            if allowed < min(output_tokens, FEWEST_USEFUL_OUTPUT_TOKENS):
                raise BudgetExhaustedError(tightest)
            reservation = Reservation(input_tokens, int(min(output_tokens, allowed)), price)
            self._calls_in_flight += 1
            self._charge(price, input_tokens, reservation.output_tokens, model_calls=1)
            return reservation

    def settle(
        self, reserved: Reservation, input_tokens: int, output_tokens: int, *, estimated: bool
    ) -> None:
        """Replace a reservation with what the call really used."""
        with self._changed:
            self._calls_in_flight -= 1
            if estimated:
                self._spent = self._spent.model_copy(update={"tokens_estimated": True})
            self._charge(
                reserved.price,
                input_tokens - reserved.input_tokens,
                output_tokens - reserved.output_tokens,
            )
            self._changed.notify_all()

    @property
    def _seconds(self) -> float:
        return time.monotonic() - self._started

    def _affordable_output(
        self, stage: Stage, input_tokens: int, price: Price | None
    ) -> tuple[float, str]:
        """The most output tokens that fit, and the limit that decides it."""
        allowances = [(float("inf"), "tokens")]
        if (tokens_left := self.tokens_left(stage)) is not None:
            allowances.append((tokens_left - input_tokens, "tokens"))
        if self._limits.max_cost is not None:
            if price is None or self._spent.cost_usd is None:
                return 0, "cost"
            usd_left = self._limits.max_cost * _usable_share(stage) - self._spent.cost_usd
            if usd_per_token := price.cost_usd(0, 1):
                usd_left -= price.cost_usd(input_tokens, 0)
                allowances.append((usd_left // usd_per_token, "cost"))
        return min(allowances)

    def _charge(
        self, price: Price | None, input_tokens: int, output_tokens: int, model_calls: int = 0
    ) -> None:
        cost = self._spent.cost_usd
        if price is None or cost is None:
            cost = None
        else:
            cost = round(cost + price.cost_usd(input_tokens, output_tokens), 10)
        self._spent = self._spent.model_copy(update={"cost_usd": cost})
        self._add(model_calls=model_calls, input_tokens=input_tokens, output_tokens=output_tokens)

    def _add(self, **amounts: int) -> None:
        totals = {name: getattr(self._spent, name) + amount for name, amount in amounts.items()}
        self._spent = self._spent.model_copy(update=totals)
        self._on_change(self.usage)


def _usable_share(stage: Stage) -> float:
    return 1.0 if stage == "answering" else 1 - SHARE_KEPT_FOR_ANSWER
