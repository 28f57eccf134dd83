"""Questions that tell something first: "X was directed by a man who was born in what year?"."""

import re

from core.evidence.text import capitalised
from core.models.stepwise.focus import asking_word
from core.models.stepwise.grammar import KIND_WORD

_LEADS_IN = (
    r"(?P<particle>by|for|of|in|at|to|with|from|on|as)|[a-z]+ed|and"
    r"|(?:(?<=to )[a-z]+|[a-z]+ing|stars|features|plays|follows|borders)(?= an? )"
)
_UNNAMED = (
    rf"\b(?:{_LEADS_IN}) (?=(?P<whole>(?:(?P<some>an?)|the|this) "
    rf"(?P<kind>{KIND_WORD}{{0,4}}?[a-z-]+)"
)
_DESCRIBED = re.compile(
    rf"{_UNNAMED},? (?:(?P<owns>whose )|(?:that|who|which) "
    r"|(?=(?P<bare>[a-z]+ed|born|known|set|held|made|written|led|built) )"
    r"|(?P<has>with (?=wh(?:at|ich) ))"
    r"|(?=(?P<placed>from|by|in(?= \w+ (?:\w+ )?(?:city|town|county|state|country))) "
    r"(?:what|which) (?!year|date|month|day|time|amount)))))"
)
# "X won a prize for a 1986 comedy. Who directed it?"
_ENDS_STATEMENT = re.compile(rf"{_UNNAMED}[,.] )(?=(?:\w+ )?(?i:wh\w+|how) ))")
_TELLS_OF_NO_NAME = re.compile(
    r"(?i:\b(?:wh(?:at|ich|om?|ere|en|ose)|how|please|you|me|my|we|our)\b)|\bI [a-z]"
    r"|^(?:The|An?|This)[^A-Z]*$|^(?:If|Is|Are|Was|Were|Do|Does|Did|Can|Should) "
)
_OWNED = re.compile(r"(.+?) (is|was|are|were) (what|who|where)\W*$")


def split_statement(question: str) -> tuple[str, str] | None:
    """A description of what is left unnamed, and the rest, with `{}` for its name."""
    asking = asking_word(question)
    if asking is None or not re.match(r"[\"“]?[A-Z]", question):
        return None
    places = [*_DESCRIBED.finditer(question), *_ENDS_STATEMENT.finditer(question)]
    for found in sorted(places, key=lambda one: -one.start()):
        fact, rest = question[: found.end() - 1], question[found.end("whole") :]
        if found.end("whole") > asking.start() or _TELLS_OF_NO_NAME.search(fact):
            continue
        outer = _described(found, rest) if found.re is _DESCRIBED else _referred_to(found, rest)
        if outer:
            fact = re.sub(r"^(?:The|In|This) ", lambda first: first[0].lower(), fact)
            return f"the {found['kind']} that {fact}", outer
    return None


def _described(found: re.Match[str], rest: str) -> str | None:
    # In "X received a medal in what year?", the year is not the medal's.
    follows_a_particle = found["particle"] or found["bare"] == "born"
    is_loose = found["placed"] or found["bare"] or found["has"]
    if is_loose and not (follows_a_particle and found["some"]):
        return None
    if found["has"]:
        return f"{{}} has {rest}"
    if found["owns"]:
        owned = _OWNED.fullmatch(rest)
        return (
            f"{owned[3].title()} {owned[2]} the {owned[1]} of {{}}?" if owned else f"{{}}'s {rest}"
        )
    return f"{{}} {'was ' if found['bare'] else 'is ' if found['placed'] else ''}{rest}"


def _referred_to(found: re.Match[str], rest: str) -> str | None:
    noun = re.escape(found["kind"].split()[-1])
    word = re.search(
        rf"\b(?:(?P<owns>its|his|her|their)|it|s?he|they|th(?:is|at|e) {noun})\b", rest
    )
    if not word or not found["some"] or re.search(r"\bit (?:take|cost)|\bI [a-z]", rest):
        return None
    # In "Dana hired a clerk. What is her budget?" it may be Dana's.
    if word[0] in ("he", "she", "his", "her") and not found["particle"]:
        return None
    outer = f"{rest[: word.start()]}{{}}{chr(39) + 's' if word['owns'] else ''}{rest[word.end() :]}"
    return capitalised(outer)
