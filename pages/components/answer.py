"""An answer or a draft, in which each citation opens its quote."""

import re
from collections.abc import Sequence

from markdown_it.token import Token
from markupsafe import Markup

from core.evidence.markup import answer_parser
from core.records.answer import Reflection
from core.records.evidence import Evidence
from core.records.run import Run
from core.runs.compare_marks import MarkedLine, marked_tokens
from pages.components.templating import show

# The browser's own popover needs no script, and answers to mouse, touch and keyboard alike.
_CITATION = Markup(
    '<button type="button" class="ra-cite" popovertarget="{scope}-{number}" '
    'aria-label="Quote {number}">{number}</button>'
)
# Held to the word before them, so that a number never begins a line.
_CITATIONS_IN_A_ROW = re.compile(r" ((?:<button [^>]*>\d+</button>){1,6})")


def show_answer(run: Run) -> None:
    _show_with_sources(run, answer_parser().parse(run.answer))


def show_marked_answer(run: Run, lines: Sequence[MarkedLine], *, is_later: bool) -> None:
    """With the words marked that the other run's answer lacks."""
    _show_with_sources(run, marked_tokens(run.answer, lines, "ins" if is_later else "del"))


def show_draft(run: Run, reflection: Reflection) -> None:
    stored = run.evidence_by_id()
    evidence = [stored.get(evidence_id) for evidence_id in reflection.evidence_ids]
    show_cited(reflection.draft, evidence, f"draft-{run.id}-{reflection.round}")


def show_cited(markdown: str, evidence: Sequence[Evidence | None], scope: str) -> None:
    """`scope` keeps apart the citations of several answers on one page."""
    _show(answer_parser().parse(markdown), evidence, scope, sources=[])


def _show_with_sources(run: Run, tokens: Sequence[Token]) -> None:
    numbers: dict[str, list[int]] = {}
    for number, item in enumerate(run.supporting_evidence, start=1):
        numbers.setdefault(item.source_id, []).append(number)
    _show(tokens, run.supporting_evidence, f"answer-{run.id}", sources=list(numbers.values()))


def _show(
    tokens: Sequence[Token],
    evidence: Sequence[Evidence | None],
    scope: str,
    sources: list[list[int]],
) -> None:
    quotes = {number: item for number, item in enumerate(evidence, start=1) if item}

    def cite(number: int) -> Markup:
        return _CITATION.format(scope=scope, number=number) if number in quotes else Markup()

    parser = answer_parser()
    parser.add_render_rule("citation", lambda _, own, at, *rest: str(cite(int(own[at].content))))
    # A mark that runs on is one mark, however many tokens it spans.
    body = re.sub(r"</(ins|del)><\1>", "", parser.renderer.render(tokens, parser.options, {}))
    body = _CITATIONS_IN_A_ROW.sub(r'<span class="ra-cites">&nbsp;\1</span>', body)
    show("answer", body=Markup(body), quotes=quotes, scope=scope, sources=sources, cite=cite)
