"""Telling one maker of a work from another: its director is not thereby its producer."""

import re

from core.models.stepwise.subjects import PROPER_NAME

# Each credit as a question asks for it, and as a sentence may give it. Writers and composers are
# left out, since a song's writer is its composer too.
_CREDITS = {
    "directed|director": "direct|helm",
    "produced|producer": "produc",
    "edited|editor": "edit",
    "distributed|distributor": "distribut|releas",
    "illustrated|illustrator": "illustrat|draw",
    "performed|performer|sang|singer": "perform|s[iau]ng|record|releas|vocal|band|album",
}
_CREDITED = "|".join([*(asked.partition("|")[0] for asked in _CREDITS), "written", "composed"])


def has_another_credit(question: str, answer: str, sentence: str) -> bool:
    """The sentence credits this name with other work, and says nothing of what was asked."""
    among_others = rf"(?:{PROPER_NAME}(?:,|,? and) )*"
    is_credited = re.search(rf"\b(?:{_CREDITED}) by {among_others}{re.escape(answer)}", sentence)
    return bool(is_credited) and any(
        re.match(rf"Who (?:(?:is|was) the )?(?:{asked})\b", question)
        and not re.search(given, sentence, re.IGNORECASE)
        for asked, given in _CREDITS.items()
    )
