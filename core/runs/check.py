"""The verifier alone: does each source support its claim?"""

from collections.abc import Iterator, Sequence

from core.budget import Meter
from core.errors import UnreadableReplyError
from core.evidence.batching import in_batches
from core.evidence.instructions import without_instructions
from core.evidence.marks import without_citation_marks
from core.evidence.mismatch import find_mismatch, known_name_words
from core.evidence.overlap import is_whole_quote
from core.evidence.ranking import fit_passages, rank_passages
from core.models.cast import Cast
from core.ports import Room
from core.records.evidence import Evidence, Hit
from core.records.options import RunSettings
from core.records.roles import ClaimToCheck, Verdict
from core.runs.spending import SharedSpending, capped
from core.runs.start import default_model
from core.runs.workspace import Workspace

# One try and one retry, each of which may be throttled twice.
_CALLS_PER_CLAIM = 6


def check_claims(
    workspace: Workspace, pairs: Sequence[tuple[str, str]], model: str | None = None
) -> list[Verdict]:
    """A verdict for each (claim, source). Raises InvalidInputError or ModelError."""
    settings = workspace.settings
    run = RunSettings(
        model=model or default_model(workspace), max_model_calls=_CALLS_PER_CLAIM * len(pairs)
    )
    meter = Meter(capped(run, settings), shared=SharedSpending(workspace))
    roles = Cast(settings, run).roles(meter)
    room = roles.room("checker")
    verdicts: dict[int, Verdict] = {}
    for_checker: dict[int, ClaimToCheck] = {}
    for position, (marked, source) in enumerate(pairs):
        claim = without_citation_marks(marked, source)
        whole = [_as_evidence(without_instructions(source))]
        if is_whole_quote(claim, whole):
            verdicts[position] = Verdict(supported=True, reason="It is quoted word for word.")
        elif veto := find_mismatch(claim, whole, known_names=known_name_words("", whole)):
            verdicts[position] = Verdict(supported=False, reason=veto)
        else:
            evidence = list(_most_relevant(claim, whole[0].quote, room))
            for_checker[position] = ClaimToCheck(text=claim, evidence=evidence)

    for batch in in_batches(for_checker, room):
        try:
            verdicts |= zip(batch, roles.checker(list(batch.values())), strict=True)
        except UnreadableReplyError as error:
            unchecked = Verdict(supported=False, reason=f"It could not be checked. {error}")
            verdicts |= dict.fromkeys(batch, unchecked)
    return [verdicts[position] for position in range(len(pairs))]


def _most_relevant(claim: str, source: str, room: Room) -> Iterator[Evidence]:
    ranked = rank_passages([(claim, [Hit(source_id="source", text=source)])])
    return (_as_evidence(passage.text, passage.id) for passage in fit_passages(ranked, room))


def _as_evidence(text: str, evidence_id: str = "source") -> Evidence:
    return Evidence(id=evidence_id, source_id="source", claim="", quote=text, passage=text)
