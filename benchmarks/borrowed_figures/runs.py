"""A whole run whose writer says one sentence. Its reader quotes every line that a case cites."""

import os
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from unittest.mock import patch

from benchmarks.borrowed_figures.cases import Case, Situation
from core.errors import ResearchError
from core.evidence.overlap import holds_phrase
from research_agent import run_research_v2
from tests.scripted import Call, Script, draft_of, fact, plan_of
from tests.servers import OpenAIServer, TavilyServer

_QUERY_WORDS = 20


def why_removed(situation: Situation, case: Case, checker: str | None = None) -> str | None:
    """None if it is in the answer. With no `checker`, the model vouches and fills in no blank."""
    steps = (
        {"question": f"What does “{title}” say?", "queries": _queries(situation, case, text)}
        for title, text in situation.pages.items()
    )
    script = Script(
        plan=plan_of(*steps),
        read=lambda call: _read(call, situation),
        write=lambda call: draft_of(fact(case.text, *_labels(call, case))),
    )
    with (
        OpenAIServer(script) as model,
        TavilyServer(situation.pages) as web,
        patch.dict(os.environ, model.environment | web.environment, no_proxy="127.0.0.1"),
        TemporaryDirectory() as folder,
    ):
        run = run_research_v2(
            situation.question,
            max_plan_revisions=0,
            verbose=False,
            show_trace=False,
            model=model.model,
            checker=checker or model.model,
            **_sources(situation, Path(folder)),
        )
    if run["errors"]:
        raise ResearchError(f"{situation.name}: {' '.join(run['errors'])}")
    # With only its comment cut, the figure is still there.
    removed = (one for one in run["removed_claims"] if not one["text"].startswith("…"))
    return next((str(one["reason"]) for one in removed), None)


def _queries(situation: Situation, case: Case, page: str) -> list[str]:
    """The web gives a page whole, and the library only the passages that match."""
    cited = [quote for quote in case.quotes if situation.is_in_files and quote in page]
    return [" ".join(text.split()[:_QUERY_WORDS]) for text in (page, *cited)]


def _sources(situation: Situation, folder: Path) -> dict[str, Any]:
    if not situation.is_in_files:
        return {"search": ["tavily"]}
    situation.save_in(folder)
    return {"search": ["documents"], "docs": [str(folder)]}


def _read(call: Call, situation: Situation) -> dict[str, Any]:
    cited = dict.fromkeys(quote for case in situation.cases for quote in case.quotes)
    findings = [
        {"passage": label, "quote": quote}
        for label, text in call.quoted.items()
        for quote in cited
        if holds_phrase(text, quote)
    ]
    return {"findings": findings, "answered": True}


def _labels(call: Call, case: Case) -> list[str]:
    labels = []
    for quote in case.quotes:
        found = [
            label
            for label, text in call.quoted.items()
            if holds_phrase(text, quote) or holds_phrase(quote, text)
        ]
        if not found:
            raise ResearchError(f"The writer was not shown “{quote}”")
        labels += found
    return labels
