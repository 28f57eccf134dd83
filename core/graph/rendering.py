"""A verified draft as Markdown, with citations numbered in the order they appear."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, groupby, repeat

from core.evidence.dates import DATE
from core.evidence.language import guess_language
from core.evidence.lists import LIST_NUMBER, as_one_sentence
from core.evidence.markup import escape
from core.evidence.names import find_names, name_words
from core.evidence.subjects import POINTS_BACK
from core.evidence.tables import cells_of, header_of
from core.evidence.text import keywords, terms
from core.graph.editing import placed_sentences
from core.graph.state import State
from core.records.answer import Draft, Sentence, Table
from core.records.evidence import Computation, Evidence

_DATED_ENTRY = re.compile(rf"(?:{DATE.pattern}|\d{{4}}): ")
_BULLET = re.compile(r"^[-*+•] +")
_BOLD = re.compile(r"(?<![\w*])\*\*(?=\S)([^*\n]+)(?<=\S)\*\*(?![\w*])")
_MOST_MARKS_IN_WORDS = 2
_OLD_AFTER_YEARS = 3
_MOST_CITATIONS_LISTED = 10
_FIRST_PERSON = re.compile(r"(?:We|Our)\b")


def render_draft(
    state: State, draft: Draft, gaps: Sequence[str], no_answer: str = ""
) -> tuple[str, list[str]]:
    """The Markdown, and the ids of the evidence that its citations [1], [2], … stand for."""
    evidence = {item.id: item for item in state.research_data}
    page = _Page(draft, evidence)
    labels = draft.labels
    blocks = [
        f"## {escape(labels.summary)}",
        page.summary(draft) or escape(no_answer or _cause(state) or labels.no_answer),
    ]
    if draft.sections:
        blocks.append(f"## {escape(labels.findings)}")
    for section in draft.sections:
        blocks.append(f"### {escape(section.heading)}" if section.heading else "")
        blocks += page.paragraphs(section.paragraphs)
        blocks.append(page.table(section.table) if section.table else "")

    limitations = [escape(gap) for gap in gaps]
    # Two sub-questions may run into the same disagreement.
    disputes = {frozenset(one.evidence_ids): one.evidence_ids for one in state.contradictions}
    for ids in disputes.values():
        sides = (f"{_dated_quote(evidence[i])} {page.cite([i])}" for i in ids)
        limitations.append(f"{escape(labels.disagreement)}: {' / '.join(sides)}")
    if draft.summary:
        cited = [evidence[evidence_id] for evidence_id in page.cited]
        years = [int(e.published[:4]) for e in cited if e.published and e.published[:4].isdecimal()]
        this_year = state.reasoning_trace[0].timestamp.year
        if len({item.source_id for item in cited}) == 1 and not _is_their_own_file(cited[0]):
            limitations.append(escape(labels.one_source))
        if len(years) == len(cited) > 0 and this_year - max(years) >= _OLD_AFTER_YEARS:
            limitations.append(f"{escape(labels.newest_source)}: {max(years)}")
    elif not limitations:
        limitations.append(escape(f"{labels.not_covered}: {state.question}"))
    blocks.append(f"## {escape(labels.limitations)}")
    blocks.append("\n".join(f"- {line}" for line in limitations) or escape(labels.no_gaps))
    return "\n\n".join(block for block in blocks if block), page.cited


def _is_their_own_file(item: Evidence) -> bool:
    """Nobody needs a second source for what their lease says. A corpus's row is no such file."""
    return not item.url and f"{item.location},".startswith(f"{item.source_id},")


def _names_no_subject(item: Evidence) -> bool:
    """As in "It costs £27" and "Give us 14 days' notice"."""
    # The rest of the passage shows whether its first word is a name.
    names = find_names(item.quote, known=name_words(item.passage))
    names_one = keywords(" ".join(names)) or set(terms(item.title)) & set(terms(item.quote))
    return bool(POINTS_BACK.match(item.quote) or _FIRST_PERSON.match(item.quote)) or not names_one


def _title_of(item: Evidence) -> str:
    return f"*{escape(item.title)}:* " if item.title else ""


def _plainly(text: str) -> str:
    """A Markdown file's bold type would show as stars."""
    return escape(_BOLD.sub(r"\1", text))


def _dated_quote(item: Evidence) -> str:
    words = _row_in_words(_column_names(item), item.quote) or _BULLET.sub("", item.quote)
    quote = f"“{_plainly(words)}”"
    return f"{quote} ({escape(item.published)})" if item.published else quote


def _column_names(item: Evidence) -> list[str]:
    """If it quotes one row of a table."""
    header = "" if "\n" in item.quote else header_of(item)
    return cells_of(header) if header and len(cells_of(header)) == len(cells_of(item.quote)) else []


def _row_in_words(columns: Sequence[str], row: str) -> str:
    """A quoted row means nothing without its header."""
    named = zip(columns, cells_of(row), strict=False)
    return "; ".join(f"{name}: {cell}" if name else cell for name, cell in named if cell)


def not_worked_out(failed: Computation) -> str:
    return f"Not worked out: {failed.error}"


def _cause(state: State) -> str:
    """Why a table gave no figure, which helps more than the stock advice. It is in English."""
    failures = (not_worked_out(one) for one in state.computations if one.error)
    # Only a failure that left a question open is a caveat.
    causes = [one for one in failures if one in state.caveats]
    return causes[-1] if causes and guess_language(state.question) == "en" else ""


