"""A comparison as a web page or as CSV."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from core.records.experiment import Vote
from core.records.run import Run
from core.runs import wording
from core.runs.compare import Comparison
from core.runs.compare_differences import Differences
from core.runs.export.answer import marked_blocks
from core.runs.export.document import (
    Block,
    Document,
    Heading,
    Paragraph,
    bullet_list,
    plain,
    plain_table,
    printable,
)
from core.runs.export.files import Export, export_table
from core.runs.export.report import score_blocks, source_blocks
from core.runs.export.spreadsheet import Cell


def export_comparison(comparison: Comparison, votes: Sequence[Vote], format: str) -> Export:
    runs = (comparison.a, comparison.b)
    rows = [
        {"side": side, **_cells(run), "votes_won": votes_won(run.id, votes), "answer": run.answer}
        for side, run in zip("ab", runs, strict=True)
    ]
    document = Document(printable(comparison.b.question), list(_blocks(comparison, votes)))
    return export_table("A comparison", comparison.id, document, rows, format)


def _cells(run: Run) -> dict[str, Cell]:
    used = run.budget_used
    return {
        "run_id": run.id,
        "question": run.question,
        "model": run.settings.model,
        "max_plan_revisions": run.settings.max_plan_revisions,
        "state": run.state,
        "status": run.status,
        "short_answer": run.short_answer,
        "quality_score": run.quality_score,
        "coverage": run.coverage,
        "claims": len(run.claims),
        "gaps": len(run.knowledge_gaps),
        "model_calls": used.model_calls,
        "searches": used.retrieval_calls,
        "tokens": used.input_tokens + used.output_tokens,
        "cost_usd": used.cost_usd,
        "seconds": used.seconds,
    }


def votes_won(run_id: str, votes: Sequence[Vote]) -> int:
    return sum(vote.preferred_run_id == run_id for vote in votes)


def side_names(comparison: Comparison) -> tuple[str, str]:
    if not comparison.shared_round:
        return "First run", "Second run"
    return wording.second_tries(0), wording.second_tries(comparison.b.settings.max_plan_revisions)


def figure_table(comparison: Comparison) -> tuple[list[str], list[list[str]]]:
    """The header and the rows of the two runs side by side."""
    a, b = (_figures(run) for run in (comparison.a, comparison.b))
    extra = comparison.differences.extra
    more = {
        "Tokens": f"{extra.input_tokens + extra.output_tokens:+,}",
        "Cost": "+" * ((extra.cost_usd or 0) > 0) + wording.dollars(extra.cost_usd),
        "Time": f"{extra.seconds:+,.1f} s",
    }
    rows = [[label, a[label], b[label], more.get(label, "")] for label in a]
    return ["", *side_names(comparison), "Extra"], rows


def change_lists(found: Differences) -> dict[str, list[str]]:
    return {
        "Claims gained": [claim.text for claim in found.claims_gained],
        "Claims lost": [claim.text for claim in found.claims_lost],
        "Sources gained": [item.title or item.source_id for item in found.sources_gained],
        "Sources lost": [item.title or item.source_id for item in found.sources_lost],
        "Gaps closed": found.gaps_closed,
        "New gaps": found.gaps_opened,
        "Settings that differ": [f"{one.label}: {one.a} and {one.b}" for one in found.settings],
    }


def _figures(run: Run) -> dict[str, str]:
    return {
        "Result": wording.status_words(run),
        "Question covered": wording.percent(run.coverage),
        "Quality score (self-assessed)": wording.score(run.quality_score),
        "Claims": str(len(run.claims)),
        "Tokens": wording.tokens(run.budget_used),
        "Cost": wording.dollars(run.budget_used.cost_usd),
        "Time": f"{run.budget_used.seconds:,.1f} s",
    }


def _blocks(comparison: Comparison, votes: Sequence[Vote]) -> Iterator[Block]:
    a, b, found = comparison.a, comparison.b, comparison.differences
    names = dict(zip((a.id, b.id), side_names(comparison), strict=True))
    about = f"{wording.moment(b.created_at)} · {b.settings.model} · comparison {comparison.id}"
    yield Paragraph(plain(about), "note")
    yield Paragraph(plain(comparison.note, bold=True))
    if a.question != b.question:
        yield Paragraph(plain(f"{names[a.id]} answered another question: {a.question}"))
    yield plain_table(*figure_table(comparison))
    yield Paragraph(plain(f"Spent in all: {wording.spend(comparison.budget_used)}."), "note")
    for heading, items in change_lists(found).items():
        yield from bullet_list(heading, items)
    yield from bullet_list("Blind votes", [vote_words(vote, names) for vote in votes])
    for run, lines in ((a, found.marked_a), (b, found.marked_b)):
        yield Heading(plain(names[run.id]))
        yield from marked_blocks(run.answer, lines, is_later=run is b)
        if run.supporting_evidence:
            yield Heading(plain("Sources"), 3)
        # Both answers count from 1, so a citation here is a label and not a link.
        for block in source_blocks(run.supporting_evidence):
            yield replace(block, source_number=None)
        if run is b or not comparison.shared_round:
            yield from score_blocks(run)


def vote_words(vote: Vote, names: Mapping[str, str]) -> str:
    choice = names[vote.preferred_run_id] if vote.preferred_run_id else "A tie"
    author = f" ({vote.author})" if vote.author else ""
    return f"{choice}{author}: {vote.comment}" if vote.comment else f"{choice}{author}"
