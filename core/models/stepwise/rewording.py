"""Other ways to ask, put the one way that the rules know."""

import re
from collections.abc import Sequence

from core.evidence.text import capitalised
from core.models.stepwise.grammar import NAME
from core.models.stepwise.lookups import looked_up
from core.models.stepwise.subjects import opening_name, subject_of
from core.records.evidence import Passage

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
# With its capital, it would be looked for as a name.
_CAPITALISED_KIND = re.compile(
    r"(?:(?<=[Ww]hat )|(?<=[Ww]hich ))(?:Nationality|Country|State|County|City|Town|Year)"
    r"(?=\W*$| (?:is|was|did|does) )"
)
_BIRTHDAY = re.compile(r"^(?:When|What) (?:is|was) (.+)['’]s birthday\?")
_MAKER = "performer|singer|composer|author|writer|director|producer|founder|creator"
# "Where was the Blue Elm singer born?", but not "When did the Sales director resign?".
_ROLE_LAST = re.compile(
    rf"(?<=\s)the (?!\w+(?:an|sh|se|ch|ic) [a-z]|\d)({NAME})(?<!['’]s) ({_MAKER})"
    r"(?=(?: born| died?| from| study| play| live| educated)(?: in| on| at| for)?\?$|\?$)"
)
# Quotation marks show where the title ends, whatever follows the role.
_ROLE_AFTER_TITLE = re.compile(rf'(?<=\s)the (["“][A-Z][^"”]+["”]) ({_MAKER})\b(?! [A-Z"“])')
_CLAUSE_LAST = re.compile(r"^(Where|When) (is|was) (the \w+) (\w+ed) ((?:that|where) .+)\?$")
_NAME_FIRST = re.compile(rf"({NAME}) (is (?:located|situated) in (?:what|which) [a-z]+\?)")
_BY_WHOM = re.compile(
    r"\{\} (?:is|was) (?:([a-z]+ed) by whom?|by (?:what|which) (author|singer|director|composer))\?"
)
_ASKED_LAST = re.compile(
    r"\{\} (?P<is>is|was|are|were) (?P<rest>(?:[a-z]+ed|born)(?: in| on| at| by)?|from|in) "
    r"(?P<asks>(?:what|which) .+|where|when)\?"
)


def in_plain_form(question: str) -> str:
    question = _CAPITALISED_KIND.sub(lambda kind: kind[0].lower(), question)
    subject, asked = looked_up(question) or ("", "")
    if asked in _KIN:
        return "Who is the {} of the {} of {}?".format(*_KIN[asked], subject)
    if first := _NAME_FIRST.fullmatch(question):
        return asked_up_front(f"{{}} {first[2]}").replace("{}", first[1])
    question = _BIRTHDAY.sub(r"When was \1 born?", question)
    question = _CLAUSE_LAST.sub(r"\1 \2 \3 \5 \4?", question)
    question = _ROLE_AFTER_TITLE.sub(r"the \2 of \1", question)
    return _ROLE_LAST.sub(r"the \2 of \1", question)


def asked_up_front(outer: str) -> str:
    """ "{} was born in what year?" is "What year was {} born in?"."""
    if by_whom := _BY_WHOM.fullmatch(outer):
        deed, role = by_whom.groups()
        return f"Who {deed} {{}}?" if deed else f"Who is the {role} of {{}}?"
    outer = re.sub(r"^\{\} (is|was) what (nationality)\?", r"What \2 \1 {}?", outer)
    found = _ASKED_LAST.fullmatch(outer)
    if not found:
        return outer
    asked = f"{found['asks']} {found['is']} {{}} {found['rest']}"
    return f"{capitalised(asked)}?"


def with_capitals(question: str, passages: Sequence[Passage]) -> str:
    """A name that was typed in small letters, as the title of its page has it."""
    for passage in passages:
        name = subject_of(passage).removeprefix("The ")
        # "Pension Scheme" is only a heading, if its own text does not write it so.
        is_a_name = (
            name.istitle()
            and (" " in name or question[1:].islower())
            and name in opening_name(passage)
        )
        if is_a_name and not any(name.lower() in one.text for one in passages):
            question = name.join(
                re.split(rf"(?<![\w-]){re.escape(name.lower())}(?![\w-])", question)
            )
    return question
