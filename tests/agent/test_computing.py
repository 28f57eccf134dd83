"""Exact figures from tools and tables. The model writes expressions, and never a result."""

import re

import openpyxl
import pytest

from tests.agent.tooling import OVER_STDIO, calling, configure, quote_all
from tests.scripted import draft_of, fact, plan_of
from tests.servers import sales

Q3 = "Which regions missed their Q3 revenue target, and by how much in dollars and percent?"
TARGETS, REVENUE = "What are the targets?", "What were gross revenue and refunds?"
COMPUTE = {"question": Q3, "action": "compute", "queries": [], "depends_on": [1, 2]}


def rows_in(call):
    """Every table row that the model was shown, by column name, with its passage's title."""
    rows = []
    for title, text in re.findall(r'id="P\d+" title="(.*?)">\n(.*?)\n</quoted>', call.prompt, re.S):
        lines = [line for line in text.splitlines() if line.startswith("|")]
        if not lines:
            continue
        header, _, *body = [line.strip("| ").replace(",", "").split(" | ") for line in lines]
        names = [name.lower().replace(" ", "_") for name in header]
        rows += [{"title": title, **dict(zip(names, row, strict=True))} for row in body]
    return rows


def sum_of(name, label, expression):
    return {"name": name, "label": label, "expression": expression}


def read_q3(call):
    if call.field("Sub-question to answer") != Q3:
        return quote_all(call)
    rows, sums = rows_in(call), []
    for target in (row for row in rows if "net_target" in row):
        region, goal = target["region"], target["net_target"]
        own = [row for row in rows if "gross" in row and region in row.get("region", row["title"])]
        net = " + ".join(f"{row['gross']} - {row['refunds']}" for row in own)
        sums += [
            sum_of("net", f"{region}'s net revenue in dollars", net),
            sum_of("gap", f"{region}'s shortfall in dollars", f"{goal} - net"),
            sum_of("share", f"{region}'s shortfall in percent", f"round(percent(gap, {goal}), 2)"),
        ]
    return {"findings": [], "calculations": sums, "answered": True}


def write_q3(call):
    def result(label):
        cite = call.label_of(label)
        return call.quoted[cite].rpartition(" = ")[2], cite

    sentences = []
    for region in sales.TARGETS:
        gap, gap_cite = result(f"{region}'s shortfall in dollars")
        share, share_cite = result(f"{region}'s shortfall in percent")
        text = f"{region} missed its Q3 target by ${gap} ({share}%)."
        if gap.startswith("-"):
            text = f"{region} beat its Q3 target by ${gap[1:]}."
        sentences.append(fact(text, gap_cite, share_cite, kind="computed"))
    return draft_of(*sentences)


def assert_exact(trial):
    assert [claim["text"] for claim in trial["claims"]] == [
        "North missed its Q3 target by $5,300 (1.77%).",
        "South beat its Q3 target by $3,600.",
        "East missed its Q3 target by $13,200 (7.33%).",
        "West missed its Q3 target by $3,050 (1.39%).",
    ]
    assert (trial["status"], trial["coverage"], trial["plan_revisions"]) == ("ok", 1, 0)
    assert (trial["errors"], trial["knowledge_gaps"]) == ([], [])
    north = next(one for one in trial["computations"] if one["result"] == "5,300")
    assert north["expression"] == "300000 - (104200 - 3100 + 98750 - 2400 + 101300 - 4050)"
    assert len(north["evidence_ids"]) == 4
    # The checker can only tell gross from refunds if it sees the header.
    assert re.search(r"gross \| refunds \|\n\|.*104,?200", trial.prompts("check")[0], re.I)


def test_the_q3_figures_from_an_mcp_server_process(research, home):
    regions = [("sales.revenue", {"region": region}) for region in sales.TARGETS]
    trial = research(
        Q3,
        options=configure(home, OVER_STDIO),
        plan=plan_of(calling(TARGETS, ("sales.targets", {})), calling(REVENUE, *regions), COMPUTE),
        read=read_q3,
        write=write_q3,
    )

    assert_exact(trial)
    assert trial["budget_used"]["tool_calls"] == 5


def test_the_q3_figures_from_a_spreadsheet(research, tmp_path):
    book = openpyxl.Workbook()
    book.active.title = "Targets"
    for row in [("Region", "Net target"), *sales.TARGETS.items()]:
        book.active.append(row)
    sheet = book.create_sheet("Revenue")
    sheet.append(("Region", "Month", "Gross", "Refunds"))
    for region, months in sales.GROSS_AND_REFUNDS.items():
        for month, figures in zip(sales.MONTHS, months, strict=True):
            sheet.append((region, month, *figures))
    book.save(tmp_path / "sales.xlsx")

    trial = research(
        Q3,
        options={"search": [], "docs": tmp_path / "sales.xlsx"},
        plan=plan_of(TARGETS, REVENUE, COMPUTE),
        read=read_q3,
        write=write_q3,
    )

    assert_exact(trial)
    assert "sheet Revenue" in " ".join(item["location"] for item in trial["supporting_evidence"])


def landings(folder, days):
    """More pieces than one search returns. The total is known in closed form."""
    note = "landed at the fish quay in fair weather and sold at the morning auction"
    rows = [f"{note},{2000 + day}" for day in range(1, days + 1)]
    (folder / "landings.csv").write_text("\n".join(["Note,Kilos", *rows]), encoding="utf-8")
    return {"search": [], "docs": folder / "landings.csv"}, 2000 * days + days * (days + 1) // 2


