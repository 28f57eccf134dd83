"""Figures as price pages, reports and spec sheets write them, in English and in Europe."""

import pytest

from core.evidence.mismatch import find_mismatch
from tests.evidence.test_mismatch import quoting
from tests.evidence.test_notation import row_of


def assert_told_apart(quote, faithful, false):
    assert find_mismatch(faithful, [quoting(quote)]) is None
    assert find_mismatch(false, [quoting(quote)])


@pytest.mark.parametrize(
    ("quote", "faithful", "false"),
    [
        ("Revenue was $2 Billion.", "Revenue was $2bn.", "Revenue was $2."),
        ("Revenue was $2 billion.", "Revenue was $2 Billion.", "Revenue was $2 Trillion."),
        ("REVENUE HITS $2 BILLION", "Revenue hit $2 billion.", "Revenue hit $2 million."),
        ("It is worth $3T.", "It is worth $3 trillion.", "It is worth $3."),
        ("It is worth $3 trillion.", "It is worth $3T.", "It is worth $3B."),
        (
            "It was trained on 15T tokens.",
            "It was trained on 15 trillion tokens.",
            "It was trained on 15 billion tokens.",
        ),
        (
            "Net revenue was $4.2MM.",
            "Net revenue was $4.2 million.",
            "Net revenue was $4.2 billion.",
        ),
        ("Sales were EUR 3.4 bln.", "Sales were €3.4 billion.", "Sales were €3.4 million."),
        ("Debt reached £2.7trn.", "Debt reached £2.7 trillion.", "Debt reached £2.7 billion."),
        ("Profit was £45.3 m.", "Profit was £45.3 million.", "Profit was £45.3 billion."),
        (
            "Net sales were MSEK 812.",
            "Net sales were SEK 812 million.",
            "Net sales were SEK 812 billion.",
        ),
        (
            "Net sales were 45.2 MEUR.",
            "Net sales were €45.2 million.",
            "Net sales were €45.2 billion.",
        ),
        (
            "Revenue was RMB12.5bn.",
            "Revenue was RMB 12.5 billion.",
            "Revenue was RMB 12.5 million.",
        ),
        (
            "Revenue was ₹1,250 cr.",
            "Revenue was 1,250 crore rupees.",
            "Revenue was 1,250 lakh rupees.",
        ),
        ("Umsatz: 3,2 Mill. Euro", "Revenue was €3.2 million.", "Revenue was €2.3 million."),
        (
            "Omsättningen var 812 Mkr.",
            "Revenue was 812 million kronor.",
            "Revenue was 182 million kronor.",
        ),
        (
            "Input is $3 per million tokens.",
            "Input is $3 per 1M tokens.",
            "Input is $3 per 1K tokens.",
        ),
        (
            "Input is $3 / MTok.",
            "Input is $3 per 1 million tokens.",
            "Input is $30 per 1 million tokens.",
        ),
        (
            "The dose is 1.5 × 10^6 cells.",
            "The dose is 1.5 million cells.",
            "The dose is 1.5 billion cells.",
        ),
    ],
)
def test_a_scale_is_read_however_a_report_shortens_it(quote, faithful, false):
    assert_told_apart(quote, faithful, false)


@pytest.mark.parametrize(
    ("quote", "faithful", "false"),
    [
        ("It weighs .5 kg.", "It weighs 500 g.", "It weighs 5 kg."),
        ("It weighs 0.5 kg.", "It weighs .5 kg.", "It weighs .7 kg."),
        ("It costs €12 500.", "It costs €12,500.", "It costs €500."),
        ("It costs €12\u2009500.", "It costs €12,500.", "It costs €12."),
        ("It costs 12\u00a0500,50 €.", "It costs €12,500.50.", "It costs €50."),
        ("It costs 12 500 €.", "It costs €12,500.", "It costs €500."),
        ("The price is CHF 1'250.00.", "The price is CHF 1,250.", "The price is CHF 250."),
        ("Le prix est de 19€99.", "The price is €19.99.", "The price is €29.99."),
        ("Charging takes 2½ hours.", "Charging takes 2.5 hours.", "Charging takes 3.5 hours."),
        ("It is 1 1/2 inches thick.", "It is 1.5 inches thick.", "It is 2.5 inches thick."),
        ("Size: 304x215x11 mm", "It is 215 mm deep.", "It is 251 mm deep."),
    ],
)
def test_digits_are_read_however_they_are_grouped_or_divided(quote, faithful, false):
    assert_told_apart(quote, faithful, false)


