"""Whose a document is, and for what year, as its opening says. "scan0412.pdf" says neither."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import chain, dropwhile, islice, takewhile
from pathlib import PurePosixPath

from core.evidence.dates import DATE, is_in_a_date
from core.evidence.figures import find_figures, years_in
from core.evidence.instructions import gives_orders
from core.evidence.language import guess_language
from core.evidence.lone_lines import CLOSING, CONTACT, GREETING, Line
from core.evidence.markdown_headings import may_be_a_heading
from core.evidence.names import find_names
from core.evidence.passing_mentions import is_set_apart
from core.evidence.text import keywords, sentences
from core.evidence.titles import is_title_case
from core.records.evidence import Source

FIRM = re.compile(r"(?i)\w,? (?:ltd|limited|plc|llp|llc|inc|gmbh)\.?$")
_KIND = re.compile(
    r"(?i)\b(?:report|accounts|review|results|minutes|notes|statement|estimate|quot(?:e|ation)"
    r"|invoice|bill|proposal|offer|policy|renewal|notice|certificate|handbook|manual|guide"
    r"|prospectus|brochure|newsletter|budget|terms|agreement|contract|lease|schedule|tariff"
    r"|price list|fees|prices|charges|summary|information|particulars|specification"
    r"|(?:fact|data) ?sheet)\b|^(?:subject|re)(?=:)"
)
_SAME_KIND = {"quotation": "quote", "estimate": "quote", "re": "subject"}
_PERIOD = re.compile(r"(?i)\b(?:year|quarter|period|season|meeting)\b|\b(?:in|for) \d{4}$")
DATES_SOMETHING_ELSE = re.compile(
    r"(?i)©|\b(?:copyright|established|est|founded|since|act|regulations|received|born)\b"
)
_ADDRESS = re.compile(r" ?<[^>]*>| ?\S+@\S+")
_FIELD = re.compile(
    r"(?i)(?:from|to|cc|date[d]?|sent|ref\w*|\w+ ref\w*|issued|printed|subject to)\b"
)
_NO_OWNER = re.compile(
    r"(?i)(?:(?:strictly|private|and|confidential|internal|draft|final|copy|contents)\W*)+"
    r"|(?:page \d|for\b|prepared\b|contact\b|\w+(?: \w+)?:).*"
)
_SPACED_OUT = re.compile(r"(?:\w +){4}")
_A_PERSON = re.compile(r"(?:Mrs?|Ms|Miss|Dr|Prof|Herrn?|Frau|Mme|Sra?)\b")
_SENDER = re.compile(r"From: +\S")
_TO_ITS_OWN = re.compile(r"(?:To all|Dear) (?:[a-z]+ ){1,3}(?:of|at) [A-Z]")
ROLE = re.compile(
    r"(?i)\b(?:manager|officer|director|coordinator|head|secretary|treasurer|chair\w*|team"
    r"|assistant|advis[eo]r|partner|owner|president|department)\b"
)
_PERSONAL = re.compile(r"\b(?:I|[Ww]e|[Oo]ur|[Yy]our?)\b")
_SAYS_NOTHING = re.compile(
    r"(?i)(?:[\W\d_]|scan(?:ned)?|img|image|doc(?:ument)?|file|untitled|download|attachment"
    r"|letter|e?mail|final|draft|copy|new|print|v(?=\d))*+"
    r"|\S*\d{5}\S*"
)
_NAME_WORD = re.compile(r"(?!(?:Annual|Monthly|Quarterly|Meeting|My)$)[A-Z][a-z'’]+")
_ON_BEHALF_OF = re.compile(r"(?i)^(?:for (?:and )?)?(?:on behalf of )?")
_LONGEST_SIGNATURE = 60
_MOST_LINES = 14
_LINES_FOR_A_LANGUAGE = 5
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

    def less_its_period(self) -> "Letterhead":
        """A title such as "Elm Hydro: report for 2024" may be all that names the owner."""
        names = (one for one in find_names(self.subject) if " " in one and not kinds_in(one))
        owner = self.owner or next((one for one in names if not _PERIOD.search(one)), "")
        return Letterhead(owner, "", self.kind)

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
    named = (one for one in names[:2] if " " in one and not (kinds_in(one) or ROLE.search(one)))
    return next(named, "")


def owner_in_name(stem: str) -> str:
    """The "Elm Bakery" of a file called "Elm Bakery annual report"."""
    parts = stem.replace("_", " ").split()
    owner = " ".join(takewhile(lambda one: _NAME_WORD.fullmatch(one) and not kinds_in(one), parts))
    return owner if kinds_in(" ".join(parts)) and not _SAYS_NOTHING.fullmatch(owner) else ""


def opening_lines(lines: Iterable[Line]) -> list[str]:
    """Those before its first sentence. Marked headings are left to the outline."""
    first = takewhile(lambda one: one.stands_alone and not may_be_a_heading(one.text), lines)
    return [one.text for one in islice(first, _MOST_LINES)]


def read_letterhead(lines: Iterable[Line], file_name: str | None = None) -> Letterhead:
    """Empty unless its opening reads as a whole document's.

    Any heading may open a file, and the first of several products must not name the rest.
    """
    rest = iter(lines)  # Only a letter is read on, for its signature.
    head = list(islice(rest, _MOST_LINES + _LINES_FOR_A_LANGUAGE))
    opening = opening_lines(head)
    body = head[len(opening) :]
    if guess_language(" ".join(one.text for one in body[:_LINES_FOR_A_LANGUAGE])) != "en":
        return Letterhead()
    titles = [one for one in opening if kinds_in(one) or names_a_period(one)]
    titles = [one for one in titles if not (_FIELD.match(one) or GREETING.match(one))]
    titles = [one for one in titles if not DATES_SOMETHING_ELSE.search(one)]
    owner = _owner(opening, titles)
    signer = signing_firm(chain(body, rest)) if any(map(GREETING.match, opening)) else ""
    if signer and not key_words(signer) & key_words(owner):
        owner = f"signed {signer}"
    if not owner and body and file_name and _SAYS_NOTHING.fullmatch(file_name):
        owner = _mentioned(body[0].text, titles)
    subject = [one for one in titles if is_only_words(one) and _is_more_than_a_label(one)][:1]
    if not years_in(" ".join(subject)):
        subject += [one for one in titles if names_a_period(one)][:1]
    subject += (one.rstrip(",") for one in filter(_TO_ITS_OWN.match, opening) if is_only_words(one))
    while subject and len(", ".join([owner, *subject])) > _LONGEST:
        subject.pop()
    return Letterhead(owner, ", ".join(subject), "".join(kinds_in("\n".join(titles))[:1]))


def kinds_in(line: str) -> list[str]:
    return [_SAME_KIND.get(word.lower(), word.lower()) for word in _KIND.findall(line)]


def names_a_period(line: str) -> bool:
    """ "Year ended 31 March 2024" does. A date alone only says when a letter was written."""
    is_one = years_in(line) and (kinds_in(line) or _PERIOD.search(line)) and is_only_words(line)
    return bool(is_one and not (_FIELD.match(line) or DATES_SOMETHING_ELSE.search(line)))


def is_only_words(line: str) -> bool:
    """Or a date. A title's figures count as quoted, so the 9 of "9 Alder Row" must stay out."""
    figures = (one for one in find_figures(line) if not one.ends_a_split_year)
    return all(one.is_year or is_in_a_date(line, one.start) for one in figures)


