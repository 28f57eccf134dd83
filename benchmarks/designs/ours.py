"""Research Agent itself, through its public interface."""

from typing import Any

from benchmarks.designs.catalog import Answer, Setup
from research_agent import ResearchError, run_research_v2


def answer(question: str, setup: Setup, revisions: int = 2, **roles: Any) -> Answer:
    run = run_research_v2(
        question,
        max_plan_revisions=revisions,
        verbose=False,
        show_trace=False,
        model=setup.model,
        search=setup.search,
        docs=setup.docs,
        **roles,
    )
    if run["state"] != "finished":
        raise ResearchError(" ".join(run["errors"]))
    used = run["budget_used"]
    return Answer(
        short_answer=run["short_answer"] or "",
        declined=run["status"] == "insufficient_evidence",
        model_calls=used["model_calls"],
        searches=used["retrieval_calls"],
        tokens=used["input_tokens"] + used["output_tokens"],
        steps=[f"{entry['node']}: {entry['reasoning']}" for entry in run["reasoning_trace"]],
    )
