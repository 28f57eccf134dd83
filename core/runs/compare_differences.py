"""What changed between two runs: words, claims, sources, gaps, spend and settings."""

from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

from core.evidence.text import fold
from core.records.answer import Claim
from core.records.base import Record
from core.records.evidence import Evidence
from core.records.options import RunSettings
from core.records.run import Run, Usage
from core.runs.compare_marks import MarkedLine, mark_answers
from core.runs.setting_words import setting_label, setting_text

T = TypeVar("T")


class SettingChange(Record):
    name: str
    label: str
    a: str
    b: str


class Differences(Record):
    """From run `a` to run `b`."""

    identical: bool
    marked_a: list[MarkedLine]
    """The first answer. A changed piece is one that the second lacks."""
    marked_b: list[MarkedLine]
    claims_gained: list[Claim]
    claims_lost: list[Claim]
    sources_gained: list[Evidence]
    sources_lost: list[Evidence]
    gaps_closed: list[str]
    gaps_opened: list[str]
    extra: Usage
    """What `b` spent beyond `a`. Negative where it spent less."""
    settings: list[SettingChange]


def differences(a: Run, b: Run) -> Differences:
    marked_a, marked_b = mark_answers(a.answer, b.answer)
    closed = _only_in(a.knowledge_gaps, b.knowledge_gaps, _spelling)
    return Differences(
        identical=same_answer(a, b),
        marked_a=marked_a,
        marked_b=marked_b,
        claims_gained=_only_in(b.claims, a.claims, lambda claim: _spelling(claim.text)),
        claims_lost=_only_in(a.claims, b.claims, lambda claim: _spelling(claim.text)),
        sources_gained=_only_in(b.supporting_evidence, a.supporting_evidence, _source),
        sources_lost=_only_in(a.supporting_evidence, b.supporting_evidence, _source),
        # A run with no answer, or with another question, lacks these gaps but has closed none.
        gaps_closed=closed if b.claims and a.question == b.question else [],
        gaps_opened=_only_in(b.knowledge_gaps, a.knowledge_gaps, _spelling),
        extra=extra_usage(a.budget_used, b.budget_used),
        settings=_setting_changes(a.settings, b.settings),
    )


def same_answer(a: Run, b: Run) -> bool:
    """The same words, resting on the same quotes."""
    quotes_a, quotes_b = ([item.quote for item in run.supporting_evidence] for run in (a, b))
    return a.answer.split() == b.answer.split() and quotes_a == quotes_b


def extra_usage(a: Usage, b: Usage) -> Usage:
    return _combine([(b, 1), (a, -1)])


def total_usage(usages: Iterable[Usage]) -> Usage:
    return _combine([(usage, 1) for usage in usages])


def _combine(signed: Sequence[tuple[Usage, int]]) -> Usage:
    totals: dict[str, object] = {}
    for name in Usage.model_fields.keys() - {"tokens_estimated"}:
        amounts = [(getattr(usage, name), sign) for usage, sign in signed]
        known = all(amount is not None for amount, _ in amounts)
        totals[name] = round(sum(amount * sign for amount, sign in amounts), 10) if known else None
    estimated = any(usage.tokens_estimated for usage, _ in signed)
    return Usage.model_validate(totals | {"tokens_estimated": estimated})


def _only_in(items: Sequence[T], others: Sequence[T], key: Callable[[T], str]) -> list[T]:
    known = set(map(key, others))
    return list({key(item): item for item in items if key(item) not in known}.values())


def _source(evidence: Evidence) -> str:
    return evidence.source_id


def _spelling(text: str) -> str:
    return " ".join(fold(text).split()).rstrip(".")


def _setting_changes(a: RunSettings, b: RunSettings) -> list[SettingChange]:
    return [_setting_change(a, b, name) for name, value in a if value != getattr(b, name)]


def _setting_change(a: RunSettings, b: RunSettings, name: str) -> SettingChange:
    texts = [setting_text(settings, name) for settings in (a, b)]
    if texts[0] == texts[1]:
        # The short wording hides the difference, as with two files of one name.
        values = (getattr(a, name), getattr(b, name))
        texts = [", ".join(value) if isinstance(value, list) else str(value) for value in values]
    return SettingChange(name=name, label=setting_label(name), a=texts[0], b=texts[1])
