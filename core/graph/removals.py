"""What the check took out of earlier drafts, for a writer that might say it again."""

from collections.abc import Sequence

from core.evidence.instructions import gives_orders
from core.evidence.text import estimate_tokens
from core.graph.prose import ORPHANED
from core.graph.state import UNCHECKED, CheckedDraft, JudgedDraft
from core.records.answer import Claim

_MOST_TOKENS = 400
_LONGEST_TEXT = 200


def removals(checked: CheckedDraft) -> list[Claim]:
    """Those that were the writer's fault."""
    return [one for one in checked.removed_claims if one.reason not in (ORPHANED, UNCHECKED)]


def earlier_removals(judged: Sequence[JudgedDraft], most_tokens: int) -> list[str]:
    """As many as fit: the last draft's first, and a summary's before its sections'."""
    settled: set[str] = set()
    notes: list[str] = []
    for draft in reversed(judged):
        settled |= {claim.text for claim in draft.checked.claims}
        for claim in removals(draft.checked):
            if claim.text in settled:
                continue
            settled.add(claim.text)
            note = f"“{_brief(claim.text)}” Why: {_brief(claim.reason)}"
            fits = sum(map(estimate_tokens, [*notes, note])) <= min(most_tokens, _MOST_TOKENS)
            if fits and not gives_orders(f"{claim.text}\n\n{claim.reason}"):
                notes.append(note)
    return notes


def _brief(text: str) -> str:
    line = " ".join(text.split())
    return line if len(line) <= _LONGEST_TEXT else f"{line[:_LONGEST_TEXT]}…"
