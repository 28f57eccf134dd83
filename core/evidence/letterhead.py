"""Whose a document is, and for what year, as its opening says. "scan0412.pdf" says neither."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import dropwhile, takewhile
from pathlib import PurePosixPath

from core.evidence.dates import DATE, is_in_a_date
from core.evidence.figures import find_figures, years_in
from core.evidence.instructions import gives_orders
from core.evidence.markdown_headings import may_be_a_heading
from core.evidence.names import find_names
from core.evidence.text import keywords, sentences
from core.records.evidence import Source

GREETING = re.compile(r"(?:Dear|Hello|Hi)\b[^.!?]{0,60}$")
FIRM = re.compile(r"(?i)\w,? (?:ltd|limited|plc|llp|llc|inc|gmbh)\.?$")
_STANDS_ALONE = re.compile(r"#{0,6} ?[^\W_][^|]{1,100}(?:(?<![.!?,;:])|(?<=Ltd\.|Inc\.))")
_KIND = re.compile(
    r"(?i)\b(?:report|accounts|review|results|minutes|notes|statement|estimate|quot(?:e|ation)"
    r"|invoice|bill|proposal|offer|policy|renewal|notice|certificate|handbook|manual|guide"
    r"|prospectus|brochure|newsletter|budget|terms|agreement|contract|lease|schedule|tariff"
    r"|price list|fees|prices|charges|summary|particulars|specification|(?:fact|data) ?sheet)\b"
    r"|^(?:subject|re)(?=:)"
)
_SAME_KIND = {"quotation": "quote", "estimate": "quote", "re": "subject"}
_CONTACT = re.compile(r"(?i)\b(?:tel|telephone|phone)\b|\w@\w|\bwww\.|\b0\d{2,4} \d{3}")
_ADDRESS = re.compile(r" ?<[^>]*>| ?\S+@\S+")
_FIELD = re.compile(r"(?i)(?:from|to|cc|date[d]?|sent|ref\w*|\w+ ref\w*|issued|printed)\b")
_NO_NAME = re.compile(
    r"(?i)(?:(?:strictly|private|and|confidential|internal|draft|final|copy|contents)\W*)+"
    r"|(?:page \d|for\b|prepared\b|\w+(?: \w+)?:|(?:\w +){4}).*"
)
_SENDER = re.compile(r"From: +\S")
_TO_ALL = re.compile(r"To all .* (?:of|at) [A-Z]")
_CLOSING = re.compile(r"(?i)(?:yours \w+|sincerely|(?:\w+ ){0,2}(?:regards|wishes)),?")
_ROLE = re.compile(
    r"(?i)\b(?:manager|officer|director|coordinator|head|secretary|treasurer|chair\w*|team"
    r"|assistant|advis[eo]r|partner|owner|department)\b"
)
_PERSONAL = re.compile(r"\b(?:I|[Ww]e|[Oo]ur|[Yy]our?)\b")
_SAYS_NOTHING = re.compile(
    r"(?i)(?:[\W\d_]|scan(?:ned)?|img|image|doc(?:ument)?|file|untitled|download|attachment"
    r"|letter|e?mail|final|draft|copy|new|print|v(?=\d))*+"
)
_MOST_LINES = 14
_LONGEST = 140


@dataclass(frozen=True)
class Letterhead:
    owner: str = ""
    subject: str = ""
    """Its title and its period."""
    kind: str = ""
    """Such as "report"."""

    def __bool__(self) -> bool:
        return bool(self.owner or self.subject)

    def beside(self, title: str) -> str:
        """In brackets, which the rules take for no part of a page's name."""
        new = (one for one in (self.owner, self.subject) if key_words(one) - key_words(title))
        said = re.sub(r"[()]", "", ", ".join(new))
        return f"{title} ({said})" if said and not gives_orders(said) else title


def letterhead_in(title: str, file_name: str) -> str:
    """What `Letterhead.beside` added to the file's name."""
    opening = f"{PurePosixPath(file_name).stem} ("
    return title[len(opening) : -1] if title.startswith(opening) else ""


def owner_in_title(source: Source) -> str:
    """It is a name, though it may only ever open a line."""
    names = find_names(letterhead_in(source.title, source.source_id).removeprefix("From: "))
    named = (one for one in names[:2] if " " in one and not (kinds_in(one) or _ROLE.search(one)))
    return next(named, "")


