"""The files at hand, and what each says of itself far from a line: whose it is, and of when."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache, cached_property

from core.evidence.file_lines import File, FileLine
from core.evidence.file_owners import Owners
from core.evidence.file_years import line_dating, periods_in
from core.evidence.letterhead import letterhead_in
from core.evidence.names import MONTHS, Mentions, find_names
from core.evidence.text import keywords, terms
from core.records.evidence import Hit, Source

WholeFile = Callable[[str], Sequence[Hit]]
"""The passages of the file with that name. Empty for anything else."""


class Shelf:
    def __init__(
        self,
        whole_file: WholeFile,
        at_hand: Iterable[tuple[Source, str]],
        rivals: Sequence[frozenset[str]],
    ) -> None:
        """`at_hand` has a text of each file that matters. `rivals` has each one's terms."""
        self._file = cache(lambda name: File(whole_file(name)))
        self._at_hand = at_hand
        self._rivals = rivals

    def lines_in(self, source: Source, text: str) -> list[FileLine]:
        return self._file(source.source_id).lines_in(source, text)

    def line_of(self, source: Source, quote: str) -> FileLine | None:
        """Its longest, as a quote may begin with a heading."""
        return max(self.lines_in(source, quote), key=lambda one: len(one.text), default=None)

    def owners(self, quoted: FileLine) -> Owners:
        return Owners(self._file(quoted.passage.source_id), quoted)

    def period_of(self, quoted: FileLine) -> tuple[str, FileLine] | None:
        """With the line that gives it."""
        file = self._file(quoted.passage.source_id)
        line = line_dating(file, quoted) if file.is_in_english else None
        return (periods_in(line.text)[0], line) if line else None

    def line_naming(self, name: str, quoted: FileLine, claim: str) -> FileLine | None:
        if not self._file(quoted.passage.source_id).is_in_english:
            return None
        owners = self.owners(quoted)
        line = owners.line_naming(name, claim)
        return None if line and self._is_a_guest(name, line, owners) else line

    def has_another_file(self, name: str, hosts: Sequence[str], besides: Iterable[Source]) -> bool:
        """One that gives the name as its own, and to which one of these hosts is a stranger."""
        files = {one.source_id for one in besides}
        others = (self.owners(one) for one in self._places if one.passage.source_id not in files)
        return bool(hosts) and any(
            any(Mentions(one).holds(name) for one in other.own_names())
            and any(map(other.only_sets_apart, hosts))
            for other in others
        )

    def _is_a_guest(self, name: str, line: FileLine, owners: Owners) -> bool:
        """A sentence may speak of a rival, in a file that has said more plainly whose it is."""
        if line.stands_alone:
            return False
        own = set(terms(name))
        others = [one for one in self._rivals if own.isdisjoint(one)]
        if len(others) < len(self._rivals) and any(map(owners.speaks_of, others)):
            return True
        hosts = [one for one in owners.own_names(before=line) if own.isdisjoint(terms(one))]
        return self.has_another_file(name, hosts, [line.passage])

    @cached_property
    def _places(self) -> list[FileLine]:
        """One in each passage."""
        texts = {(one.source_id, one.location): (one, text) for one, text in self._at_hand}
        return [line for place in texts.values() if (line := self.line_of(*place))]


def title_with(source: Source, said: Iterable[str]) -> str:
    """In the brackets that a letterhead goes in."""
    if not (more := ", ".join(said)):
        return source.title
    if letterhead_in(source.title, source.source_id):
        return f"{source.title[:-1]}, {more})"
    return f"{source.title} ({more})"


def names_asked(question: str) -> list[str]:
    names = find_names(question, known=())
    return [one for one in names if keywords(one) and one.lower() not in MONTHS]
