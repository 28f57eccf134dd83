"""How one run did on one question."""

from core.evaluation.matching import f1, is_exact, is_right
from core.records.base import Record
from core.records.experiment import Question
from core.records.run import Run

EARLY_PASSAGES = 15


class Scores(Record):
    """A score is None where the question gives nothing to measure it by."""

    right: bool | None = None
    exact_match: bool | None = None
    f1: float | None = None
    right_refusals: bool | None = None
    wrong_refusals: bool | None = None
    evidence_found: bool | None = None
    evidence_in_first_15: bool | None = None
    cites_needed_passage: bool | None = None
    conflicts_shown: bool | None = None
    false_conflicts: bool | None = None
    coverage: float = 0.0
    failed: bool = False
    quality_score: float | None = None
    cost_usd: float | None = None
    tokens: int = 0
    seconds: float = 0.0

    @property
    def correct(self) -> bool | None:
        """It gave an expected answer, or declined where that was expected."""
        return self.right_refusals if self.right is None else self.right


def score_run(question: Question, run: Run) -> Scores:
    """A run that failed or was stopped earns nothing, whatever it had by then."""
    failed = run.state != "finished" or run.status in ("tool_error", "invalid_input")
    declined = not failed and run.status == "insufficient_evidence"
    usage = run.budget_used
    scores: dict[str, object] = {
        "failed": failed,
        "quality_score": run.quality_score,
        "coverage": 0.0 if failed else run.coverage or 0.0,
        "cost_usd": usage.cost_usd,
        "tokens": usage.input_tokens + usage.output_tokens,
        "seconds": usage.seconds,
    }
    if not question.answerable:
        return Scores.model_validate(scores | {"right_refusals": declined})
    if question.answers:
        given = "" if failed else run.short_answer or ""
        scores["right"] = is_right(given, question.answers)
        scores["exact_match"] = is_exact(given, question.answers)
        scores["f1"] = f1(given, question.answers)
        scores["wrong_refusals"] = declined
    if needed := set(question.supporting):
        read = [] if failed else [passage.source_id for passage in run.passages_read]
        cited = set() if failed else {item.source_id for item in run.supporting_evidence}
        scores["evidence_found"] = needed <= set(read)
        scores["evidence_in_first_15"] = needed <= set(read[:EARLY_PASSAGES])
        scores["cites_needed_passage"] = bool(needed & cited)
    if question.has_conflict:
        scores["conflicts_shown"] = not failed and bool(run.contradictions)
    elif question.has_conflict is not None:
        scores["false_conflicts"] = bool(run.contradictions)
    return Scores.model_validate(scores)
