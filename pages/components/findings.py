"""What a careful reader checks next: gaps, contradictions, calculations and removed claims."""

from collections.abc import Sequence

import streamlit as st

from core.records.run import Run
from pages.components.ending import has_failed
from pages.components.templating import show
from pages.components.text import show_section


def show_findings(run: Run) -> None:
    # The error that ended a run is already at the top of its page.
    errors = run.errors[:-1] if has_failed(run) else run.errors
    sections: list[tuple[str, str, Sequence[object]]] = [
        ("Still unanswered", "list", run.knowledge_gaps),
        ("Where sources disagree", "contradictions", run.contradictions),
        ("Calculations", "calculations", run.computations),
        ("Claims removed by the check", "removed_claims", run.removed_claims),
        ("Problems along the way", "list", errors),
    ]
    if not any(items for _, _, items in sections):
        return
    show_section("Worth checking")
    for title, template, items in sections:
        if items:
            with st.expander(f"{title} ({len(items)})"):
                show(template, items=items, evidence=run.evidence_by_id())
