"""The line of a file that shows a far quote to be a named owner's, as its signature does.

A letter also names its rivals, its reader and its products, so most mentions do not count.
"""

from collections.abc import Iterator
from functools import cached_property
from itertools import takewhile

from core.evidence.figures import find_figures
from core.evidence.file_lines import File, FileLine
from core.evidence.letterhead import FIRM, signing_firm
from core.evidence.lone_lines import CONTACT, GREETING, Line
from core.evidence.names import MONTHS, Mentions, find_names
from core.evidence.naming_lines import calls_itself, holds, is_formal, long_names, signs, speaks_for
from core.evidence.passing_mentions import is_set_apart
from core.evidence.text import STOP_WORDS, terms, words
from core.evidence.titles import is_title_case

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

    def own_names(self, before: FileLine | None = None) -> list[str]:
        """Those at its top and its foot. Given a sentence, only those that are plainer than it."""
        opening = (one for one in self._frame.top if not one.stands_alone)
        ends = [*self._letterhead, *opening, *self._frame.bottom]
        plainer = (one for one in ends if not before or one.at < before.at or is_formal(one))
        return [name for one in plainer for name in long_names(one) if speaks_for(one, name)]

    def only_sets_apart(self, name: str) -> bool:
        """Whether the file has it nowhere, or only as someone else and away from the quote."""
        return not any(
            one.paragraph == self._quoted.paragraph or not is_set_apart(name, one.text)
            for one in self._file.lines
            if holds(one, name)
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
            if speaks_for(line, name) and not line.is_marked:
                if (is_nearest or not is_a_heading) and self._counts_at_the_top(line, name):
                    yield line
            elif is_a_heading and self._may_name(line, claim):
                if self._heads_another(line, name, claim):
                    return
                is_nearest = False

    def _below(self, name: str) -> Iterator[FileLine]:
        if not self._has_a_section_below(name):
            signed = (one for one in self._frame.bottom if speaks_for(one, name))
            yield from (one for one in signed if signs(one, name) and not self._has_a_figure(one))

    def _counts_at_the_top(self, line: FileLine, name: str) -> bool:
        if line in self._letterhead:
            return name.lower() in MONTHS or not self._is_signed_by_another(name)
        if self._has_a_figure(line):
            return False
        return line.stands_alone or calls_itself(line, name) or self._introduces(line, name)

    def _introduces(self, line: FileLine, name: str) -> bool:
        """It is the first in full, in a file that neither names another nor heads a part by it."""
        if not any(Mentions(one).holds(name) for one in long_names(line)[:1]):
            return False
        headings = (one for one in self._frame.top if one.stands_alone and one.at > line.at)
        if self._has_a_section_below(name) or any(holds(one, name) for one in headings):
            return False
        earlier = (one for one in self._frame.top if one.at < line.at and not one.stands_alone)
        firms = (one for one in (*self._letterhead, *self._frame.bottom) if FIRM.search(one.text))
        others = (other for one in (*earlier, *firms) for other in long_names(one))
        is_alone = all(Mentions(one).holds(name) for one in others)
        return is_alone and not self._is_signed_by_another(name)

    def _has_a_section_below(self, name: str) -> bool:
        between = self._frame.below[: len(self._frame.below) - len(self._frame.bottom)]
        return any(one.stands_alone and holds(one, name) for one in between)

    def _is_signed_by_another(self, name: str) -> bool:
        """Then a name above the greeting is the addressee's."""
        if not any(GREETING.match(one.text) for one in self._frame.top):
            return False
        firm = signing_firm(Line(one.at, one.text, one.stands_alone) for one in self._frame.bottom)
        return bool(firm) and set(terms(firm)).isdisjoint(terms(name)[:1])

    def _holds_throughout(self, line: FileLine) -> bool:
        """A name alone at the top may only head the first of several things."""
        is_in_a_letterhead = line in self._letterhead and len(self._letterhead) > 1
        return is_in_a_letterhead or _may_open_a_letterhead(line.text)

    def _has_a_figure(self, line: FileLine) -> bool:
        """Like the quote's, in its own section or paragraph: it may be one of several things."""
        following = self._file.lines[line.at :]
        if line.stands_alone:
            body = next((at for at, one in enumerate(following) if not one.stands_alone), 0)
            own = list(takewhile(lambda one: not one.stands_alone, following[body:]))
        else:
            own = list(takewhile(lambda one: one.paragraph == line.paragraph, following))
        if self._quoted in own:
            return False
        quoted = [one for one in find_figures(self._quoted.text) if one.measure]
        theirs = find_figures(" ".join(one.text for one in own))
        return any(one.same_kind(other) for one in theirs for other in quoted)

    def _heads_another(self, heading: FileLine, name: str, claim: str) -> bool:
        others = (terms(one) for one in long_names(heading) if not Mentions(claim).holds(one))
        ordinary, ours = self._file.ordinary_terms, set(terms(name))
        return any(one[0] not in ordinary or ours.intersection(one) for one in others)

    def _may_name(self, heading: FileLine, claim: str) -> bool:
        """Something that the claim does not."""
        if _SMALL_WORDS.intersection(words(heading.text)) or not is_title_case(heading.text):
            return False
        return bool(set(terms(heading.text)).difference(self._file.ordinary_terms, terms(claim)))

    @cached_property
    def _letterhead(self) -> list[FileLine]:
        return list(takewhile(lambda one: one.stands_alone, self._frame.above))


def _may_open_a_letterhead(text: str) -> bool:
    return bool(FIRM.search(text) or CONTACT.search(text))
