"""A figure or name survives being put into another language or into business shorthand."""

import pytest

from core.evidence.mismatch import find_mismatch
from core.records.evidence import Evidence
from tests.evidence.test_mismatch import quoting

SALES = """| Unit | Sales ($ millions) | Staff |
|---|---|---|
| Alder | 480 | 90 |
| Birch | 75 | 30 |"""


def row_of(table, row):
    return Evidence(id=row, source_id="report", claim="", quote=row, passage=table)


@pytest.mark.parametrize(
    ("claim", "wrong", "quote"),
    [
        ("売上は1億2100万ドルだった。", "売上は1億2100ドルだった。", "Sales were $121 million."),
        ("人口は128万4500人だ。", "人口は128万5400人だ。", "It has 1,284,500 people."),
        ("매출은 2억 9천만 달러였다.", "매출은 2억 9백만 달러였다.", "Sales were $290 million."),
        ("产值为1.2万亿元。", "产值为1.2亿元。", "Output was 1.2 trillion yuan."),
        ("It sold 24,000 units.", "It sold 4,000 units.", "2万4000台を販売した。"),
        ("The road is 5 km long.", "The road is 6 km long.", "这条路长5千米。"),
        ("बिक्री 4.8 करोड़ रही।", "बिक्री 4.8 लाख रही।", "Sales were 48 million."),
        ("بلغت المبيعات ١٤٫٧ مليون.", "بلغت المبيعات ١٤٫٧ مليار.", "Sales were 14.7 million."),
        ("Es kostete 64 Mio. Euro.", "Es kostete 64 Mrd. Euro.", "It cost €64 million."),
        ("Vale tra 10 e 12 milioni.", "Vale tra 9 e 12 milioni.", "From 10 million to 12 million."),
        ("It took four years.", "It took five years.", "Les travaux ont duré quatre ans de plus."),
        ("Es war am 14.01.2025.", "Es war am 14.02.2025.", "It was on January 14, 2025."),
        ("An 18-billion deal.", "An 18-million deal.", "The deal is worth 18 billion."),
        ("It rose 1.4 percentage points.", "It rose 140%.", "It rose 140 basis points."),
        ("It lost $38.2 million.", "It lost $38.2 billion.", "Income was $(38.2) million."),
        ("It costs 2.1 cents.", "It costs 21 cents.", "It costs $0.021."),
        ("It paid 17 cents.", "It paid 17%.", "It paid $0.17."),
        ("40% would leave.", "50% would leave.", "Two in five would leave."),
        ("It sold 75% of them.", "It sold 25% of them.", "It sold three-quarters of them."),
        ("Elm saves by FY27.", "Elm saves by FY28.", "Elm saves in Kent by fiscal 2027."),
        ("It fell in 2023.", "It fell in 2024.", "It fell in 2Q23."),
        ("It fell in Q2.", "It fell in Q3.", "Second-quarter sales fell at Elm."),
        ("It is fixed in v2.7.6.", "It is fixed in v2.7.8.", "It is fixed in 2.7.6."),
        ("It is minus 20°C.", "It is 20°C.", "It is -20°C."),
        ("It is fixed in v2.7.6.", "It is fixed in v2.7.8.", "It is fixed in v2.7.6."),
        ("It peaked in FY99.", "It peaked in FY98.", "It peaked at Elm in fiscal 1999."),
        ("It makes 500 MW.", "It makes 500 trillion.", "装机容量为500兆瓦。"),
        ("It was sent in 2004.", "It was sent in 2005.", "In 2004 bin Laden sent it."),
        ("It is room 12.", "It is 12 billion.", "It is room 12-B."),
        ("It rose 4%.", "It rose 75%.", "It rose 4% in the first three quarters of the year."),
        ("It sold from 500.", "It sold 500 million.", "It sold between 500 and 2 million."),
        ("It has 2 parts.", "It has 3 staff.", "La empresa tiene dos partes y tres mil empleados."),
        ("The FTC barred it.", "The SEC barred it.", "The FTC barred it as several experts cried."),
        ("It has 5 users.", "It has 6 users.", "Home | About\n\nIt has 5 users."),
        ("It tracks BMI.", "It tracks LDL.", "In Porto it tracks body mass index."),
    ],
)
def test_the_same_figure_passes_in_another_notation_and_a_wrong_one_does_not(claim, wrong, quote):
    assert find_mismatch(claim, [quoting(quote)]) is None
    assert find_mismatch(wrong, [quoting(quote)])


def test_a_cell_is_read_at_the_scale_of_its_own_column():
    rows = [row_of(SALES, row) for row in SALES.splitlines()[2:]]

    assert find_mismatch("Alder sold $480 million.", rows) is None
    assert find_mismatch("Alder, Sales ($ millions): 480", rows) is None
    assert "$480 billion" in find_mismatch("Alder sold $480 billion.", rows)
    assert "€480" in find_mismatch("Alder sold €480 million.", rows)
    assert "90 million" in find_mismatch("Alder has 90 million staff.", rows)
    assert "for something else" in find_mismatch("Birch sold 480 million.", rows)


@pytest.mark.parametrize(
    ("unit", "amount"),
    [
        ("$ million", "$7.5 million"),
        ("US$ Millions", "$7.5 million"),
        ("€ billion", "€7.5 billion"),
        ("EUR million", "€7.5 million"),
        ("EURm", "€7.5 million"),
        ("USD m", "$7.5 million"),
        ("CHF million", "CHF 7.5 million"),
        ("£m", "£7.5 million"),
        ("$000", "$7,500"),
        ("£’000", "£7,500"),
        ("$k", "$7,500"),
        ("Millions of euros", "7.5 million euros"),
        ("Mio. €", "€7.5 million"),
        ("MEUR", "€7.5 million"),
    ],
)
@pytest.mark.parametrize(
    ("header", "label"),
    [("{} | 2024", "Profit"), ("Item | 2024, {}", "Profit"), ("Item | 2024", "Profit ({})")],
)
def test_a_currency_and_its_scale_may_head_the_table_a_column_or_a_row(header, label, unit, amount):
    row = f"| {label.format(unit)} | 7.5 |"
    rows = [row_of(f"| {header.format(unit)} |\n|---|---|\n{row}", row)]

    assert find_mismatch(f"The profit was {amount}.", rows) is None
    assert find_mismatch("The profit was 7.5 trillion.", rows)


@pytest.mark.parametrize(
    "caption",
    ["We borrowed 5 million euros.", "A $5 million grant", "Rent in $/m", "€ per million"],
)
def test_an_amount_or_a_rate_in_a_caption_is_no_scale(caption):
    table = f"{caption}\n\n| Item | 2024 |\n|---|---|\n| Profit | 7.5 |"

    assert find_mismatch("The profit was 7.5 million.", [row_of(table, "| Profit | 7.5 |")])


def test_a_caption_gives_the_scale_of_the_whole_table():
    table = "Sales, in thousands\n\n| Unit | 2024 | Margin |\n|---|---|---|\n| Alder | 480 | 12 |"
    rows = [row_of(table, "| Alder | 480 | 12 |")]

    assert find_mismatch("Alder sold 480,000.", rows) is None
    assert "12 thousand" in find_mismatch("Alder had a margin of 12 thousand.", rows)
