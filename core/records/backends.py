"""What is known about a model or source before a run uses it."""

from core.records.base import Record


class Price(Record):
    usd_per_million_input_tokens: float
    usd_per_million_output_tokens: float

    def cost_usd(self, input_tokens: int, output_tokens: int) -> float:
        return (
            input_tokens * self.usd_per_million_input_tokens
            + output_tokens * self.usd_per_million_output_tokens
        ) / 1e6


FREE = Price(usd_per_million_input_tokens=0, usd_per_million_output_tokens=0)


class Choice(Record):
    """A model or source to offer."""

    name: str
    label: str


class Diagnosis(Record):
    """One line of `doctor`: whether something works and, if not, how to fix it."""

    name: str
    ok: bool
    detail: str
