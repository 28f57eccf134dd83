"""A text may name a firm only to speak of it as someone else."""

import re

_TELLS_OF_ANOTHER = re.compile(
    r"(?i)\byou(?:['’]\w+)? (?:\w+ ){0,2}(?:told|said|mention\w*|talking|speaking|tried)\b"
    r"|\byour? (?:\w+ )?(?:used|chose|hired|went)\b|\bno connection\b"
    r"|\b(?:understand|aware|hear|gather) that\b"
)
_JUST_BEFORE = re.compile(
    r"(?i)\b(?:such as|unlike|than|against|versus|vs\.?|compared (?:to|with)|instead of|leaving|not"
    r"|(?:competitor|rival)s?,?|(?:switch|mov|quot|over|away|estimate)\w* (?:from|by)"
    r"|your (?:former|previous|current|present|existing|old) \w+,?) (?:the )?$"
)
_JUST_AFTER = re.compile(
    r"(?:['’]s)? (?:quot(?:e|ation)|estimate)\b| ha(?:s|d|ve) (?:\w+ )?(?:quot|offer)ed"
)


def is_set_apart(name: str, text: str) -> bool:
    """As in "You told us that Elm had called"."""
    if not (found := mention_of(name, text)):
        return False
    before = text[: found.start()]
    return bool(
        _TELLS_OF_ANOTHER.search(before)
        or _JUST_BEFORE.search(before)
        or (found.start() and _JUST_AFTER.match(text, found.end()))
    )


def mention_of(name: str, text: str) -> re.Match[str] | None:
    """The first, with any more of the name that the text gives."""
    return re.search(rf"(?i)\b{re.escape(name.split()[0])}(?: (?-i:[A-Z&])\w*)*", text)