@pytest.mark.parametrize(
    ("quote", "faithful", "false"),
    [
        ("It costs CA$120.", "It costs 120 Canadian dollars.", "It costs US$120."),
        ("It costs 120 Canadian dollars.", "It costs CA$120.", "It costs 120 US dollars."),
        ("It costs $120 CAD.", "It costs C$120.", "It costs $120 USD."),
        ("It costs A$150 (US$100).", "It costs US$100.", "It costs US$150."),
        ("It costs more than US$100.", "It costs over $100.", "It costs less than $100."),
        (
            "It sells for HK$5,999.",
            "It sells for 5,999 Hong Kong dollars.",
            "It sells for US$5,999.",
        ),
        ("Prix : 24,99 $ CA", "The price is CA$24.99.", "The price is US$24.99."),
        ("The fee is CHF 90.", "The fee is 90 Swiss francs.", "The fee is €90."),
        (
            "It costs ¥12,800 with tax.",
            "It costs 12,800 yen with tax.",
            "It costs $12,800 with tax.",
        ),
        ("It costs ₹1,49,900.", "It costs INR 149,900.", "It costs $149,900."),
        ("Der Preis beträgt 49,- Euro.", "The price is €49.", "The price is £49."),
        (
            "Der Umsatz lag bei 1,2 Mrd. Euro.",
            "Revenue was €1.2 billion.",
            "Revenue was $1.2 billion.",
        ),
        (
            "Facturó 1.200 millones de euros.",
            "It had revenue of €1.2 billion.",
            "It had revenue of $1.2 billion.",
        ),
        (
            "Revenue was USD 4,512 million.",
            "Revenue was USD 4.5 billion.",
            "Revenue was EUR 4.5 billion.",
        ),
        ("Each text costs 5¢.", "Each text costs $0.05.", "Each text costs $5."),
        ("A stamp costs £0.85.", "A stamp costs 85p.", "A stamp costs 58p."),
        ("価格は12,800円です。", "It costs about 13,000 yen.", "It costs about 18,000 yen."),
        ("Team — US$ 1,200 / year", "Team costs $1,200 a year.", "Team costs $1,200 a month."),
    ],
)
def test_currencies_are_told_apart(quote, faithful, false):
    assert_told_apart(quote, faithful, false)


@pytest.mark.parametrize(
    ("quote", "faithful", "false"),
    [
        (
            "It raised $2-3 million.",
            "It raised between $2 million and $3 million.",
            "It raised $2.",
        ),
        (
            "It raised $2-3m.",
            "It raised $2 million to $3 million.",
            "It raised $2 billion to $3 billion.",
        ),
        (
            "It raised $2 million to $3 million.",
            "It raised $2-3 million.",
            "It raised $2-3 billion.",
        ),
        ("Pay is $80-100k.", "Pay is $80,000 to $100,000.", "Pay is $80."),
        ("Salary: 45–55 k€", "The salary is €45,000–€55,000.", "The salary is €35,000–€55,000."),
        ("Size: 30.4 x 21.5 x 1.1 cm", "It is 304 mm wide.", "It is 340 mm wide."),
        (
            "It works from -10 to 40 °C.",
            "It works from -10 °C to 40 °C.",
            "It works from 10 °C to 40 °C.",
        ),
        ("He is 6 ft 2 in tall.", "He is 188 cm tall.", "He is 178 cm tall."),
        (
            "The flight takes 2 hours 30 minutes.",
            "The flight takes 150 minutes.",
            "The flight takes 160 minutes.",
        ),
    ],
)
def test_a_range_or_a_sum_of_parts_shares_its_scale_and_unit(quote, faithful, false):
    assert_told_apart(quote, faithful, false)


