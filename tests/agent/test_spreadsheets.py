"""Questions about a table's rows, with no model, a small one, or one that names columns."""

from decimal import Decimal

import openpyxl
import pytest

from core.evidence.amounts import read_amounts
from tests.agent.spreadsheets import SALES_TOTAL, STAFF, ask, naming_columns, table
from tests.agent.test_computing import sum_of, write_last_result
from tests.agent.test_small_steps import SmallOllama
from tests.scripted import draft_of, fact, plan_of


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("What is Dev Shah's salary?", "$26,250"),
        ("Which office is Eli Stone in?", "York"),
        ("Who works in Sales?", "Ada Rook; Ben Marsh"),
        (SALES_TOTAL, "100,500"),
        ("What is the total salary of Sales and Support in York?", "83,500"),
        ("What is the total salary with a start date in 2015?", "123,000"),
        ("What is the average salary in Design?", "48,625"),
        ("How many people work in the Leeds office?", "3"),
        ("Who has the highest salary?", "Cora Vale"),
        ("How much does Cora Vale earn?", "$71,000"),
        ("What is the lowest salary in York?", "35,000"),
        ("Which department has the highest salary?", "Design"),
        ("Which department has the highest total salary?", "Sales"),
        ("Which office has the fewest people?", "York"),
    ],
)
def test_code_answers_from_the_rows(saved, question, answer):
    run = ask(question, saved(STAFF))

    assert (run["short_answer"], run["status"], run["removed_claims"]) == (answer, "ok", [])


def test_the_answer_shows_its_rows_and_its_working(saved):
    run = ask(SALES_TOTAL, saved(STAFF))

    assert (
        "Total “Salary” ($) in “staff” where Department is Sales: 100,500. [1][2]" in run["answer"]
    )
    assert "| Name | Department | Salary | Start date | Office |  |\n| ---" in run["answer"]
    assert "| Ben Marsh | Sales | $48,500 | 2019-11-04 | York | [2] |" in run["answer"]
    assert [one["expression"] for one in run["computations"]] == ["sum(52000, 48500)"]


def test_a_row_in_a_sentence_has_its_columns_named(saved):
    run = ask("Which office is Eli Stone in?", saved(STAFF))

    assert "Name: Eli Stone; Department: Support; Salary: $35,000;" in run["answer"]


@pytest.mark.parametrize(
    "question",
    [
        "What is the total salary in Marketing?",
        "What is the total bonus in Sales?",
        "How much more does Cora Vale earn than Dev Shah?",
        "What is the total salary of the 2 highest?",
        "Who has the second highest salary?",
        "What is the total salary in IT?",
        "What is the total salary from Sales to Support?",
        "Does Sales have the highest salary?",
        "How many cars are in the Leeds office?",
        "What is the total salary in Support in Leeds?",
    ],
)
def test_a_word_that_the_table_does_not_account_for_means_no_figure(saved, question):
    run = ask(question, saved(STAFF))

    assert (run["short_answer"], run["status"]) == (None, "insufficient_evidence")


def test_a_refusal_beside_rows_says_how_to_ask(saved):
    run = ask("What is the total bonus in Sales?", saved(STAFF))

    assert "No answer was found. Try the table's own words" in run["answer"]


@pytest.mark.parametrize(("value", "total"), [("the US", "5"), ("IT", "7"), ("on hold", "9")])
def test_a_cell_that_is_also_a_common_word_still_picks_the_rows(saved, value, total):
    rows = [["Group", "Units"], ["US", 2], ["US", 3], ["IT", 7], ["On hold", 9], ["Other", 100]]

    assert ask(f"What is the total of units {value}?", saved(rows))["short_answer"] == total


def test_a_line_above_the_table_is_cited_and_its_scale_is_named(saved):
    rows = [["Sales to 31 March 2025, in thousands"], ["Shop", "Takings"], ["Elm", 40], ["Oak", 2]]
    run = ask("What are the total takings?", saved(rows))

    assert "in thousands”: 42. [1][2][3]" in run["answer"]
    assert (run["status"], run["supporting_evidence"][0]["quote"]) == ("ok", rows[0][0])


