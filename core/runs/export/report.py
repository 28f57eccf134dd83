"""A run as a document: the answer, the quotes behind it, and how it was judged."""

import re
from collections.abc import Iterator, Sequence

from core.evidence.lists import quote_under_lead_in
from core.records.evidence import Evidence
from core.records.run import Run
from core.runs import wording
from core.runs.export.answer import answer_blocks
from core.runs.export.chart import score_chart
from core.runs.export.document import (
    Block,
    Document,
    Heading,
    Paragraph,
    Span,
    bullet_list,
    plain,
    plain_table,
    printable,
)

_WEB_ADDRESS = re.compile(r"https?://[^\s<>]+", re.IGNORECASE)


def run_document(run: Run) -> Document:
    about = f"{wording.status_words(run)} · {wording.moment(run.created_at)} · {run.settings.model}"
    sums = [str(one) for one in run.computations if one.result]
    removed = [f"“{claim.text}” Removed: {claim.reason}" for claim in run.removed_claims]
    return Document(
        printable(run.question),
        [
            Paragraph(plain(about), "note"),
            *(answer_blocks(run.answer) or [Paragraph(plain("This run has no answer."))]),
            *([Heading(plain("Sources"))] if run.supporting_evidence else []),
            *source_blocks(run.supporting_evidence),
            *bullet_list("Calculations", sums),
            *bullet_list("Claims that failed the check", removed),
            *bullet_list("Errors", run.errors),
            Heading(plain("How this answer was made")),
            *([Paragraph(plain(run.reasoning_summary))] if run.reasoning_summary else []),
            *score_blocks(run),
            Paragraph(plain(_small_print(run)), "note"),
        ],
    )


def source_blocks(evidence: Sequence[Evidence]) -> Iterator[Paragraph]:
    for number, item in enumerate(evidence, 1):
        name = item.title or item.source_id
        line = [Span(f"[{number}]", cites=number), Span(" "), *plain(name, bold=True)]
        for detail in (item.location, item.published):
            if detail and detail != name:
                line += [Span(" · "), *plain(detail)]
        if item.url:
            address = printable(item.url)
            link = address if _WEB_ADDRESS.fullmatch(address) else None
            line += [Span(" · "), Span(address, url=link)]
        yield Paragraph(line, "source", source_number=number)
        yield Paragraph(plain(quote_under_lead_in(item)), "quote")


def score_blocks(run: Run) -> list[Block]:
    if not run.reflections:
        return []
    rows = [
        [
            f"{r.round} (answer given)" if r.round == run.answer_round else str(r.round),
            wording.score(r.quality_score),
            wording.percent(r.supported_share),
            wording.percent(r.coverage),
            "Approved" if r.decision == "approve" else "Not approved",
        ]
        for r in run.reflections
    ]
    caveat = "The quality score is a self-assessment. Support and coverage are measured."
    return [
        score_chart(run.reflections, run.settings.quality_threshold),
        plain_table(["Round", "Quality score", "Claims supported", "Coverage", "Decision"], rows),
        Paragraph(plain(caveat), "note"),
    ]


def _small_print(run: Run) -> str:
    settings = run.settings
    return (
        f"Sources: {', '.join(settings.sources) or 'none'}; depth: {settings.depth}; "
        f"second tries: {run.plan_revisions} of {settings.max_plan_revisions}; "
        f"{wording.spend(run.budget_used)}. Research Agent {settings.version}, run {run.id}."
    )