def add_kilos(call):
    total = sum_of("total", "Kilos in all", f"sum({','.join(r['kilos'] for r in rows_in(call))})")
    return {"findings": [], "calculations": [total], "answered": True}


def write_last_result(call):
    cite, working = list(call.quoted.items())[-1]
    return draft_of(fact(f"It comes to {working.rpartition(' = ')[2]}.", cite, kind="computed"))


@pytest.mark.parametrize("own_step", [True, False])
def test_every_row_reaches_the_sum_whatever_the_search_returned(research, tmp_path, own_step):
    options, total = landings(tmp_path, days=150)
    adding = [{"question": "Add them.", "action": "compute", "queries": []}] if own_step else []
    trial = research(
        "How many kilos were landed in all?",
        options=options,
        plan=plan_of("kilos landed", *adding),
        read=[quote_all, add_kilos] if own_step else add_kilos,
        write=write_last_result,
    )

    assert [claim["text"] for claim in trial["claims"]] == [f"It comes to {total:,}."]
    assert (trial["status"], trial["coverage"], trial["knowledge_gaps"]) == ("ok", 1, [])


def landings_page(days):
    note = "landed at the fish quay in fair weather. Sold at the morning auction"
    rows = [f"| {note} | {2000 + day} |" for day in range(1, days + 1)]
    table = "\n".join(["| Note | Kilos |", "|---|---|", *rows])
    return {"Landings": f"The harbour weighs all that is landed.\n\n{table}\n\nAsk at the office."}


def test_every_row_of_a_web_page_reaches_the_sum(research):
    trial = research(
        "How many kilos were landed in all?",
        pages=landings_page(days=150),
        read=add_kilos,
        write=write_last_result,
    )

    assert [claim["text"] for claim in trial["claims"]] == ["It comes to 311,325."]
    assert trial["status"] == "ok"


def test_a_web_page_with_too_many_rows_is_named_as_a_limitation(research):
    trial = research(
        "How many kilos were landed in all?",
        pages=landings_page(days=1000),
        options={"max_plan_revisions": 0},
        read=add_kilos,
        write=write_last_result,
    )

    assert "may miss rows: Landings" in trial["answer"]
    assert trial["status"] == "partial"


def test_a_table_too_long_for_the_model_is_named_as_a_limitation(research, tmp_path):
    options, _ = landings(tmp_path, days=1000)
    trial = research(
        "How many kilos were landed in all?",
        options=options | {"max_plan_revisions": 0},
        read=add_kilos,
        write=write_last_result,
    )

    assert "may miss rows: landings" in trial["answer"]
    assert trial["status"] == "partial"


@pytest.mark.parametrize("earlier_result", ["C1", "1360"])
def test_a_sum_builds_on_the_result_of_another_sub_question(research, earlier_result):
    def working(*sums):
        return {"findings": [], "calculations": sums, "answered": True}

    trial = research(
        "What is the mean length of the crossings?",
        plan=plan_of(
            "How long are the Harbour Bridge and the Valley Viaduct together?",
            {"question": "Halve it.", "action": "compute", "queries": []},
        ),
        read=[
            working(sum_of("both", "Both, in metres", "410 + 950")),
            working(sum_of("mean", "The mean, in metres", f"{earlier_result} / 2")),
        ],
        write=write_last_result,
    )

    assert "C1: Both, in metres = 1,360" in trial.prompts("read")[1]
    assert (trial["claims"][0]["text"], trial["coverage"]) == ("It comes to 680.", 1)
    assert len(trial["supporting_evidence"]) == 2


def test_a_result_that_the_model_worked_out_itself_is_refused(research):
    guess = sum_of("mean", "The mean", "1360 / 2")
    trial = research(
        read={"findings": [], "calculations": [guess], "answered": True},
        options={"max_plan_revisions": 0},
    )

    assert trial["status"] == "insufficient_evidence"
    assert "not in the sources" in trial["computations"][0]["error"]


def test_an_input_may_be_entered_without_its_scale_word(research, tmp_path):
    report = tmp_path / "report.txt"
    report.write_text("Alder Works had sales of Rs 480 crore and costs of Rs 300 crore.")
    profit = sum_of("profit", "Profit, in crore", "480 - 300")

    trial = research(
        "By how much did the sales of Alder Works exceed its costs?",
        options={"docs": [str(report)], "max_plan_revisions": 0},
        read={"findings": [], "calculations": [profit], "answered": True},
        write=write_last_result,
    )

    assert trial["computations"][0]["result"] == "180"


@pytest.mark.parametrize(
    ("expression", "stated", "is_kept"),
    [
        ("410 + 250", "£660", True),
        ("410 + 250", "660", True),
        ("410 + 250", "$660", False),
        ("410 + 250", "660 euros", False),
        ("(410 + 250) * 1.5", "$990", True),
    ],
)
def test_a_result_keeps_the_currency_of_its_inputs(research, expression, stated, is_kept):
    sentence = f"The fares come to {stated}."
    trial = research(
        "What do the fares come to?",
        pages={"Fares": "The fares are £410 out and £250 back. The exchange rate is 1.5."},
        options={"max_plan_revisions": 0},
        read={
            "findings": [],
            "calculations": [sum_of("all", "Fares", expression)],
            "answered": True,
        },
        write=draft_of(fact(sentence, "C1", kind="computed")),
    )

    assert (sentence in trial["answer"]) == is_kept
