"""Finding what a question only describes, such as "the author of X", so it can be asked first."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from core.evidence.text import keywords
from core.models.stepwise.grammar import KIND_WORD, NAME, NAME_STARTS, answer_type
from core.models.stepwise.statements import split_statement

MOST_LINKS = 3
_PERSON = (
    r"(?:grand|step)?(?:father|mother|parent|child|son|daughter)(?:-in-law)?|wife|husband|spouse"
    r"|sibling|brother|sister|uncle|aunt|director|author|writer|performer|singer|composer|producer"
    r"|creator|screenwriter|discoverer|founder|inventor|designer|architect|builder|owner|maker"
    r"|manufacturer|publisher|developer|operator|employer|coach|president|leader|successor"
    r"|predecessor|distributor|actor|actress|star|cast member|painter|artist|illustrator|lyricist"
    r"|narrator|vocalist|presenter"
)
_THING = (
    r"parent company|capital|birthplace|headquarters?|place of (?:birth|death)|record label"
    r"|alma mater|home ?town|birth (?:city|country|state)"
)
# Nouns that stand for someone or something which a question leaves unnamed.
RELATION = rf"(?:(?:paternal|maternal|head|lead|executive|first|second)\s+)?(?:{_THING}|{_PERSON})"
_NATIONAL = r"[A-Z]\w+(?:an|sh|se|ch|ic)"
# What may stand before a name: "the 1999 Welsh drama film".
_ITS_KIND = (
    rf"(?:the )?(?:\d{{4}} )?(?:{_NATIONAL} (?:[a-z-]+ ){{1,3}}?(?<! of )(?<! in )"
    rf"(?<! who )(?<!ed )|(?:(?!{RELATION} of )[a-z]+ ){{0,2}}?)"
    rf"(?!{_NATIONAL} [a-z]+ (?:who|that|[A-Z]))"
)
_RELATIONS = [
    re.compile(rf"(?:(?<=\s)the (?:\d{{4}} )?[a-z]+ |{NAME_STARTS}){NAME}['’]s? {RELATION}\b"),
    re.compile(rf"{NAME_STARTS}{NAME}['’]s? (?:actor|actress) in {NAME}"),
    re.compile(rf"(?:\b[Tt]he|(?<=\bof)) ?\b{RELATION} of {_ITS_KIND}{NAME}"),
]
_RELATIVE = re.compile(
    rf"(?:\b[Tt]he {KIND_WORD}{{1,7}}|(?<=\bdoes )[a-z]+ |(?<=\bdid )[a-z]+ )"
    r"(?:containing|that|who|(?<!as )whom|whose|where|(?:in|at|on|for|to) (?:which|whom)|which) "
)
# "The river crossed by X" and "the team X plays for" leave out their "that".
_PARTICIPLE = re.compile(
    r"(?:(?:(?<=of )the|^The) (?:[a-z-]+ ){1,3}?(?:[a-z]+ed (?:by|with|after)|behind)"
    r"|\b[Tt]he (?:[a-z-]+ ){1,3}?(?:manufactur|mak|produc|own|encompass|operat|distribut|publish"
    r"|surround|featur|starr|employ|hous|govern|administer|border|host)ing) (?=(?:the )?[A-Z])"
)
_BARE_RELATIVE = re.compile(
    rf"\b[Tt]he (?:[a-z-]+ ){{1,2}}(?<! of )(?<! where )"
    rf"(?={NAME} (?:(?:was|is) [a-z]+ (?:in|at|on|of|to)\b"
    r"|(?:was|is) from\b"
    r"|(?:plays|works|writes|lives|belongs) (?:for|in|at|to)\b|died in\b|attended|crosses))"
)
_OUTER_VERB = (
    r"born|die|died|buried|educated|founded|established|abolished|built|launched|released|set"
)
_TRAILING = r"(?: (?:in|on|at|by|to|as|for|after))?\W*$"
# Where the outer question picks up again after a relative clause.
_OUTER_ENDING = re.compile(
    r"(?<= is located)|(?<= was filmed)|(?<= can be found)|(?<= is based)(?! on)|(?<= is from)"
    r"|(?<= was born)(?! in\b)"
    rf"|(?<! is)(?<! was)(?<! he)(?<! she)\s+(?:{_OUTER_VERB}|from|located)(?: in)?\W*$"
    r"|(?<!\bis)(?<!\bwas)(?<!\bas),? (?:an? [a-z]+(?: of| in| at)?|part of)[\s.?]*$|[\s.?]*$"
)
# "When was ..." is not whole until its participle comes.
_AWAITS_PARTICIPLE = re.compile(
    r"^(?!(?:Who|What) (?:is|was|are|were) ).+? (?:is|was|are|were) |^How many \w+ (?:has|have) "
)
_LAST_PARTICIPLE = re.compile(
    rf"(?<! is)(?<! was)(?<! were) (?:[a-z]+ed|born|known|found|won|sold|written){_TRAILING}"
)
# After "does" or "did", it picks up at its own verb.
_BARE_VERB = re.compile(
    r"(?<!\bto) (?:play|change|become|win|join|leave|open|close|begin|start|end|get|gain|take|make"
    r"|use|own|run|serve|sign|enter|reach|return|receive|host|hold|have|live|work|come|go|belong"
    r"|sell|buy|stop|adopt|agree|appear|attend|marry|meet|move|flow|rank|declare|abolish|lose"
    r"|originate|compete|study|graduate|die|write|teach|retire|represent|speak|lie|dissolve|invade)\b"
)
_LAST_VERB = re.compile(r" (?:start|begin|end|open|close)\W*$")
_FINITE_VERB = re.compile(r" (?:is|was|are|were|has|have|had|can|won|wrote|became|[a-z]{2,}ed)\b")
# Otherwise the name is only the start of a longer description: "of the American comedy series".
_ENDS_PHRASE = re.compile(
    rf"\W*$|(?<=,) |\s+(?:{_OUTER_VERB}|\w+ed|is|was|from|of|on|to|at|for|live|play|work"
    r"|win|go|study|graduate|get|in|earn|belong|come|attend|marry|have|has|receive|won|close"
    r"|open|start|begin|end|retire|leave|join|become)\b"
)
_ASKING_WORD = re.compile(r"\b(?:what|which|how|whom|(?:where|when|who)(?=\W*$))\b")
_ASKS_INSIDE = re.compile(r"\b(?:what|which|how|as whom)\b")
_ONLY_ASKS = re.compile(r"^(?:who|what) (?:is|was|are|were) the name of\W*$", re.I)
_NAMES_A_PERSON = re.compile(
    rf"^the (?:{KIND_WORD}{{0,3}}(?:person|man|woman|player|fighter|actor|actress|singer|painter"
    r"|director)\b|.*\bwhom?\b)"
)


class Link(NamedTuple):
    inner: str
    """The question for what is described."""
    outer: str
    """The rest, with `{}` for that."""


def outermost(question: str) -> str:
    """What is left to ask once every description in the question has been given its name."""
    for _ in range(MOST_LINKS):
        if link := split_link(question):
            question = link.outer.replace("{}", "It")
    return question


def split_link(question: str) -> Link | None:
    found = [*_relations(question), *_clauses(question)]
    if not found:
        told = split_statement(question)
        return Link(_question_for(told[0]), told[1]) if told else None
    # The innermost description starts last, and has to be resolved first.
    start, end = max(found)
    before, phrase, after = question[:start], question[start:end].rstrip(",."), question[end:]
    if not keywords(before + after) or _ONLY_ASKS.match(before.strip() + after):
        return None
    return Link(_question_for(phrase), f"{before}{{}}{after}")


def is_relation(phrase: str) -> bool:
    """Whether it is like "the author of X", where it is plain how far the description reaches."""
    return any(pattern.fullmatch(f" {phrase}", 1) for pattern in _RELATIONS)


def _question_for(phrase: str) -> str:
    phrase = re.sub(r"^(?=[a-z])(?!the )", "the ", phrase)
    phrase = _BARE_RELATIVE.sub(r"\g<0>that ", phrase).replace(" that that ", " that ")
    if not re.match(rf"{NAME}['’]s? {RELATION}", phrase):
        phrase = re.sub("^The ", "the ", phrase)
    is_person = (
        not re.search(_THING, phrase) if is_relation(phrase) else _NAMES_A_PERSON.match(phrase)
    )
    return f"{'Who' if is_person else 'What'} is {phrase}?"


def _relations(question: str) -> Iterator[tuple[int, int]]:
    for pattern in _RELATIONS:
        for found in pattern.finditer(question):
            after_do = re.search(r"\b(?:do|does|did) $", question[: found.start()])
            # Who "plays X's wife" is married to nobody.
            is_a_role = re.search(r"\b(?:play|portray|voice)\w* $", question[: found.start()])
            if is_a_role or _is_named_beside(found):
                continue
            if after_do or _ENDS_PHRASE.match(question, found.end()):
                yield found.start() + found[0].startswith(" "), found.end()


def _is_named_beside(relation: re.Match[str]) -> bool:
    """In "Ben Rook, the father of Ada Rook, wrote ...", there is nobody left to look up."""
    before, after = relation.string[: relation.start()], relation.string[relation.end() :]
    is_set_off = after.startswith(",") or relation[0].endswith(",")
    return is_set_off and re.fullmatch(rf"{NAME_STARTS}{NAME}, ", before) is not None


def _clauses(question: str) -> Iterator[tuple[int, int]]:
    for pattern in (_RELATIVE, _PARTICIPLE, _BARE_RELATIVE):
        for opening in pattern.finditer(question):
            before, rest = question[: opening.start()], question[opening.end() :]
            inside = _clause_body(before, opening[0], rest)
            # In "When was the mill built by X?" the verb is the question's own.
            takes_the_verb = before.endswith((" is ", " was ")) and not keywords(
                rest[len(inside) :]
            )
            if pattern is not _RELATIVE and (takes_the_verb or answer_type(question) == "open"):
                continue
            if pattern is _BARE_RELATIVE and not _has_verb(inside):
                continue
            if re.search(r"[A-Z0-9]", inside) and not _ASKS_INSIDE.search(inside):
                yield opening.start(), opening.end() + len(inside)


def _clause_body(before: str, opening: str, rest: str) -> str:
    """As much of the rest as belongs to the description, and not to the question around it."""
    if not before and (asking := _ASKING_WORD.search(rest)):
        named = re.search(NAME, rest)
        verbs = _FINITE_VERB.finditer(rest, named.end() if named else 0, asking.start())
        bodies = (rest[: verb.start()] for verb in verbs)
        return next((body for body in bodies if _is_whole(opening, body)), "")
    if re.search(r"\b(?:do|does|did)\b", before) and (bare := list(_BARE_VERB.finditer(rest))):
        return rest[: bare[-1].start()]
    if re.match(r"When (?:do|does|did) ", before) and (last := _LAST_VERB.search(rest)):
        return rest[: last.start()]
    participle = _LAST_PARTICIPLE.search(rest) if _AWAITS_PARTICIPLE.match(before) else None
    if participle and _is_whole(opening, rest[: participle.start()]):
        return rest[: participle.start()]
    ending = _OUTER_ENDING.search(rest)
    inside = rest[: ending.start()] if ending else ""
    if re.search(r"\b(?:do|does|did) $", before) and not keywords(rest[len(inside) :]):
        return ""  # The question's own verb is in there, but where is not known.
    if opening.endswith("where ") and not _has_verb(inside):
        # "The city where X" has no verb yet, so the one that follows is its own.
        return rest.rstrip(" ?")
    return inside


def _is_whole(opening: str, body: str) -> bool:
    brings_a_verb = re.search(r"(?:ing|ed (?:by|with|after)|behind) $", opening)
    return bool(brings_a_verb) or _has_verb(body)


def _has_verb(clause: str) -> bool:
    return clause.endswith(" from") or any(
        word.islower() and keywords(word) for word in clause.split()
    )
