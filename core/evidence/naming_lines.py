"""What one line of a file makes of a name."""

import re

from core.evidence.file_lines import FileLine
from core.evidence.letterhead import ROLE, kinds_in
from core.evidence.lone_lines import CLOSING, GREETING
from core.evidence.names import MONTHS, Mentions, find_names
from core.evidence.passing_mentions import is_set_apart, mention_of
from core.evidence.text import fold, terms, words

_OF_SOMEONE_ELSE = re.compile(
    r"(?i)(?:to|cc|for|attn|buyer|client|customer|prepared for|apologies|present|in attendance):"
    r"|(?:printed|designed|hosted|powered) by\b"
)
_SMALL_PRINT = re.compile(r"(?i)©|\(c\)|\b(?:trad|regist|regulat|authoris|publish|issu)\w+")
_LEADS_TO_THE_OWNER = re.compile(
    r"(?im)(?:^\W*|(?:©|\(c\))[\d ]*|(?:made|issued|published) by (?:the )?|name of |behalf of )\Z"
)
_IS_OURSELVES = re.compile(
    r"(?i)(?:\b(?:we are|we['’]re|this is|welcome to|here at|on behalf of|choosing|chosen)"
    r"|\bwe\b(?: (?!\w+ed\b)\w+){0,4} at) (?:the )?$"
)
_AFTER_ANOTHER_NAME = re.compile(r"(?<=\w )[A-Z]\w+(?:,|,? (?:and|or)) (?:the )?$")
_BEFORE_ANOTHER_NAME = re.compile(r"(?:, [A-Z][\w ]+)?,? (?:and|or) (?:the )?[A-Z]\w")
_A_FIRM = re.compile(r"[A-Z]\w+,? (?:Ltd|Limited|plc|LLP|LLC|Inc|GmbH)\b")
_DOMAIN = re.compile(r"(?:@|\bwww\.)([\w-]+)")


def holds(line: FileLine, name: str) -> bool:
    """Also in a web or email address."""
    spelled = words(name)
    if spelled[0] not in fold(line.text):
        return False
    domains = ("".join(words(one)) for one in _DOMAIN.findall(line.text))
    return any(one.startswith("".join(spelled)) for one in domains) or (
        spelled[0] in words(line.text) and Mentions(line.text).holds(name)
    )


def speaks_for(line: FileLine, name: str) -> bool:
    if not holds(line, name) or _OF_SOMEONE_ELSE.match(line.text):
        return False
    return not is_set_apart(name, line.text) and (line.stands_alone or not _is_listed(line, name))


def calls_itself(line: FileLine, name: str) -> bool:
    found = mention_of(name, line.text)
    return bool(found and _IS_OURSELVES.search(line.text, 0, found.start()))


def signs(line: FileLine, name: str) -> bool:
    """As a signature or the small print does, and not a last section or remark."""
    if line.stands_alone and not line.text.endswith("."):
        return not line.is_marked
    found = mention_of(name, line.text)
    is_the_subject = found and _LEADS_TO_THE_OWNER.search(line.text, 0, found.start())
    return bool(is_the_subject and (is_formal(line) or _SMALL_PRINT.search(line.text)))


def is_formal(line: FileLine) -> bool:
    return line.stands_alone or bool(_A_FIRM.search(line.text))


def long_names(line: FileLine) -> list[str]:
    """Of several words, and no title, role or date."""
    if GREETING.match(line.text) or CLOSING.fullmatch(line.text):
        return []
    return [
        one
        for one in find_names(line.text.replace(" & ", " "), None if line.stands_alone else ())
        if " " in one
        and terms(one)
        and not (ROLE.search(one) or kinds_in(one) or set(words(one)).intersection(MONTHS))
    ]


def _is_listed(line: FileLine, name: str) -> bool:
    found = mention_of(name, line.text)
    return found is not None and bool(
        _AFTER_ANOTHER_NAME.search(line.text, 0, found.start())
        or _BEFORE_ANOTHER_NAME.match(line.text, found.end())
    )