class _Page:
    def __init__(self, draft: Draft, evidence: Mapping[str, Evidence]) -> None:
        self._evidence = evidence
        self._marks = _own_reading_marks(draft)
        self.cited: list[str] = []

    def cite(self, evidence_ids: Sequence[str]) -> str:
        self.cited += [one for one in dict.fromkeys(evidence_ids) if one not in self.cited]
        numbers = sorted({self.cited.index(one) + 1 for one in evidence_ids})
        # A total may rest on a hundred passages.
        if len(numbers) > _MOST_CITATIONS_LISTED:
            return _as_ranges(numbers)
        return _listed(numbers)

    def sentence(self, sentence: Sentence) -> str:
        mark = next(self._marks) if sentence.kind == "inference" else ""
        as_row = _row_in_words(self._columns(sentence), sentence.text)
        parts = (
            _plainly(f"{as_row}." if as_row else self._prose(sentence)),
            mark,
            self.cite(sentence.evidence_ids),
        )
        return " ".join(part for part in parts if part)

    def summary(self, draft: Draft) -> str:
        text = self.paragraph(draft.summary)
        own = self._quoted(draft.summary[0]) if len(draft.summary) == 1 else None
        return f"{_title_of(own)}{text}" if own and self._is_unclear_alone(own, draft) else text

    def _is_unclear_alone(self, own: Evidence, draft: Draft) -> bool:
        """ "We close at 6" is if other pages follow, and a year's row if any other was quoted."""
        others = {one.id for one in self._evidence.values() if one.title != own.title}
        if header_of(own):
            return bool(others) and _names_no_subject(own)
        cited = (one for sentence, *_ in placed_sentences(draft) for one in sentence.evidence_ids)
        return bool(others.intersection(cited) and _FIRST_PERSON.match(own.quote))

    def paragraph(self, sentences: Sequence[Sentence]) -> str:
        is_a_list = sum(map(_opens_an_entry, sentences)) > 1
        text = ""
        # The first is set beside the second, and each other beside the one before it.
        neighbours = [*(sentences[1:2] or sentences[:1]), *sentences]
        for neighbour, one in zip(neighbours, sentences, strict=False):
            gap = "\n\n" if is_a_list and _opens_an_entry(one) else " "
            text += f"{gap}{self._whose(one, neighbour)}{self.sentence(one)}"
        return text.lstrip()

    def paragraphs(self, paragraphs: Sequence[Sequence[Sentence]]) -> Iterator[str]:
        """Quoted rows that follow one another are a table again."""
        for columns, run in groupby(
            paragraphs, lambda one: self._columns(one[0]) if len(one) == 1 else []
        ):
            if not columns:
                yield from map(self.paragraph, run)
                continue
            rows = [
                [*map(_plainly, cells_of(row.text)), self.cite(row.evidence_ids)] for [row] in run
            ]
            yield _table([*columns, ""], rows)

    def _whose(self, sentence: Sentence, neighbour: Sentence) -> str:
        """Beside a quote from another page, one with no subject would be read as on that page's."""
        own, other = self._quoted(sentence), self._quoted(neighbour)
        is_misread = own and other and own.title != other.title and _names_no_subject(own)
        return _title_of(own) if own and is_misread else ""

    def _quoted(self, sentence: Sentence) -> Evidence | None:
        """The evidence that it repeats word for word."""
        cited = (self._evidence[one] for one in sentence.evidence_ids if one in self._evidence)
        return next((item for item in cited if item.quote == sentence.text), None)

    def _prose(self, sentence: Sentence) -> str:
        """A quoted list item means nothing without its lead-in."""
        item = self._quoted(sentence)
        return as_one_sentence(item) if item else sentence.text

    def _columns(self, sentence: Sentence) -> list[str]:
        return _column_names(item) if (item := self._quoted(sentence)) else []

    def table(self, table: Table) -> str:
        return _table(table.header, [[self.sentence(cell) for cell in row] for row in table.rows])


def _listed(numbers: Sequence[int]) -> str:
    return "".join(f"[{number}]" for number in numbers)


def _as_ranges(numbers: Sequence[int]) -> str:
    unbroken = groupby(enumerate(numbers), lambda one: one[1] - one[0])
    runs = ([number for _, number in run] for _, run in unbroken)
    return "".join(f"[{run[0]}]–[{run[-1]}]" if run[2:] else _listed(run) for run in runs)


def _own_reading_marks(draft: Draft) -> Iterator[str]:
    """The same words after sentence upon sentence bury the text, so a sign takes over from them."""
    words = escape(draft.labels.own_reading)
    inferences = sum(one.kind == "inference" for one, *_ in placed_sentences(draft))
    if inferences <= _MOST_MARKS_IN_WORDS:
        return repeat(f"*({words})*")
    return chain([f"*(† = {words})*"], repeat("†"))


def _opens_an_entry(sentence: Sentence) -> bool:
    """A numbered step, or the "May 2025:" of a timeline."""
    return bool(LIST_NUMBER.match(sentence.text) or _DATED_ENTRY.match(sentence.text))


def _table(header: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    lines = [[escape(text) for text in header], ["---"] * len(header), *rows]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)