def test_a_small_model_is_not_asked_to_pick_one_cell_for_a_total(research, saved):
    options = {"search": [], "docs": saved(STAFF)}
    answered, beyond = (
        research(question, server=SmallOllama, options=options, small_read={"answer": "$52,000"})
        for question in (SALES_TOTAL, "What is the total salary in Sales, in Leeds or York, now?")
    )

    assert (answered["short_answer"], answered.model.calls) == ("100,500", [])
    assert beyond["short_answer"] is None


@pytest.mark.parametrize("label", ["Total", "Grand total", "Total payroll", ""])
def test_a_row_that_sums_up_the_others_is_not_counted(saved, label):
    run = ask("What is the total salary?", saved([*STAFF, [label, "", "$232,750", "", ""]]))

    assert run["computations"][0]["expression"] == "sum(52000, 48500, 71000, 26250, 35000)"


@pytest.mark.parametrize(
    "rows",
    [
        [*STAFF, ["Total last year", "Sales", "$90,000", "", ""]],
        [*STAFF, ["Fay Moss", "Sales", "€40,000", "", "York"]],
        [*STAFF, ["Fay Moss", "Sales", "to be agreed", "", "York"]],
        [["Department", "Salary"], ["Sales", "10"], ["", "20"], ["Design", "30"], ["", "40"]],
        [["Department", "Salary", "Note"], *[["Sales", "10", "x " * n] for n in (1, 2, 900)]],
    ],
    ids=["perhaps a total", "two currencies", "text", "merged cells", "a row too wide"],
)
def test_no_total_is_given_where_rows_could_be_missed_or_miscounted(saved, rows):
    run = ask(SALES_TOTAL, saved(rows))

    assert (run["short_answer"], run["status"]) == (None, "insufficient_evidence")


