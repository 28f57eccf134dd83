"""A staff list, and ways to ask about it."""

from research_agent import run_research_v2
from tests.agent.test_computing import sum_of, write_last_result

STAFF = [
    ["Name", "Department", "Salary", "Start date", "Office"],
    ["Ada Rook", "Sales", "$52,000", "2015-03-02", "Leeds"],
    ["Ben Marsh", "Sales", "$48,500", "2019-11-04", "York"],
    ["Cora Vale", "Design", "$71,000", "2015-06-01", "Leeds"],
    ["Dev Shah", "Design", "$26,250", "2021-01-11", "Leeds"],
    ["Eli Stone", "Support", "$35,000", "2020-09-07", "York"],
]
SALES_TOTAL = "What is the total salary in Sales?"


def ask(question, docs, **options):
    return run_research_v2(
        question, model="builtin", docs=[docs], verbose=False, show_trace=False, **options
    )


def table(text):
    return [line.split(";") for line in text.split(" / ")]


def naming_columns(research, docs, expression):
    sums = [sum_of("pay", "Pay", expression)]
    return research(
        SALES_TOTAL,
        options={"search": [], "docs": docs, "max_plan_revisions": 0},
        read={"findings": [], "calculations": sums, "answered": True},
        write=write_last_result,
    )
