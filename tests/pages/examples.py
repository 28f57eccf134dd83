"""A run that has something to show in every part of its page."""

from datetime import UTC, datetime, timedelta

from core.records.answer import Claim, Reflection
from core.records.evidence import Computation, Contradiction, Evidence, PassageRead
from core.records.options import RunSettings
from core.records.plan import Plan, SubQuestion
from core.records.run import Run, TraceEntry, Usage
from tests.sample_runs import finished_run, reflection

ASKED_AT = datetime(2026, 3, 2, 9, 30, tzinfo=UTC)


def garbled(image_host):
    """Text that Markdown or HTML would rewrite, or fetch something for."""
    return (
        "A$5 or US$ 7, 5~10 or 20~30, :red[x], <b>bold</b>, a -- b -> c, *x* "
        f'![]({image_host}/b.png) <img src="{image_host}/c.png">'
    )


def quoted(id, quote, title, before="", after="", **fields):
    passage = f"{before} {quote} {after}".strip()
    return Evidence(
        id=id, source_id=title, title=title, claim=quote, quote=quote, passage=passage, **fields
    )


SURVEY = quoted(
    "survey",
    "The Alder Bridge is 410 m long.",
    "Bridge survey",
    before="Both crossings were measured in spring.",
    after="Its deck was renewed the year before.",
    url="https://surveys.example/alder",
    published="2025-05-14",
)
FERRY = quoted("ferry", "The ferry crosses 650 m of water.", "Ferry guide", location="ferry.md")
LEAFLET = quoted("leaflet", "The Alder Bridge spans 430 m.", "Visitor leaflet")

FIRST_DRAFT = "## Summary\n\nThe Alder Bridge is 410 m long. [1]"
ANSWER = """## Summary

The bridge is the shorter crossing, by 240 m. [1][2]

## Detailed Findings

### The two crossings

The Alder Bridge is 410 m long. [1] The ferry crosses 650 m of water. [2]

| Crossing | Length |
|---|---|
| Bridge | 410 m [1] |
| Ferry | 650 m [2] |

## Limitations

- Not found in the sources: What does the ferry cost?"""


def detailed_run(**changes):
    steps = [
        ("planning", "initial_plan", "Split the question in two.", 1),
        ("research", "search", "Found the length of the bridge.", 1),
        ("reflection", "reject", "The ferry is missing.", 1),
        ("replan", "new_plan", "Added a question about the ferry.", 2),
        ("reflection", "reject", "The fare is missing.", 2),
    ]
    fields = {
        "id": "0123456789abcdef",
        "question": "Is the Alder Bridge shorter than the ferry crossing, and what does each cost?",
        "state": "finished",
        "status": "partial",
        "stop_reason": "revisions_used",
        "created_at": ASKED_AT,
        "settings": RunSettings(
            model="ollama:small", sources=["documents"], max_plan_revisions=1, version="1.0"
        ),
        "budget_used": Usage(
            model_calls=12, retrieval_calls=4, input_tokens=9000, output_tokens=750, seconds=83
        ),
        "answer": ANSWER,
        "answer_round": 2,
        "plan_revisions": 1,
        "claims": [Claim(text=SURVEY.quote, evidence_ids=["survey"], supported=True, reason="")],
        "removed_claims": [
            Claim(
                text="The Alder Bridge is 950 m long.",
                evidence_ids=["survey"],
                supported=False,
                reason="The figure 950 is not in the quote.",
            )
        ],
        "supporting_evidence": [SURVEY, FERRY],
        "other_evidence": [LEAFLET],
        "passages_read": [
            PassageRead(id=item.id, source_id=item.source_id, title=item.title)
            for item in (SURVEY, FERRY, LEAFLET)
        ],
        "reasoning_summary": "The first draft missed the ferry, so a second plan looked for it.",
        "knowledge_gaps": ["What does the ferry cost?"],
        "contradictions": [
            Contradiction(description="Two lengths are given.", evidence_ids=["survey", "leaflet"])
        ],
        "computations": [
            Computation(
                id="difference",
                label="Difference in metres",
                expression="650 - 410",
                result="240",
                evidence_ids=["survey", "ferry"],
            )
        ],
        "plan": Plan(
            steps=[
                SubQuestion(id="a", question="How long is the bridge?", progress="answered"),
                SubQuestion(id="b", question="What does the ferry cost?", progress="not_found"),
                SubQuestion(id="c", question="How far does the ferry go?", round=2),
            ]
        ),
        "reflections": [
            Reflection(
                round=1,
                draft=FIRST_DRAFT,
                evidence_ids=["survey"],
                decision="reject",
                supported_share=0.5,
                coverage=0.33,
            ),
            Reflection(
                round=2,
                draft=ANSWER,
                evidence_ids=["survey", "ferry"],
                quality_score=0.6,
                model_score=0.8,
                completeness=0.65,
                accuracy=0.95,
                coherence=0.85,
                source_quality=0.75,
                missing_aspects=["The fare"],
                specific_feedback="Find the ferry's fare.",
                decision="reject",
                supported_share=1,
                coverage=0.67,
            ),
        ],
        "reasoning_trace": [
            TraceEntry(
                node=node,
                timestamp=ASKED_AT + timedelta(seconds=20 * at),
                decision=decision,
                reasoning=reasoning,
                round=round,
            )
            for at, (node, decision, reasoning, round) in enumerate(steps)
        ],
    }
    return Run(**fields | changes)


def stored_pair(workspace, name="pair", **later):
    """A comparison in which the second try added the toll. Gives its id."""
    bridge, toll = "The bridge is 410 m long.", "The toll is <b>$5</b> or $7."
    a = finished_run(
        bridge,
        id=f"{name}-a",
        status="partial",
        settings=RunSettings(sources=["documents"], max_plan_revisions=0),
        knowledge_gaps=["The toll"],
        reflections=[reflection(score=0.4, decision="reject")],
        budget_used=Usage(input_tokens=1000, cost_usd=0.25, seconds=10),
    )
    fields = {
        "id": f"{name}-b",
        "answer_round": 2,
        "plan_revisions": 1,
        "reflections": [*a.reflections, reflection(round=2, score=0.9)],
        "budget_used": Usage(input_tokens=1600, cost_usd=0.75, seconds=25),
    }
    b = finished_run(bridge, toll, **fields | later)
    workspace.history.add(b, first_round=a)
    return f"{a.id}..{b.id}"
