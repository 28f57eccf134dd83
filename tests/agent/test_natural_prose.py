"""Drafts as a capable model writes them: paraphrase, a table, advice, and the odd slip."""

import pytest

from core.evidence.text import sentences
from tests.agent.test_computing import COMPUTE, Q3, REVENUE, TARGETS, read_q3
from tests.scripted import draft_of, fact, plan_of
from tests.servers import sales

ONE_ROUND = {"max_plan_revisions": 0}
QUESTION = "What is FastAPI and what are its advantages over Flask?"
PAGES = {
    "FastAPI": "FastAPI is a web framework for building an API in Python 3.8+. "
    "It was first released in December 2018. "
    "It validates requests with Pydantic and generates OpenAPI documentation automatically. "
    "In one benchmark it served 20,000+ requests a second.",
    "Flask": "Flask is a lightweight WSGI framework for Python, released in 2010. "
    "It does not include request validation, which is left to extensions. "
    "Its ecosystem has about 800 extensions.",
}


def read_everything(call):
    quotes = [
        {"passage": p, "quote": s} for p, text in call.quoted.items() for s in sentences(text)
    ]
    return {"findings": quotes, "answered": True}


def citing(call):
    """Makes a sentence that cites the quotes which hold these words."""
    return lambda text, *held, kind="fact": fact(text, *map(call.label_of, held), kind=kind)


@pytest.fixture
def frameworks(research):
    plan = plan_of("What is FastAPI?", "What is Flask?")
    return lambda write: research(
        QUESTION, pages=PAGES, plan=plan, read=read_everything, write=write, options=ONE_ROUND
    )


def test_a_faithful_comparison_with_a_table_and_advice_loses_nothing(frameworks):
    def write(call):
        say = citing(call)
        rows = {
            "First release": [say("December 2018", "2018"), say("2010", "2010")],
            "Validation": [
                say("Built in (Pydantic); Automatic", "Pydantic"),
                say("Not built in; via extensions", "left to"),
            ],
            "Throughput": [say("More than 20,000 requests/s", "20,000"), say("Not stated")],
            "Extensions": [say("—"), say("~800", "800")],
        }
        table = {
            "columns": ["Aspect", "FastAPI", "Flask"],
            "rows": [{"label": label, "cells": cells} for label, cells in rows.items()],
        }
        prose = [
            say("The two take different approaches.", kind="connective"),
            say("FastAPI and Flask appeared in 2018 and 2010 respectively.", "2018", "2010"),
            say("FastAPI checks requests, whereas Flask does not.", "Pydantic", "left to"),
            say("Flask, a WSGI-based framework, offers roughly 800 add-ons.", "2010", "800"),
            say("For new APIs, I'd choose FastAPI.", "Pydantic", kind="Recommendation"),
        ]
        both = f"[{call.label_of('building')}, {call.label_of('Pydantic')}]"
        return draft_of(
            fact(
                "FastAPI is a Python-based framework for APIs, with Pydantic-driven checks.", both
            ),
            say("Its edge over Flask is built-in validation.", "Pydantic", "left to"),
            sections=[{"heading": "How They Compare", "paragraphs": [prose], "table": table}],
        )

    trial = frameworks(write)

    assert trial["removed_claims"] == []
    assert (trial["status"], len(trial["claims"])) == ("ok", 12)
    assert "I'd choose FastAPI. *(the agent's own reading)*" in trial["answer"]
    assert "| Extensions | — | ~800 [" in trial["answer"]


def test_it_does_not_come_to_mean_another_thing_when_a_sentence_is_removed(frameworks):
    def write(call):
        say = citing(call)
        return draft_of(
            say("FastAPI came out in 2018.", "2018"),
            say("Flask came out in 2004.", "2010"),
            say("It leaves request validation to extensions.", "left to"),
        )

    trial = frameworks(write)

    assert "leaves request validation" not in trial["answer"]
    assert "refers back" in trial["removed_claims"][1]["reason"]


