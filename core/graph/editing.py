"""Rebuilding a draft from the sentences that passed, so that it still reads well."""

import re
from collections.abc import Iterator, Sequence

from core.evidence.figures import find_figures
from core.evidence.names import Mentions, find_names
from core.evidence.negation import is_negated
from core.evidence.overlap import is_whole_quote, wording_share
from core.evidence.presence import unsupported_figure, unsupported_name
from core.evidence.quoting import quote_draft
from core.evidence.subjects import POINTS_BACK
from core.evidence.text import words
from core.graph.citations import Cited
from core.graph.labels import Labeller, safe_labels
from core.graph.state import CheckedDraft, State
from core.records.answer import Claim, Draft, Section, Sentence, Table
from core.records.roles import Verdict

EMPTY_CELL = Sentence(text="—", kind="connective")
_EXPLAINS_THE_LAST = re.compile(r"(?:This|That) (?:means|makes|allows|lets|helps|shows|is why)\b")
_ORPHANED = "It refers back to a sentence that was removed."


def placed_sentences(draft: Draft) -> Iterator[tuple[Sentence, str, str]]:
    """Each sentence to verify, with its row and column if it is a table cell."""
    yield from ((sentence, "", "") for sentence in draft.summary)
    for section in draft.sections:
        yield from ((one, "", "") for paragraph in section.paragraphs for one in paragraph)
        if table := section.table:
            for row in table.rows:
                for column, cell in zip(table.header[1:], row[1:], strict=False):
                    yield cell, row[0].text, column


def edit_draft(state: State, judged: Sequence[tuple[Cited, Verdict]]) -> CheckedDraft:
    """`judged` is in the order of `placed_sentences`."""
    draft = state.draft
    judged = _without_strays(draft, judged)
    remaining = (one.sentence if verdict.supported else None for one, verdict in judged)
    summary = _readable([next(remaining) for _ in draft.summary])
    labeller = Labeller(state, [item for one, _ in judged for item in one.evidence])
    sections = [_edit_section(section, remaining, labeller) for section in draft.sections]
    sections = [section for section in sections if section.paragraphs or section.table]
    claims = [
        Claim(**(dict(one.sentence) | {"text": one.statement} | dict(verdict)))
        for one, verdict in judged
        if one.sentence.kind != "connective" and one.sentence.text
    ]
    kept = [claim for claim in claims if claim.supported]
    opening = [v for one, v in judged[: len(draft.summary)] if one.sentence.kind != "connective"]
    lost_main_answer = bool(draft.summary) and not (opening and opening[0].supported)

    if lost_main_answer and not summary:
        # The writer got it wrong, but the reader's quote may still say what is true.
        quotes = quote_draft(state.plan.steps, state.research_data, state.computations)
        summary = quotes.summary
        if not (summary or sections):  # With no answer, it still says what it did find.
            sections = [Section(paragraphs=one.paragraphs) for one in quotes.sections]
            quoted = [one for part in sections for lines in part.paragraphs for one in lines]
        else:
            quoted = summary
        reason = "It is taken from the evidence in place of a claim that was removed."
        kept = [Claim(**dict(one), supported=True, reason=reason) for one in quoted] + kept
    edited = Draft(
        summary=summary,
        sections=sections,
        short_answer=None if lost_main_answer else _confirmed(draft.short_answer, summary),
        labels=safe_labels(draft.labels),
    )
    return CheckedDraft(
        draft=edited,
        claims=kept,
        removed_claims=[claim for claim in claims if not claim.supported],
        lost_main_answer=lost_main_answer,
    )


