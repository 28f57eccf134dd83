"""The table and the recommendation that a question asks for, where a report's outline had none."""

import re
from collections.abc import Sequence

from core.evidence.language import foreign_language
from core.models.replies import OutlinedSection, SectionReply

TABLE = OutlinedSection(
    heading="Side by side", purpose="A comparison table, with a row for each thing compared"
)
RECOMMENDATION = OutlinedSection(
    heading="Recommendation", purpose="Which to choose and why, in two or three sentences"
)
_ASKS_TO_COMPARE = re.compile(
    r"(?i:\bcompare\b|\bcomparison (?:of|between)\b| (?:versus|vs\.?) )"
    # Only between names, and not in "Explain the war against Napoleon".
    r"|^(?:[A-Z]\S* )+against [A-Z][^?]*$"
)
_LAWSUIT_OR_MATCH = re.compile(
    r"\b(?i:(?:ruling|verdict|judge?ment) (?:in|of)|what did|who won|overturn\w*)"
    r" (?:[A-Z]\S* ){1,6}(?:versus|vs\.?) (?=[A-Z])"
)
_ASKS_TO_CHOOSE = re.compile(
    # Not in "What did the inquiry find and recommend?"
    r"(?:^|[.?,;] |\byou |\bplease )recommend\b|\band recommend\b(?!\?)"
    r"|\b(?:which|what)\b[^.?]*\bshould (?:I|we) (?:choose|pick|buy|use|get|go)\b"
    r"|\bwhich (?:one )?(?:is|would be) (?:the )?(?:better|best)\b",
    re.IGNORECASE,
)
_CHOOSES = re.compile(r"\b(?:recommend|advi[cs]e|choice|choos|pick|verdict|which)", re.IGNORECASE)


def owed_sections(
    question: str, outline: Sequence[OutlinedSection], written: Sequence[SectionReply]
) -> list[OutlinedSection]:
    """Only in English, which these headings are in."""
    if foreign_language(question):
        return []
    owed = []
    compares = _ASKS_TO_COMPARE.search(_LAWSUIT_OR_MATCH.sub("", question))
    if compares and not any(map(has_a_table, written)):
        owed.append(TABLE)
    if _ASKS_TO_CHOOSE.search(question) and not any(map(chooses, outline)):
        owed.append(RECOMMENDATION)
    return owed


def chooses(planned: OutlinedSection) -> bool:
    return bool(_CHOOSES.search(f"{planned.heading} {planned.purpose}"))


def has_a_table(section: SectionReply) -> bool:
    return bool(section.table and section.table.rows)