def test_calling_it_an_inference_does_not_let_a_figure_change_hands(frameworks):
    def write(call):
        say = citing(call)
        row = {"label": "Released", "cells": [say("2018", "2018", kind="inference")]}
        table = {"columns": ["", "Flask"], "rows": [row]}
        return draft_of(
            say("Dating from 2018, it is younger than Flask.", "2018", "2010", kind="inference"),
            say("Flask was released in 2018.", "2018", "2010", kind="inference"),
            sections=[{"paragraphs": [], "table": table}],
        )

    trial = frameworks(write)

    assert [claim["text"] for claim in trial["removed_claims"]] == [
        "Flask was released in 2018.",
        "Released, Flask: 2018",
    ]


@pytest.mark.parametrize(
    ("summary", "short_answer"),
    [
        ("Yes, the pier in Australia is open.", "No"),
        ("The pier in Australia is open.", "not open"),
        ("The pier in Australia is open.", "Austria"),
    ],
)
def test_a_short_answer_cannot_go_against_the_summary(research, summary, short_answer):
    trial = research(
        "Is the pier open?",
        pages={"Pier": "The pier in Australia is open."},
        write=draft_of(fact(summary, "E1"), short_answer=short_answer),
    )

    assert summary in trial["answer"]
    assert trial["short_answer"] is None


def test_each_region_keeps_its_own_results(research, tmp_path):
    targets = [f"{region},{target}" for region, target in sales.TARGETS.items()]
    revenue = [
        f"{region},{month},{gross},{refunds}"
        for region, months in sales.GROSS_AND_REFUNDS.items()
        for month, (gross, refunds) in zip(sales.MONTHS, months, strict=True)
    ]
    folder = tmp_path / "books"
    folder.mkdir()
    for name, lines in {
        "targets": ["Region,Net target", *targets],
        "revenue": ["Region,Month,Gross,Refunds", *revenue],
    }.items():
        (folder / f"{name}.csv").write_text("\n".join(lines), encoding="utf-8")

    def write(call):
        def say(text, *regions, kind="computed"):
            units = ("dollars", "percent")
            held = [f"{region}'s shortfall in {unit}" for region in regions for unit in units]
            return citing(call)(text, *held, kind=kind)

        rows = [
            {"label": "West", "cells": [say("−$3,050", "West"), say("1.39%", "West")]},
            {"label": "North", "cells": [say("$13,200", "East"), say("1.8%", "North")]},
        ]
        table = {"columns": ["Region", "Gap ($)", "Gap (%)"], "rows": rows}
        everyone = ("North", "East", "West")
        return draft_of(
            say("Three regions missed their Q3 targets: North, East and West.", *everyone),
            say("North fell $5,300 short of its $300,000 goal, and East 13,200 USD.", *everyone),
            say("North and West were $5,300 and $3,050 under, respectively.", *everyone),
            say("East did worse than North, at 7.33%.", *everyone, kind="inference"),
            say("North missed by $3,050, and West by $5,300.", *everyone),
            sections=[{"paragraphs": [], "table": table}],
        )

    trial = research(
        Q3,
        plan=plan_of(TARGETS, REVENUE, COMPUTE),
        read=read_q3,
        write=write,
        options={**ONE_ROUND, "docs": [str(folder)], "search": ["documents"]},
    )

    assert [claim["text"] for claim in trial["removed_claims"]] == [
        "North missed by $3,050, and West by $5,300.",
        "North, Gap ($): $13,200",
    ]


def test_a_computed_share_may_be_told_as_a_percentage(research):
    sums = [{"name": "share", "label": "Share of the longer", "expression": "410 / 950"}]
    trial = research(
        "How long is the pier, beside the quay?",
        pages={"Pier": "The pier is 410 m long and the quay 950 m."},
        read=lambda call: {**read_everything(call), "calculations": sums},
        write=draft_of(fact("The pier has 43% of the quay's length.", "C1", kind="computed")),
    )

    assert "43%" in trial["answer"]