def _without_strays(
    draft: Draft, judged: Sequence[tuple[Cited, Verdict]]
) -> list[tuple[Cited, Verdict]]:
    """An "It" is read as the subject of the last sentence that stayed, whatever it cites."""
    paragraphs = [draft.summary, *(one for s in draft.sections for one in s.paragraphs)]
    openers = {id(paragraph[0]) for paragraph in paragraphs if paragraph}
    result = []
    last: Cited | None = None
    after_removal = False
    for (placed, row, column), (one, verdict) in zip(placed_sentences(draft), judged, strict=True):
        if id(placed) in openers or row or column:
            last, after_removal = None, False
        reason = _why_stray(one, last, after_removal) if verdict.supported else None
        result.append((one, Verdict(supported=False, reason=reason) if reason else verdict))
        after_removal = not result[-1][1].supported
        if one.evidence and not after_removal:
            last = one
    return result


def _why_stray(one: Cited, last: Cited | None, after_removal: bool) -> str | None:
    text, sources = one.sentence.text, {item.source_id for item in one.evidence}
    if after_removal and _EXPLAINS_THE_LAST.match(text):
        return _ORPHANED
    if last is None or not (sources and POINTS_BACK.match(text)):
        return None
    if sources & {item.source_id for item in last.evidence}:
        return None
    if after_removal:
        return _ORPHANED
    # A run of quotes, each with its citation, does not pass for one account.
    if not find_figures(text) or all(is_whole_quote(c.statement, c.evidence) for c in (one, last)):
        return None
    about = Mentions("\n\n".join(f"{item.title}\n\n{item.passage}" for item in one.evidence))
    names = find_names(last.sentence.text, words(" ".join(item.title for item in last.evidence)))
    if names and not any(map(about.holds, names)):
        return "Its figure is about something else than the sentence before it."
    return None


def _edit_section(
    section: Section, remaining: Iterator[Sentence | None], labeller: Labeller
) -> Section:
    paragraphs = [_readable([next(remaining) for _ in one]) for one in section.paragraphs]
    table = _edit_table(section.table, remaining, labeller) if section.table else None
    below = [one for part in [*paragraphs, *(table.rows if table else [])] for one in part]
    return Section(
        heading=labeller.heading(section.heading, below),
        paragraphs=[paragraph for paragraph in paragraphs if paragraph],
        table=table,
    )


def _edit_table(
    table: Table, remaining: Iterator[Sentence | None], labeller: Labeller
) -> Table | None:
    rows = []
    for row in table.rows:
        cells = [next(remaining) or EMPTY_CELL for _ in row[1 : len(table.header)]]
        if any(cell.kind != "connective" for cell in cells):
            padding = [EMPTY_CELL] * (len(table.header) - 1 - len(cells))
            name = Sentence(text=labeller.label(row[0].text, cells), kind="connective")
            rows.append([name, *cells, *padding])
    cells = [cell for row in rows for cell in row]
    header = [labeller.label(text, cells) for text in table.header]
    return Table(header=header, rows=rows) if rows else None


def _readable(paragraph: list[Sentence | None]) -> list[Sentence]:
    """Drop what failed, and the linking sentences that led up to it."""
    kept = [
        sentence
        for at, sentence in enumerate(paragraph)
        if sentence and not (sentence.kind == "connective" and None in paragraph[at + 1 : at + 2])
    ]
    return kept if any(sentence.kind != "connective" for sentence in kept) else []


def _confirmed(short_answer: str | None, summary: list[Sentence]) -> str | None:
    """A short answer stands only if the verified summary says it too."""
    if not short_answer or not summary:
        return None
    stated = " ".join(sentence.text for sentence in summary)
    if (yes_or_no := short_answer.lower().rstrip(".")) in ("yes", "no"):
        opening = re.match(r"(yes|no)[,.:;]", stated.lower())
        return None if opening and opening[1] != yes_or_no else short_answer
    says_it = short_answer in stated or wording_share(short_answer, stated) == 1
    differs = (
        unsupported_figure(short_answer, stated)
        or unsupported_name(short_answer, stated, words(short_answer))
        or (is_negated(short_answer) and not is_negated(stated))
    )
    return short_answer if says_it and not differs else None