@pytest.mark.parametrize(
    ("rows", "question", "answer"),
    [
        ("Item;Rating;Units / Hat;Good;5 / Cap;Average;7 / Tie;Poor;1", "Total units?", "13"),
        ("Ref;Item;Cost / 1;Pen;10 / 2;Ink;20 / 3;Pad;5 / ;Total;35", "Total cost?", "35"),
        ("Area;Shop;Units / N;Elm;10 / S;Oak;20 / All areas;;30", "Total units?", "30"),
        ("Shop;Units / Elm;1.200 / Elm;2.500 / Oak;950,50", "Total units for Elm?", "3,700"),
        ("Name;Manager;Pay / Ada;Zed;10 / Ben;Ada;20", "Who is Ada's manager?", "Zed"),
        ("Name;Manager;Pay / Ada;Zed;10 / Ben;Ada;20", "What is the pay of Ben's manager?", None),
        ("Name;Manager;Pay / Ada;Zed;10 / Ben;Ada;20", "What is the pay of Ada's manager?", None),
        ("Name;Cost / Ada;1 / Ada;2 / Ben;4", "How many people are there?", None),
        ("Name;Grade / Ada;Junior / Ben;Junior / Cy;Adult", "How many juniors are there?", "2"),
        ("Name;Device;Qty / Ada;Laptop;2 / Ben;Laptop;3", "How many laptops are there?", None),
        ("Ref;Kind;Amount / 1;Taxi;$5 / 2;Taxi;$6 / 3;Tea;$1", "What did we spend on taxis?", "11"),
        ("Ref;Date;Status / A7;2024-03-01;Shipped", "What date was A7 shipped?", None),
        ("Ref;Opened;Status / A7;2024-03-01;Closed", "On what date was A7 closed?", None),
        ("Ref;Closed;Status / A7;2024-03-01;Closed", "When was A7 closed?", "2024-03-01"),
        ("Road;Area / Elm;North / Oak;North", "Which road is in the same area as Elm?", None),
        ("Road;Type;Rent / Elm;House;9 / Oak;House;5", "Which house has the lowest rent?", "Oak"),
        ("Name;Phone / Ada;5550100 / Ben;5550101", "What is the phone number of Ben?", "5550101"),
        ("Shop;Units / " + " / ".join(["Elm;1"] * 1000), "Total units?", "1,000"),
        ("Item;Cost / Pen;10 / Ink;20 / Subtotal;30 / VAT;6 / Due;36", "Total cost?", None),
        ("Shop;Invoice / Elm;1001 / Elm;1002", "How many invoices does Elm have?", None),
        ("Date;Cost / 2023-03-01;1 / 2024-04-02;4", "Total cost in March of 2024?", None),
        ("Date;Cost / 2024-03-01;1 / 2024-04-02;4", "Total cost from March 2024?", None),
        ("Date;Cost / 2024-03-01;1 / 5/3/2024;4", "Total cost in March 2024?", None),
        ("Name;Grade / Ada;A+ / Ben;A / Cy;A-", "How many people got grade A?", None),
        ("Status;Cost / Paid;1 / Paid;2 / Unpaid;4", "Total cost still to be paid?", None),
        ("Item;Price;Qty / Hat;$10;5 / Cap;$20;3", "What is the total value of the items?", None),
        ("Item;Cost;Currency / Hotel;100;USD / Taxi;5000;JPY", "Total cost?", None),
        ("Name;Attended / Ada;Yes / Ben;No", "How many people attended?", None),
        ("Team;Rank / Elm;1 / Oak;2", "Which team has the top rank?", None),
        ("Sales except London / Shop;Units / Elm;1 / Oak;2", "Total units in London?", None),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_table_that_is_easy_to_misread_gives_the_right_figure_or_none(
    saved, rows, question, answer
):
    assert ask(question, saved(table(rows), "data.csv"))["short_answer"] == answer


def test_what_a_report_states_is_not_counted_from_its_table(tmp_path):
    board = "| Name | Role |\n|---|---|\n| Ada Rook | Chair |\n| Ben Marsh | Clerk |"
    (tmp_path / "acme.md").write_text(f"Acme has 4,200 employees.\n\nThe board:\n\n{board}")

    assert (
        ask("How many employees does Acme have?", tmp_path / "acme.md")["short_answer"] == "4,200"
    )


def orders(count):
    return [["Order", "Shop", "Units"]] + [[n, "Elm" if n % 2 else "Oak", n] for n in range(count)]


def test_a_total_takes_in_every_piece_of_a_long_table(saved):
    run = ask("What is the total of units for Elm?", saved(orders(6000), "orders.csv"))

    assert (run["short_answer"], run["status"]) == ("9,000,000", "ok")
    assert f"9,000,000. [1]–[{len(run['supporting_evidence'])}]" in run["answer"]


def test_a_table_that_is_too_long_gives_no_total(saved):
    run = ask("What is the total of units for Elm?", saved(orders(20_000), "orders.csv"))

    assert (run["short_answer"], run["status"]) == (None, "insufficient_evidence")
    assert "Not worked out: The table is too long" in run["answer"]


def test_the_question_has_to_say_which_of_two_like_sheets_it_means(tmp_path):
    book = openpyxl.Workbook()
    for year, units in [("2023", 10), ("2024", 30)]:
        sheet = book.create_sheet(year)
        for row in [["Shop", "Units"], ["Elm", units], ["Oak", units + 1]]:
            sheet.append(row)
    book.save(tmp_path / "orders.xlsx")

    questions = ("What is the total of units in 2024?", "What is the total of units?")
    named, unnamed = (ask(question, tmp_path / "orders.xlsx") for question in questions)

    assert (named["short_answer"], unnamed["short_answer"]) == ("61", None)


def test_with_computing_off_there_is_no_total(saved):
    run = ask(SALES_TOTAL, saved(STAFF), computation=False)

    assert (run["short_answer"], run["computations"]) == (None, [])


def test_code_adds_up_no_table_of_a_web_page(research):
    page = "The two largest.\n\n| Lake | Area |\n|---|---|\n| Elm | 40 |\n| Oak | 30 |"
    total, cell = (
        research(question, pages={"Lakes": page}, options={"model": "builtin"})
        for question in ("What is the total area of the lakes?", "What is the area of Oak?")
    )

    assert (total["short_answer"], cell["short_answer"]) == (None, "30")


def test_a_model_names_a_column_and_code_copies_its_numbers(research, saved):
    expression = "sum(column('salary', 'department=Sales')) - column('Salary', 'Name=Eli Stone')"
    trial = naming_columns(research, saved(STAFF), expression)

    assert [claim["text"] for claim in trial["claims"]] == ["It comes to 65,500."]
    assert trial["computations"][0]["expression"] == "sum(52000, 48500) - (35000)"
    assert [item["quote"][2:5] for item in trial["supporting_evidence"]] == ["Ada", "Ben", "Eli"]
    assert "column('Sold'" in trial.prompts("read")[0]


def test_a_currency_sign_and_two_conditions_in_one_are_mended(research, saved):
    expression = "$71,000 - sum(column('Salary', 'Department=Sales and Office=York'))"
    trial = naming_columns(research, saved(STAFF), expression)

    assert [claim["text"] for claim in trial["claims"]] == ["It comes to 22,500."]


def test_a_named_column_takes_in_rows_that_the_model_never_saw(research, saved):
    teams = ["Sales", *["Design"] * 19]
    docs = saved([STAFF[0], *[[f"Clerk {n}", teams[n % 20], n, "", "York"] for n in range(3000)]])
    trial = naming_columns(research, docs, "sum(column('Salary', 'Department=Sales'))")

    assert [claim["text"] for claim in trial["claims"]] == ["It comes to 223,500."]
    assert (trial["status"], trial.model.tasks().count("read")) == ("ok", 1)
    assert len(trial.prompts("check")[0]) < 5000


def test_a_later_sub_question_names_the_result_that_it_waited_for(research, saved):
    sums = [sum_of("pay", "Pay in Sales", "sum(column('Salary', 'Department=Sales'))")]
    doubling = {"question": "What is twice #1?", "action": "compute", "depends_on": [1]}
    trial = research(
        "What is twice the total salary in Sales?",
        options={"search": [], "docs": saved(STAFF), "max_plan_revisions": 0},
        plan=plan_of(SALES_TOTAL, doubling),
        read={"findings": [], "calculations": sums, "answered": True},
        write=write_last_result,
    )

    assert trial["plan"]["sub_questions"][1] == "What is twice Pay in Sales?"


@pytest.mark.parametrize(
    ("expression", "error"),
    [
        ("sum(column('Bonus'))", "unknown column or value"),
        ("sum(column('Salary', 'Office=Hull'))", "unknown column or value"),
        ("sum(column('Salary', 'Office=York', 'Office=Leds'))", "unknown column or value"),
        ("sum(column('Salary', 'Office'))", "not of the form"),
        ("sum(column('Sal\rary'))", "malformed"),
        ("sum(column('Office'))", "does not hold numbers"),
        ("sum(column('Salary') - column('Salary', 'Office=York'))", "malformed"),
        ("sum(column('Salary')) + 4711", "not in the sources"),
    ],
)
def test_a_column_that_cannot_be_filled_in_is_a_recorded_error(research, saved, expression, error):
    trial = naming_columns(research, saved(STAFF), expression)

    assert error in trial["errors"][0]
    assert [one["result"] for one in trial["computations"]] == [None]


@pytest.mark.parametrize(
    ("cells", "numbers", "unit"),
    [
        (["$1,200.50", "($40)", "", "-$5"], "1200.5 -40 -5", "$"),
        (["1.200,50 €", "3,5 €", "n/a"], "1200.5 3.5", "€"),
        (["1,200", "950"], "1200 950", ""),
        (["0.125", "2"], "0.125 2", ""),
    ],
)
def test_a_column_is_read_in_one_notation(cells, numbers, unit):
    assert read_amounts(cells) == (list(map(Decimal, numbers.split())), unit)


@pytest.mark.parametrize("cells", [["5 kg", "300 g"], ["1.200", "2.500"], ["1,5", "2.5"], ["3-4"]])
def test_a_column_of_unlike_or_unclear_numbers_is_not_read(cells):
    assert read_amounts(cells) is None


SOLD = (
    "Customer;Product;Qty;Unit price;Total / Elm;Cake;3;$10;$30 / Oak;Cake;2;$10;$20"
    " / Oak;Bun;9;$2;$18 / Ash;Pie;1;$7;$7"
)
STOCK = "Item;Kind;In stock;Cost each / Pin;Tool;50;$1 / Saw;Tool;40;$9 / Tin;Paint;60;$4"
FEES = "Name;Grade;Fee / Ada;Junior;$40 / Ben;Junior;$40 / Cy;Adult;$90"


@pytest.mark.parametrize(
    ("rows", "question", "answer"),
    [
        (SOLD, "What is the total for Oak?", "38"),
        (SOLD, "What is the total for Ash?", "$7"),
        (SOLD, "What is the highest total?", "30"),
        (SOLD, "Which customer has the highest total?", "Oak"),
        (SOLD, "Which customer has the highest single total?", "Elm"),
        ("Shop;Running total / Elm;1 / Elm;5", "What is the running total for Elm?", "1; 5"),
        (SOLD, "Which customer spent the most?", "Oak"),
        ("Name;Amount / Ada;$30 / Ben;$20 / Ben;$18", "Who spent the least amount?", "Ada"),
        (SOLD, "Which product costs the most?", "Cake"),
        (SOLD, "How much is a cake?", "$10"),
        (SOLD, "How much does a cake cost?", "$10"),
        (FEES, "How much is the Junior fee?", "$40"),
        (FEES, "How much is the total Junior fee?", "80"),
        (SOLD, "What is the total quantity of cakes?", "5"),
        ("Item;Unit price / Cake;$10 / Bun;$2", "What is the total quantity of cakes?", None),
        ("Item;Price / Cake;$10 / Bun;$2", "What is the total price?", "12"),
        ("Item;Qty;Total price / Bun;2;$4 / Bun;3;$6", "What is the total price of buns?", "10"),
        ("Town;Total population / Ely;5 / Ely;6", "What is the total population of Ely?", "5; 6"),
        (STOCK, "What is the total cost?", None),
        (STOCK, "How much did we spend on pins?", None),
        (STOCK, "Which kind has the most in stock?", "Tool"),
        (STOCK, "Which item has the most stock?", None),
    ],
    ids=lambda value: str(value)[:40],
)
def test_one_amount_is_told_from_a_sum_of_them(saved, rows, question, answer):
    assert ask(question, saved(table(rows), "stock.csv"))["short_answer"] == answer


def test_the_rows_of_two_totals_are_cited_as_ranges_though_not_as_one(saved, research):
    sums = [
        sum_of(name, f"{name}'s units", f"sum(column('Units', {rows}))")
        for name, rows in [("Elm", "'Shop=Elm'"), ("Oak", "'Shop=Oak'"), ("Low", "'Order<12'")]
    ]
    said = ["Elm sold 225 units.", "Oak sold 210 units.", "The lowest orders had 66 units."]

    trial = research(
        "How many units did each shop sell?",
        options={"search": [], "docs": [saved(orders(30), "orders.csv")]},
        read={"findings": [], "calculations": sums, "answered": True},
        write=draft_of(*(fact(one, f"C{n}", kind="computed") for n, one in enumerate(said, 1))),
    )

    assert "66 units. [1]–[6][16]–[21]\n" in trial["answer"]
