"""An answer or a draft, in which each citation opens its quote."""

from collections.abc import Sequence

from markdown_it.token import Token
from markupsafe import Markup

from core.evidence.markup import answer_parser
from core.records.answer import Reflection
from core.records.evidence import Evidence
from core.records.run import Run
from pages.components.templating import show

# The browser's own popover needs no script, and answers to mouse, touch and keyboard alike.
_CITATION = Markup(
    '<button type="button" class="ra-cite" popovertarget="{scope}-{number}" '
    'aria-label="Quote {number}">{number}</button>'
)


def show_answer(run: Run) -> None:
    if run.answer:
        _show_cited(run.answer, run.supporting_evidence, f"answer-{run.id}", list_sources=True)


def show_draft(run: Run, reflection: Reflection) -> None:
    stored = run.evidence_by_id()
    evidence = [stored.get(evidence_id) for evidence_id in reflection.evidence_ids]
    _show_cited(reflection.draft, evidence, f"draft-{run.id}-{reflection.round}")


def _show_cited(
    markdown: str, evidence: Sequence[Evidence | None], scope: str, *, list_sources: bool = False
) -> None:
    """`scope` keeps apart the citations of several answers on one page."""
    quotes = {number: item for number, item in enumerate(evidence, start=1) if item}

    def citation(_: object, tokens: Sequence[Token], at: int, *rest: object) -> str:
        number = int(tokens[at].content)
        return str(_CITATION.format(scope=scope, number=number)) if number in quotes else ""

    parser = answer_parser()
    parser.add_render_rule("citation", citation)
    sources: dict[str, list[int]] = {}
    for number, item in quotes.items():
        sources.setdefault(item.source_id, []).append(number)
    show(
        "answer",
        body=Markup(parser.render(markdown)),
        quotes=quotes,
        scope=scope,
        sources=list(sources.values()) if list_sources else [],
        cite=lambda number: _CITATION.format(scope=scope, number=number),
    )
