"""Other ways to ask for a chain of facts, put the one way that the grammar splits."""

import re

from core.models.stepwise.grammar import NAME, RELATION
from core.models.stepwise.lookups import looked_up

# Sources name parents, partners and children. Other kin are reached through those.
_KIN = {
    "paternal grandfather": ("father", "father"),
    "paternal grandmother": ("mother", "father"),
    "maternal grandfather": ("father", "mother"),
    "maternal grandmother": ("mother", "mother"),
    "father law": ("father", "spouse"),
    "mother law": ("mother", "spouse"),
    "child law": ("spouse", "child"),
    "grandchild": ("child", "child"),
    "uncle": ("brother", "father"),
}
_BIRTHDAY = re.compile(r"^(?:When|What) (?:is|was) (.+)['’]s birthday\?")
_ROLE_LAST = re.compile(rf"(?<=of )the ({NAME}) ({RELATION})\b(?! of)")


def in_plain_form(question: str) -> str:
    subject, asked = looked_up(question) or ("", "")
    if asked in _KIN:
        return "Who is the {} of the {} of {}?".format(*_KIN[asked], subject)
    return _ROLE_LAST.sub(r"the \2 of \1", _BIRTHDAY.sub(r"When was \1 born?", question))
