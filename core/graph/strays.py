"""An "It" is read as the subject of the last sentence that stayed, whatever it cites."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from core.evidence.figures import find_figures
from core.evidence.names import Mentions, find_names
from core.evidence.overlap import is_whole_quote
from core.evidence.subjects import POINTS_BACK, opening_subject
from core.evidence.tables import quote_under_header
from core.evidence.text import terms, words
from core.graph.citations import Cited
from core.graph.links import without_opening_link
from core.graph.prose import Line, Paragraph
from core.graph.rivals import of_a_rival
from core.graph.stock import Stock
from core.graph.topics import term_set

_NEEDS_THE_LAST = re.compile(
    r"(?:This|That) (?:means|makes|allows|lets|helps|shows|is why|is because)\b"
    r"|(?:Otherwise|If (?:so|not)|In (?:that|this) case),|The (?:former|latter)\b"
)
_STANDS_FOR_THE_LAST = re.compile(
    r"(?:That|Those|Such|(?:Both|Neither|Each) (?:one|of them|is|are|was|were|has|have|had))\b"
)
_POINTS_NOWHERE = re.compile(
    r"It (?:(?:is|was) (?:not )?\w+ (?:to|that)|takes|took)\b|This (?:year|quarter|month|week)\b"
)


def remove_strays(paragraphs: Sequence[Paragraph]) -> None:
    """No name is put in for a pronoun: no checker would see the sentence that this makes."""
    last: Cited | None = None
    gone: list[Cited] = []
    for paragraph in paragraphs:
        last = last if gone else None
        for line in paragraph:
            if line.stays and gone:
                _after_a_removal(line, last, gone)
            elif line.stays and last and _takes_anothers_figure(line.cited, last):
                line.remove("Its figure is about something else than the sentence before it.")
            gone = [] if line.stays else [*gone, line.cited]
            if line.stays and line.cited.evidence:
                last = line.cited


def remove_misread(paragraphs: Sequence[Paragraph], heading: str, stock: Stock) -> None:
    """After a sentence on the Tarn, or under its name, "The price is £90" is the Tarn's price."""
    subject, is_written = heading, False
    for line in (one for paragraph in paragraphs for one in paragraph if one.stays):
        one = line.cited
        is_quote = is_whole_quote(line.text, one.evidence)
        about = _taken_to_be_on(one, subject, stock)
        if not about:
            is_written = not is_quote
        elif (is_written or not is_quote) and (
            veto := of_a_rival(stock, line.text, about, one.evidence, one.computations)
        ):
            line.remove(veto)
            continue
        subject = _subject_after(one, about)


def subjects_of(sentences: Iterable[Cited], heading: str, stock: Stock) -> Iterator[list[str]]:
    """What a reader takes each to be on, where it does not say: nearest first."""
    subject = heading
    for one in sentences:
        if one.row:
            yield [one.statement.removesuffix(one.sentence.text), heading]
        else:
            about = _taken_to_be_on(one, subject, stock)
            subject = _subject_after(one, about)
            yield about


def _taken_to_be_on(one: Cited, subject: str, stock: Stock) -> list[str]:
    return [subject] if _goes_on(one, stock) else []


def _subject_after(one: Cited, about: list[str]) -> str:
    """After "She married Pierre", the next sentence may be on either."""
    return " ".join([*about, _names_and_own_words(one)])


def _names_and_own_words(one: Cited) -> str:
    """What may tell whom the next sentence is on. The rest only repeats its quotes."""
    quoted = term_set(" ".join(map(quote_under_header, one.evidence)))
    text = one.sentence.text
    return " ".join(
        word
        for before, word in pairwise(["", *text.split()])
        if not word.islower() or before.endswith(("'s", "’s")) or not term_set(word) <= quoted
    )


def _goes_on(one: Cited, stock: Stock) -> bool:
    """Whether it has no subject but its quote's own, unlike "The dearest one costs £90"."""
    text = without_opening_link(one.sentence.text)
    if not one.evidence or POINTS_BACK.match(text):
        return bool(one.evidence)
    quoted = terms(" ".join(map(quote_under_header, one.evidence)))
    is_unnamed = not find_names(text, stock.names)
    return is_unnamed and bool(one.computations or set(terms(text)[:1]).issubset(quoted))


def _after_a_removal(line: Line, last: Cited | None, gone: list[Cited]) -> None:
    one, text = line.cited, without_opening_link(line.text)
    if _NEEDS_THE_LAST.match(text):
        line.remove()
        return
    points_back = POINTS_BACK.match(text) or _STANDS_FOR_THE_LAST.match(text)
    if not (points_back and one.evidence) or _POINTS_NOWHERE.match(text):
        return
    subject = next(filter(None, (opening_subject(cited.sentence.text) for cited in gone[::-1])), "")
    if last and _share_a_source(one, last) and not _is_another(subject, last, gone):
        return
    if last or not is_whole_quote(text, one.evidence):  # An answer of quotes may open so.
        line.remove()


def _is_another(subject: str, last: Cited, gone: list[Cited]) -> bool:
    """Whether what was removed had turned to a new subject, unlike "Dorman Steel built it"."""
    said = set(words(" ".join(one.sentence.text for one in gone)))
    is_new = subject and not Mentions(last.sentence.text).holds(subject)
    return bool(is_new) and said.isdisjoint(["it", "them"])


def _takes_anothers_figure(one: Cited, last: Cited) -> bool:
    text = one.sentence.text
    if not (one.evidence and POINTS_BACK.match(text)) or _share_a_source(one, last):
        return False
    # A run of quotes, each with its citation, does not pass for one account.
    if not find_figures(text) or all(is_whole_quote(c.statement, c.evidence) for c in (one, last)):
        return False
    about = Mentions("\n\n".join(f"{item.title}\n\n{item.passage}" for item in one.evidence))
    names = find_names(last.sentence.text, words(" ".join(item.title for item in last.evidence)))
    if re.match(r"(?:S?[Hh]e|His|Her)\b", text):  # A page may give only the surname.
        names = names and [name.split()[-1] for name in find_names(last.sentence.text)]
    return bool(names) and not any(map(about.holds, names))


def _share_a_source(one: Cited, other: Cited) -> bool:
    sources = {item.source_id for item in one.evidence}
    return any(item.source_id in sources for item in other.evidence)