@pytest.mark.parametrize(
    ("quote", "faithful", "false"),
    [
        ("Weight: 2.7 pounds", "It weighs 1.2 kg.", "It weighs 2.2 kg."),
        ('Display: 13.6" panel', "The display is 34.5 cm.", "The display is 15.6 inches."),
        ("Power: 1500W", "It draws 1.5 kW.", "It draws 1500 kW."),
        ("Capacity: 1.7L", "It holds 1,700 ml.", "It holds 1.7 ml."),
        ("Charging takes 90 min.", "Charging takes 1.5 hours.", "Charging takes 90 hours."),
        ("The speed is 1 Gbps.", "The speed is 1,000 Mbps.", "The speed is 1 Mbps."),
        (
            "The margin rose 1.5pp.",
            "The margin rose 150 basis points.",
            "The margin rose 15 basis points.",
        ),
        (
            "Emissions were 51 Mt.",
            "Emissions were 51 million tonnes.",
            "Emissions were 15 million tonnes.",
        ),
        ("It works at up to 35 °C.", "It works at up to 95 °F.", "It works at up to 35 °F."),
        ("It works down to -20ºC.", "It works down to -20 °C.", "It works down to -20 °F."),
        (
            "Dauer: 3 Stunden und mehr ist die Regel.",
            "It takes more than 2 hours.",
            "It takes 5 hours.",
        ),
    ],
)
def test_a_unit_is_converted_even_if_it_could_be_another(quote, faithful, false):
    assert_told_apart(quote, faithful, false)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("It has a 3T magnet.", "It has a 3 tesla magnet."),
        ("In 2019 500 people came.", "500 people came in 2019."),
        ("On May 12 500 people came.", "500 people came on May 12."),
        ("It has 12 500 people.", "It has 12,500 people."),
        ("Plus $20 500 GB storage", "Plus costs $20 and has 500 GB of storage."),
        ("Plus €9 100 credits", "Plus costs €9 and has 100 credits."),
        ("iPhone 15 949 €", "The iPhone 15 costs €949."),
        ("It costs 1 990 Kč.", "It costs 1,990 koruna."),
        ("It costs R1 299.", "It costs 1,299 rand."),
        ("It rose 25 bp.", "It rose 0.25 points."),
        ("It works from 32° to 95° F.", "It works from 0 °C to 35 °C."),
        ("It has 10K+ customers.", "It has more than 10,000 customers."),
        ("It costs $120.", "It costs A$120."),
        ("A $50 fee applies.", "A fee of US$50 applies."),
        ("It went from $5 to $6 million.", "It went from $5 million to $6 million."),
        ("It is a .45 calibre gun.", "It is a 45-calibre gun."),
        ("It holds 20 oz.", "It holds 591 ml."),
        ("It weighs 20 oz.", "It weighs 567 g."),
        ("It covers 85 m².", "It covers 915 sq ft."),
        ("It tows 2 tons.", "It tows 4,000 lbs."),
    ],
)
def test_what_can_be_read_two_ways_is_never_vetoed(one, other):
    assert find_mismatch(one, [quoting(other)]) is None
    assert find_mismatch(other, [quoting(one)]) is None


@pytest.mark.parametrize(
    ("quote", "faithful", "false"),
    [
        ("It costs £520.", "It costs about 500 pounds.", "It costs about 400 pounds."),
        ("It costs Rs 520.", "It costs over ₹500.", "It costs over ₹600."),
    ],
)
def test_a_bound_holds_where_code_knows_the_unit_of_one_side_only(quote, faithful, false):
    assert_told_apart(quote, faithful, false)


def test_a_ton_is_of_the_same_size_in_the_claim_as_in_the_quote():
    assert find_mismatch("It tows 2.2 tons.", [quoting("It tows 2.0 tons.")])


def test_a_cell_with_a_space_in_its_number_takes_the_scale_of_its_column():
    row = "| Revenue | 1 234 |"
    rows = [row_of(f"| Item | 2024 (€m) |\n|---|---|\n{row}", row)]

    assert find_mismatch("Revenue was €1,234 million.", rows) is None
    assert find_mismatch("Revenue was €234 million.", rows)
