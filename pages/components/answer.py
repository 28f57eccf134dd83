"""An answer or a draft, in which each citation opens its quote."""

import re
from collections.abc import Sequence

from markdown_it.token import Token
from markupsafe import Markup

from core.evidence.markup import answer_parser
from core.records.answer import Reflection
from core.records.evidence import Evidence
from core.records.run import Run
from core.runs.compare_marks import MarkedLine
from pages.components.templating import show

# The browser's own popover needs no script, and answers to mouse, touch and keyboard alike.
_CITATION = Markup(
    '<button type="button" class="ra-cite" popovertarget="{scope}-{number}" '
    'aria-label="Quote {number}">{number}</button>'
)


def show_answer(run: Run) -> None:
    if run.answer:
        show_cited(run.answer, run.supporting_evidence, f"answer-{run.id}", list_sources=True)


def show_draft(run: Run, reflection: Reflection) -> None:
    stored = run.evidence_by_id()
    evidence = [stored.get(evidence_id) for evidence_id in reflection.evidence_ids]
    show_cited(reflection.draft, evidence, f"draft-{run.id}-{reflection.round}")


def show_marked_answer(run: Run, lines: Sequence[MarkedLine], is_later: bool) -> None:
    """With the words marked that the other run's answer lacks."""
    quotes, scope = _numbered(run.supporting_evidence), f"answer-{run.id}"
    mark = Markup("<ins>{}</ins>" if is_later else "<del>{}</del>")
    body = Markup("").join(
        Markup("<h2>{}</h2>" if line.heading else "<p>{}</p>").format(
            Markup("").join(mark.format(p.text) if p.changed else p.text for p in line.pieces)
        )
        for line in lines
    )
    cited = re.sub(
        r"\[(\d+)\]", lambda found: _citation(int(found[1]), quotes, scope) or found[0], body
    )
    _show(cited, quotes, scope, list_sources=True)


def show_cited(
    markdown: str, evidence: Sequence[Evidence | None], scope: str, *, list_sources: bool = False
) -> None:
    """`scope` keeps apart the citations of several answers on one page."""
    quotes = _numbered(evidence)

    def citation(_: object, tokens: Sequence[Token], at: int, *rest: object) -> str:
        return _citation(int(tokens[at].content), quotes, scope)

    parser = answer_parser()
    parser.add_render_rule("citation", citation)
    _show(parser.render(markdown), quotes, scope, list_sources=list_sources)


def _numbered(evidence: Sequence[Evidence | None]) -> dict[int, Evidence]:
    return {number: item for number, item in enumerate(evidence, start=1) if item}


def _citation(number: int, quotes: dict[int, Evidence], scope: str) -> str:
    return str(_CITATION.format(scope=scope, number=number)) if number in quotes else ""


def _show(
    escaped_body: str, quotes: dict[int, Evidence], scope: str, *, list_sources: bool
) -> None:
    sources: dict[str, list[int]] = {}
    for number, item in quotes.items():
        sources.setdefault(item.source_id, []).append(number)
    show(
        "answer",
        body=Markup(escaped_body),
        quotes=quotes,
        scope=scope,
        sources=list(sources.values()) if list_sources else [],
        cite=lambda number: _CITATION.format(scope=scope, number=number),
    )
