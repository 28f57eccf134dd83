"""A text may name a firm only to speak of it as someone else."""

import re

_SETS_APART = re.compile(
    r"(?i)\b(?:you(?:['’]\w+)? (?:\w+ ){0,2}(?:told|said|mention\w*|ask\w*|ha[dv]e?|talking|tried)"
    r"|(?:understand|aware|know|hear|gather|see) (?:that|you)|such as|unlike|than|against|versus|vs"
    r"|compar\w+|compet\w+|rivals?|instead|switch\w*|former|previous|current|present|existing"
    r"|another|other|also|leaving|quot\w+ (?:from|by)|t[ao]\w+ over from|not)\b"
)
_HAS_QUOTED = re.compile(
    r"['’]s (?:quot|price|offer|estimate)| ha(?:s|d|ve) (?:\w+ )?(?:quot|offer)ed"
)


def is_set_apart(name: str, text: str) -> bool:
    """As in "You told us that Elm had quoted"."""
    found = re.search(rf"(?i)\b{re.escape(name.split()[0])}(?: (?-i:[A-Z&])\w*)*", text)
    if not found:
        return False
    return bool(_SETS_APART.search(text, 0, found.start()) or _HAS_QUOTED.match(text, found.end()))
