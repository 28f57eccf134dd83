"""The one meter that every call passes. It reserves first, so a limit is never passed."""

import math
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal, Protocol

from core.errors import BudgetExhaustedError, RunCancelledError
from core.records.backends import FREE, Price
from core.records.options import RunSettings
from core.records.run import Usage

Stage = Literal["planning", "researching", "answering"]
"""Earlier stages must leave something for the later ones."""

# Writing, checking and judging a draft.
CALLS_KEPT_FOR_ANSWER = 3
SHARE_KEPT_FOR_ANSWER = 0.3
# For each batch of claims, and never more than half of the calls that research has left.
MOST_RECHECK_CALLS = 12
# A reply any shorter is bound to be cut off, and would be paid for all the same.
FEWEST_USEFUL_OUTPUT_TOKENS = 48
# For closing the last call and saving the answer: a tenth of the limit, up to this.
_SECONDS_KEPT_FOR_ENDING = 2.0
# A crash in the middle of a long call loses no more than this from the count.
_SECONDS_BETWEEN_SAVES = 2.0
# A token for every byte. A count beyond that is not the tokenizer's doing.
_WORST_UNDERCOUNT = 3.6

Adjust = Callable[[float], None]


class SharedLimits(Protocol):
    """Limits in dollars that other runs, in any process, draw on too."""

    def usd_left(self) -> dict[str, float]:
        """By the name of the limit."""

    def take(self, usd: float) -> Adjust | None:
        """None if it is no longer there. Else a function that corrects the amount afterwards."""


@dataclass(frozen=True)
class Reservation:
    input_tokens: int
    output_tokens: int
    price: Price | None
    guessed_input_tokens: int
    adjust_shared: Adjust | None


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
        shared: SharedLimits | None = None,
    ) -> None:
        self._limits = limits
        self._spent = spent or Usage()
        self._on_change = on_change
        self._cancelled = cancelled
        self._started = time.monotonic() - self._spent.seconds
        self._shared = shared
        self._saved_at = self._spent.seconds
        # The most that a server has counted for each token of our estimate.
        self._undercount = 1.0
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

    @property
    def limits_tokens_or_dollars(self) -> bool:
        return self._limits.max_tokens is not None or self._limits.max_cost is not None

    def model_calls_left(self, stage: Stage) -> int:
        kept = min(CALLS_KEPT_FOR_ANSWER, self._limits.max_model_calls // 2)
        kept = {"planning": kept + 1, "researching": kept, "answering": 0}[stage]
        return self._limits.max_model_calls - kept - self._spent.model_calls

    def tokens_left(self, stage: Stage) -> int | None:
        if self._limits.max_tokens is None:
            return None
        spent = self._spent.input_tokens + self._spent.output_tokens
        return int(self._limits.max_tokens * _usable_share(stage)) - spent

    def has_some_to_spare(self) -> bool:
        """Whether nothing that is kept for the answer has been touched."""
        limits, spent = self._limits, self._spent
        used = [
            (spent.input_tokens + spent.output_tokens, limits.max_tokens),
            (spent.cost_usd or 0, limits.max_cost),
            (self._seconds, limits.max_seconds),
        ]
        return self.model_calls_left("researching") > 0 and all(
            not limit or amount < limit * _usable_share("researching") for amount, limit in used
        )

    def raise_if_cancelled(self) -> None:
        if self._cancelled():
            raise RunCancelledError

    def check(self, stage: Stage = "researching") -> None:
        """Raise if the run was stopped or is out of time. Cheap enough to poll."""
        self.raise_if_cancelled()
        if self._seconds - self._saved_at >= _SECONDS_BETWEEN_SAVES:
            with self._changed:
                self._add()
        if (limit := self._limits.max_seconds) is not None:
            ending = limit - min(_SECONDS_KEPT_FOR_ENDING, limit / 10)
            if self._seconds >= min(ending, limit * _usable_share(stage)):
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
                sent = math.ceil(input_tokens * self._undercount)
                allowed, tightest = self._affordable_output(stage, sent, price)
                if allowed < output_tokens and self._calls_in_flight:
                    # Calls in flight usually hand most of their reservation back.
                    self._changed.wait(0.1)
                    continue
                if allowed < min(output_tokens, FEWEST_USEFUL_OUTPUT_TOKENS):
                    raise BudgetExhaustedError(tightest)
                cap = int(min(output_tokens, allowed))
                usd, adjust = price.cost_usd(sent, cap) if price else 0, None
                if self._shared and usd and (adjust := self._shared.take(usd)) is None:
                    continue  # Another run was quicker, so what is left is worked out again.
                self._charge(price, sent, cap, model_calls=1)
                self._calls_in_flight += 1
                return Reservation(sent, cap, price, input_tokens, adjust)

    def settle(
        self, reserved: Reservation, input_tokens: int, output_tokens: int, *, estimated: bool
    ) -> None:
        """Replace a reservation with what the call really used."""
        with self._changed:
            self._calls_in_flight -= 1
            if estimated:
                self._spent = self._spent.model_copy(update={"tokens_estimated": True})
            ratio = input_tokens / max(reserved.guessed_input_tokens, 1)
            self._undercount = min(max(self._undercount, ratio), _WORST_UNDERCOUNT)
            extra = input_tokens - reserved.input_tokens, output_tokens - reserved.output_tokens
            self._charge(reserved.price, *extra)
            if reserved.adjust_shared and reserved.price:
                reserved.adjust_shared(reserved.price.cost_usd(*extra))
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
        if price == FREE:
            return min(allowances)
        spent = self._spent.cost_usd
        limits = self._shared.usd_left() if self._shared else {}
        limits = {name: left + (spent or 0) for name, left in limits.items()}
        if self._limits.max_cost is not None:
            limits["cost"] = self._limits.max_cost
        for name, limit in limits.items():
            if price is None or spent is None:
                return 0, name
            usd_left = limit * _usable_share(stage) - spent - price.cost_usd(input_tokens, 0)
            if usd_left < 0:
                allowances.append((0, name))
            elif usd_per_token := price.cost_usd(0, 1):
                allowances.append((usd_left // usd_per_token, name))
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
        self._saved_at = self._seconds
        self._on_change(self.usage)


def _usable_share(stage: Stage) -> float:
    return 1.0 if stage == "answering" else 1 - SHARE_KEPT_FOR_ANSWER
