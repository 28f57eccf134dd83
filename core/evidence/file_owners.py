"""The line of a file that shows a far quote to be a named owner's, as its signature does.

A letter also names its rivals, its reader and its products, so most mentions do not count.
"""

import re
from collections.abc import Iterator
from functools import cached_property
from itertools import takewhile

from core.evidence.figures import find_figures
from core.evidence.file_lines import File, FileLine
from core.evidence.letterhead import FIRM, ROLE, kinds_in
from core.evidence.lone_lines import CLOSING, CONTACT, GREETING
from core.evidence.names import MONTHS, Mentions, find_names
from core.evidence.passing_mentions import is_set_apart
from core.evidence.text import STOP_WORDS, fold, terms, words
from core.evidence.titles import is_title_case

_ADDRESSEE = re.compile(r"(?i)(?:to|cc|for|attn|buyer|client|customer|prepared for):")
_SMALL_PRINT = re.compile(r"(?i)©|\(c\)|\b(?:trad|regist|regulat|authoris|publish|print|issu)\w+")
_DOMAIN = re.compile(r"(?:@|\bwww\.)([\w-]+)")
_SMALL_WORDS = STOP_WORDS - {"of", "and", "the"}


class Owners:
    """Of one line of a file."""

    def __init__(self, file: File, quoted: FileLine) -> None:
        self._file = file
        self._quoted = quoted
        self._frame = file.frame_around(quoted, _may_open_a_letterhead)

    def line_naming(self, name: str, claim: str = "") -> FileLine | None:
        """The plainest: one that stands alone, before a sentence. A month needs a dateline."""
        found = [*self._above(name, claim), *self._below(name)]
        is_a_month = name.lower() in MONTHS
        usable = (one for one in found if one.stands_alone or not is_a_month)
        return max(usable, key=lambda one: one.stands_alone, default=None)

    def names_before(self, line: FileLine | None = None) -> list[str]:
        """Those that it gives as its own more plainly than in this sentence, or at all."""
        opening = (one for one in self._frame.top if not one.stands_alone)
        frame = [*self._letterhead, *opening, *self._frame.bottom]
        plainer = (one for one in frame if not line or one.at < line.at or _is_formal(one))
        return [name for one in plainer for name in _long_names(one) if _speaks_for(one, name)]

    def only_sets_apart(self, name: str) -> bool:
        """Whether the file has it nowhere, or only as someone else and away from the quote."""
        return not any(
            one.paragraph == self._quoted.paragraph or not is_set_apart(name, one.text)
            for one in self._file.lines
            if _holds(one, name)
        )

    def speaks_of(self, rival: frozenset[str]) -> bool:
        """Whether its title or a line above is on that one, which is given by its terms."""
        texts = [self._quoted.passage.title, *(one.text for one in self._frame.above)]
        return any(
            rival.intersection(terms(name)) and not is_set_apart(name, text)
            for text in texts
            for name in find_names(text)
        )

    def _above(self, name: str, claim: str) -> Iterator[FileLine]:
        """Back to the last heading that is on something else."""
        is_nearest = True
        for line in reversed(self._frame.top):
            is_a_heading = line.stands_alone and not self._holds_throughout(line)
            if _speaks_for(line, name) and not line.is_marked:
                if (is_nearest or not is_a_heading) and not self._has_its_own_figure(line):
                    yield line
            elif is_a_heading and self._heads_another(line, name, claim):
                return
            elif is_a_heading and self._may_name(line, claim):
                is_nearest = False

    def _below(self, name: str) -> Iterator[FileLine]:
        """Unless the name has a section of its own on the way."""
        bottom = self._frame.bottom
        between = self._frame.below[: len(self._frame.below) - len(bottom)]
        if not any(one.stands_alone and _holds(one, name) for one in between):
            signed = (one for one in bottom if _speaks_for(one, name) and self._signs(one, name))
            yield from (one for one in signed if not self._has_its_own_figure(one))

    def _signs(self, line: FileLine, name: str) -> bool:
        """As a signature or the small print does, and not a last section or remark."""
        if line.stands_alone:
            return not line.is_marked
        opens = re.match(rf"(?:\W*|\(c\) |.* by (?:the )?){re.escape(name.split()[0])}", line.text)
        return _is_formal(line) or bool(opens and _SMALL_PRINT.search(line.text))

    def _holds_throughout(self, line: FileLine) -> bool:
        """A name alone at the top may only head the first of several things."""
        is_in_a_letterhead = line in self._letterhead and len(self._letterhead) > 1
        return is_in_a_letterhead or _may_open_a_letterhead(line.text)

    def _has_its_own_figure(self, line: FileLine) -> bool:
        """Then the name may be one of several things, and the quote on the next."""
        if line.stands_alone and line in self._letterhead:
            return False
        following = self._file.lines[line.at :]
        paragraph = next((one.paragraph for one in following if not one.stands_alone), None)
        if paragraph == self._quoted.paragraph:
            return False
        own = " ".join(one.text for one in following if one.paragraph == paragraph)
        quoted = [one for one in find_figures(self._quoted.text) if one.measure]
        return any(one.same_kind(other) for one in find_figures(own) for other in quoted)

    def _heads_another(self, line: FileLine, name: str, claim: str) -> bool:
        if not self._may_name(line, claim):
            return False
        others = (terms(one) for one in _long_names(line) if not Mentions(claim).holds(one))
        ordinary, ours = self._file.ordinary_terms, set(terms(name))
        return any(one[0] not in ordinary or ours.intersection(one) for one in others)

    def _may_name(self, heading: FileLine, claim: str) -> bool:
        """Something that the claim does not."""
        if _SMALL_WORDS.intersection(words(heading.text)) or not is_title_case(heading.text):
            return False
        said = set(terms(heading.text))
        return bool(said.difference(self._file.ordinary_terms, terms(claim)))

    @cached_property
    def _letterhead(self) -> list[FileLine]:
        return list(takewhile(lambda one: one.stands_alone, self._frame.above))


def _speaks_for(line: FileLine, name: str) -> bool:
    return _holds(line, name) and not (_ADDRESSEE.match(line.text) or is_set_apart(name, line.text))


def _holds(line: FileLine, name: str) -> bool:
    spelled = words(name)
    if spelled[0] not in fold(line.text):
        return False
    domains = ("".join(words(one)) for one in _DOMAIN.findall(line.text))
    return any(one.startswith("".join(spelled)) for one in domains) or (
        spelled[0] in words(line.text) and Mentions(line.text).holds(name)
    )


def _may_open_a_letterhead(text: str) -> bool:
    return bool(FIRM.search(text) or CONTACT.search(text))


def _is_formal(line: FileLine) -> bool:
    return line.stands_alone or any(map(FIRM.search, find_names(line.text)))


def _long_names(line: FileLine) -> list[str]:
    """Of several words, and no title, role or date."""
    if GREETING.match(line.text) or CLOSING.fullmatch(line.text):
        return []
    return [
        one
        for one in find_names(line.text, None if line.stands_alone else ())
        if " " in one
        and terms(one)
        and not (ROLE.search(one) or kinds_in(one) or set(words(one)).intersection(MONTHS))
    ]