def opening_lines(lines: Sequence[str]) -> list[str]:
    """Those before its first sentence. Marked headings are left to the outline."""

    def belongs(line: str) -> bool:
        return not may_be_a_heading(line) and (stands_alone(line) or bool(GREETING.match(line)))

    return list(takewhile(belongs, lines[:_MOST_LINES]))


def read_letterhead(lines: Sequence[str], title: str) -> Letterhead:
    """From a document's lines that are not blank. Empty unless they read as one.

    Any heading may open a file, and the first of several products must not name the rest.
    """
    opening = opening_lines(lines)
    titles = [one for one in opening if kinds_in(one) or names_a_period(one)]
    titles = [one for one in titles if not (_FIELD.match(one) or GREETING.match(one))]
    owner = _owner(opening, titles) or _signer(lines, opening)
    if not owner and _SAYS_NOTHING.fullmatch(title):
        owner = _mentioned("".join(lines[len(opening) :][:1]), titles)
    subject = [one for one in titles if is_only_words(one) and _is_more_than_a_label(one)][:1]
    if not years_in(" ".join(subject)):
        subject += [one for one in titles if names_a_period(one)][:1]
    subject += filter(_TO_ALL.match, filter(is_only_words, opening))
    while subject and len(", ".join([owner, *subject])) > _LONGEST:
        subject.pop()
    return Letterhead(owner, ", ".join(subject), "".join(kinds_in("\n".join(titles))[:1]))


def stands_alone(line: str) -> bool:
    return bool(_STANDS_ALONE.fullmatch(line))


def kinds_in(line: str) -> list[str]:
    return [_SAME_KIND.get(word.lower(), word.lower()) for word in _KIND.findall(line)]


def names_a_period(line: str) -> bool:
    """ "Year ended 31 March 2024" does. A date alone only says when a letter was written."""
    has_words = re.search(r"[^\W\d]{3}", DATE.sub("", re.sub(r"(?i)\b\w+day\b", "", line)))
    is_an_address = line[0].isdigit() and not DATE.match(line) and not kinds_in(line)
    is_another_line = is_an_address or _FIELD.match(line) or "©" in line
    return bool(years_in(line) and has_words and is_only_words(line) and not is_another_line)


def is_only_words(line: str) -> bool:
    """Or a date. A title's figures count as quoted, so the 9 of "9 Alder Row" must stay out."""
    return all(one.is_year or is_in_a_date(line, one.start) for one in find_figures(line))


def key_words(text: str) -> set[str]:
    return set(keywords(text.replace("_", " ")))


def _is_more_than_a_label(line: str) -> bool:
    """ "Weekly fees" may head only the first section."""
    return len(line.split()) > 2 or bool(years_in(line))


def _owner(opening: Sequence[str], titles: Sequence[str]) -> str:
    if sender := next(filter(_SENDER.match, opening), ""):
        sender = _ADDRESS.sub("", sender)
        return sender if _SENDER.match(sender) and is_only_words(sender) else ""
    named = (one for one in opening if not any(p.match(one) for p in (_FIELD, DATE, GREETING)))
    first = next((one for one in named if not _NO_NAME.fullmatch(one)), "")
    # A letter may open with its addressee, whose telephone number it would not give.
    is_a_letter = any(map(GREETING.match, opening))
    is_sure = any(map(_CONTACT.search, opening)) or (
        not is_a_letter and (titles or FIRM.search(first))
    )
    is_a_name = first not in titles and is_only_words(first) and not _CONTACT.search(first)
    return first if is_sure and is_a_name else ""


def _signer(lines: Sequence[str], opening: Sequence[str]) -> str:
    """The firm under a letter's signature."""
    if not any(map(GREETING.match, opening)):
        return ""
    letter = takewhile(lambda line: not GREETING.match(line), lines[len(opening) :])
    closing = list(dropwhile(lambda line: not _CLOSING.fullmatch(line), letter))
    below = list(takewhile(stands_alone, closing[1:5]))[1:]
    firms = (one for one in below if find_names(one) == [one] and not _ROLE.search(one))
    return next((f"signed {one}" for one in firms if is_only_words(one)), "")


def _mentioned(paragraph: str, titles: Sequence[str]) -> str:
    """Where a text speaks as "we", the one name that it opens with. It may not be the writer's."""
    first = "".join(sentences(paragraph)[:1])
    names = [one for one in find_names(first, known=()) if " " in one]
    is_new = len(names) == 1 and not any(names[0] in one for one in titles)
    return f"mentions {names[0]}" if is_new and _PERSONAL.search(first) else ""
