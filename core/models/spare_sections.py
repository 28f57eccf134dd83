"""A model outlines what such a report usually has, and not only what there is evidence for."""

import re
from collections.abc import Sequence

from core.evidence.language import foreign_language
from core.evidence.overlap import missing_terms
from core.models.material import Material
from core.models.owed_sections import chooses
from core.models.replies import OutlinedSection

_COMPARES = re.compile(r"\b(?:table|compar)", re.IGNORECASE)


def spare_sections(
    outline: Sequence[OutlinedSection], material: Material, question: str, summary: str
) -> list[OutlinedSection]:
    """Those that name no evidence, and that the question does not ask for."""
    grounded = [one for one in outline if material.labels & set(one.uses)]
    # It may just have forgotten to name any. And only in English can code tell a choice.
    if not grounded or foreign_language(question):
        return []
    unsaid = missing_terms(question, " ".join([summary, *(one.heading for one in grounded)]))
    return [
        one
        for one in outline
        if one not in grounded
        # A choice or a comparison rests on the other sections' evidence.
        and not (chooses(one) or _COMPARES.search(f"{one.heading} {one.purpose}"))
        and unsaid <= missing_terms(question, one.heading or one.purpose)
    ]