def key_words(text: str) -> set[str]:
    return set(keywords(text))


def _is_more_than_a_label(line: str) -> bool:
    """ "Weekly fees" may head only the first section."""
    return len(line.split()) > 2 or bool(years_in(line))


def _owner(opening: Sequence[str], titles: Sequence[str]) -> str:
    if sender := next(filter(_SENDER.match, opening), ""):
        sender = _ADDRESS.sub("", sender)
        return sender if _SENDER.match(sender) and is_only_words(sender) else ""
    others = (_FIELD.match, DATE.match, GREETING.match, _SPACED_OUT.match, _NO_OWNER.fullmatch)
    first = next((one for one in opening if not any(test(one) for test in others)), "")
    if not first or first in titles or not _is_a_firms_name(first):
        return ""
    if any(map(GREETING.match, opening)):
        # A letter may open with its addressee, whose telephone number it would not give.
        return first if any(map(CONTACT.search, opening)) else ""
    has_two_parties = len(set(filter(FIRM.search, opening))) > 1 or "and" in map(str.lower, opening)
    # A bill opens with its customer's name and street.
    has_a_street = "".join(opening[opening.index(first) + 1 :])[:1].isdigit()
    is_sure = (
        (titles and not has_a_street) or FIRM.search(first) or any(map(CONTACT.search, opening))
    )
    return first if is_sure and not has_two_parties else ""


def _is_a_firms_name(line: str) -> bool:
    is_other = _A_PERSON.match(line) or CONTACT.search(line) or "@" in line
    return is_title_case(line.removesuffix(" plc")) and is_only_words(line) and not is_other


def signing_firm(body: Iterable[Line]) -> str:
    """The firm under a letter's signature."""
    letter = takewhile(lambda one: not GREETING.match(one.text), body)
    closing = dropwhile(lambda one: not CLOSING.fullmatch(one.text), letter)
    block = takewhile(lambda one: len(one.text) <= _LONGEST_SIGNATURE, islice(closing, 1, 5))
    below = [one.text for one in block if not one.text.endswith((".", ":"))][1:]
    names = (_ON_BEHALF_OF.sub("", one) for one in below if " " in one and not ROLE.search(one))
    return next(filter(_is_a_firms_name, names), "")


def _mentioned(paragraph: str, titles: Sequence[str]) -> str:
    """Where a text speaks as "we", the one name that it opens with. It may not be the writer's."""
    first = "".join(sentences(paragraph)[:1])
    names = [one for one in find_names(first, known=()) if " " in one]
    names = [one for one in names if not re.search(rf"\ban? {re.escape(one)}", first)]
    is_new = len(names) == 1 and not any(names[0] in one for one in titles)
    is_its_own = is_new and _PERSONAL.search(first) and not is_set_apart(names[0], first)
    return f"mentions {names[0]}" if is_its_own else ""
