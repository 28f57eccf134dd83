"""Code vetoes a definite mismatch, and lets a faithful rewording through."""

import pytest

from core.evidence.mismatch import find_mismatch
from core.records.evidence import Evidence


def quoting(text, title=""):
    return Evidence(id=text, source_id=title, title=title, claim="", quote=text, passage=text)


def test_a_number_that_ends_a_pair_has_no_owner_of_its_own():
    quote = quoting("Unlike bits, qubits hold a mix of 0 and 1.", "Quantum computers")

    assert find_mismatch("Quantum computers hold a mix of 0 and 1.", [quote]) is None


@pytest.mark.parametrize(
    ("claim", "quote"),
    [
        ("The pier cost 2.5 million dollars.", "The pier cost $2,480,000."),
        ("The pier is 0.41 km long.", "The pier is 410 m long."),
        ("The pier is about 400 metres long.", "The pier is 410 m long."),
        ("The pier is more than 400 m long.", "The pier is 410 m long."),
        ("It has twenty-five arches.", "It has 25 arches."),
        ("Fay left Crewe in 2016.", "Fay joined Crewe in 2012 and was released in 2016."),
        ("It does not offer law degrees.", "It offers degrees in all subjects other than law."),
        ("Berg was not elected mayor.", "Berg lost the election for mayor."),
        ("It reached the top 10.", "It peaked at number 7."),
        ("His father died in 1871.", "Olav (reigned 1871–1940) came in on his father's death."),
        ("The mill ran for 30 years.", "The mill ran for three decades."),
        ("The mill ran for over 10 years.", "The mill ran for over a decade."),
        ("The mill shut in the 1990s.", "The mill shut in the '90s."),
        ("At Crewe, Roy Fay earns most.", "Fay earns most of all Crewe and Elm players."),
        ("Roy Fay (actor) wrote for the Elm Times.", "He wrote for the Elm Times and Oak."),
        ("Elm Street ended on CBS.", "On Monday, July 11, 2011, the series ended on CBS and ITV."),
        ("It won two Oscars.", "It won two Academy Awards."),
        ("She began before she was 18.", "She began at the age of 15."),
        ("Roy Fay signed a contract.", "On 4 July he signed a contract with Crewe."),
        ("Holm died in 1940.", "Holm (4 May 1871 – 9 June 1940) was a painter."),
        ("His son was born in 1940.", "Holm (1871–1940) had a son in 1940."),
        ("There are two reasons for it.", "It is cheap, and it is quick."),
        ("It opened on 3 May 1932.", "Opening date: 1932-05-03."),
        ("Sales fell by 1.77 percent.", "Sales fell by 1.7667%."),
        ("El muelle mide 1.250,5 metros de largo.", "The pier is 1,250.5 m long."),
        ("La capital de Polonia es Varsovia.", "Warsaw is the capital of Poland."),
        ("It is run by the ESA.", "It is run by the European Space Agency."),
        ("The mill does not have a wheel.", "The mill lacks a wheel."),
        ("It is a Python-based tool.", "It is a tool written in Python."),
        ("It has several APIs.", "It has an API for each task."),
        ("It lets an LLM call tools.", "It lets large language models call tools."),
        ("It is made by a French firm.", "It is made by a firm in France."),
        ("It supports PydanticAI.", "It supports Pydantic AI."),
        ("It grew in Q3.", "It grew in the third quarter."),
        ("It was 30 degrees Celsius.", "It was 30 °C."),
        ("It opened in March 1932.", "It opened on 19/03/1932, and it may close."),
        ("It was built in the 1930s.", "It was built in 1932."),
        ("It dates from the 20th century.", "It was built in 1932."),
        ("It ran from 1932 to 1938.", "It ran 1932–38."),
        ("It costs from $5 million to $10 million.", "It costs $5–10 million."),
        ("Revenue was $5 million.", "Revenue was $5 Million."),
        ("It has 1 million users.", "It has a million users."),
        ("About 1.5 km of it is left.", "About 1.53 km of it is left."),
        ("It takes 0.5 seconds.", "It takes 500 ms."),
        ("It has more than 400 staff.", "It has 400+ staff."),
        ("It has no more than 400 staff.", "It has at most 400 staff."),
        ("It needs Python 3.10.", "It needs Python 3.10.2."),
        ("Мост имеет длину 1 149 метров.", "The bridge is 1,149 m long."),
        ("A receita foi de 5 milhões de dólares.", "Revenue was $5 million."),
        ("该桥于1932年5月开通。", "It opened in May 1932."),
        ("Most Portowy jest w Warszawie i to od dawna.", "The Harbour Bridge is in Warsaw."),
        ("Qubits cannot be copied.", "It is impossible for qubits to be copied."),
        ("The mill has a wheel.", "The mill has a wheel, but the barn has no wheel."),
        ("It has 5 million users.", "It has 5m users."),
        ("It has 5m users.", "It has 5,000,000 users."),
        ("It has 3 million looms.", "It has 3m looms."),
        ("It has 250 arches.", "It has two hundred and fifty arches."),
        ("It was the twenty-first mill.", "It was the 21st mill."),
        ("It dates from the nineteenth century.", "It was built in 1850."),
        ("It opened in 2019.", "Opened: 15 Feb 19."),
        ("It opened before June 4, 1933.", "It opened on 3 May 1932."),
        ("Its score is lower than 86%.", "Its score is 80%."),
        ("It has over 5 arches.", "It has 120 arches."),
        ("It earned more than 60 million.", "It earned $65.3 million."),
        ("It got more than a 60% score.", "It scored 64 out of 100."),
        ("She is older than 30.", "She is a 34-year-old miller."),
        ("It has more than 2000 looms.", "It has 2,150 looms."),
        ("It is run by the RHS.", "It is run by the Rivers and Harbours Society."),
        ("It was built by Ines Varga.", "It was built by Varga for the town of Porto."),
        ("Ines Varga built a pier in Porto.", "She built a pier in Porto for Stone Works."),
        ("Cold Harbour 2 scored 72 points.", "In Porto, the film scored 72 points."),
        ("The mill opened again in 1950.", "The mill opened in 1932 and reopened in 1950."),
        ("The barn was built in 1950.", "The mill was built in 1932. The barn dates from 1950."),
        ("That the mill is safe is a myth.", "It is a myth that the mill is safe."),
        ("The mill is not safe.", "It is a myth that the mill is safe."),
        ("The mill is old.", "It is a myth that the mill is safe, but the mill is old."),
        ("It shut on Jan. 5, 1990.", "It shut in Porto on 5 January 1990."),
        ("It was built by Philip Rook.", "It was built by Phillip Rook for Porto."),
        ("It was shut in 2017-18.", "It was shut from 2017 until 2018."),
        ("It fell in World War II.", "It fell in the Second World War."),
        ("Step 1: Open the sluice.", "Open the sluice."),
        ("The mill is not only old.", "The mill is old."),
        ("The old mill is not the most famous.", "The old mill is famous."),
        ("The North Pier is 410 m long.", "The North Pier is 410 m and the South Pier is 950 m."),
        ("The pier is about 45 m long.", "The pier is 44 m long."),
        ("The pier is about 330 feet long.", "The pier is 100 m long."),
        ("It shut on 4 May 1950.", "It opened on 4 May 1932. In 1950 it shut, on 4 May."),
        (
            "The mill and Birch opened in 1932 and 1950, respectively.",
            "Alder opened in 1932 as a mill. Birch, planned in 1940, opened in 1950.",
        ),
        ("Cash was $5m at May 31, 2022.", "At May 31, 2023 and 2022, cash was $8m and $5m."),
        ("It opened on 3 May 2024.", "It opened on 2024-05-03. It was announced on 3 May 2023."),
        (
            "The Basic plan is not sold here.",
            "The Pro plan is sold here, but the Basic plan is not.",
        ),
        (
            "It is not safe for cats.",
            "It isn't safe for cats, though a dose of it is safe for cats.",
        ),
        ("It runs from 12 to 18.", "The mean was 15 (95% CI [12, 18])."),
        ("It began on 3 May 2024.", "It ran from 3 to 5 May 2024, as on 3 May 1990."),
        ("It opened around 1932.", "It opened in 1933."),
        ("It joined the North Atlantic Treaty Organization.", "Under Varga it joined Nato."),
        ("The US Forest Service ran it.", "It was run by the Forest Service for Ohio."),
        ("The mill did not open until 1932.", "The mill opened in 1932."),
        ("Kent has no mill other than Elm.", "Elm is the only mill that Kent has."),
        ("It is an Indian TV film.", "It is a television film made by Varga in India."),
        ("It aired at 7:20 p.m.", "It aired at 19:20."),
        ("Река течёт по Сербии с юга.", "Сербия велика, и река течёт там мимо Ниша с юга."),
        ("Holm died in 1940.", "Holm (born 1871 in Kiel, Germany, died 1940 in Porto) painted."),
        ("Dee is in the 2001 film.", "Elm is a 2001 film, and Dee acted in a play in 2000."),
        (
            "Holm's wife was born in 1876.",
            "Holm married Ada Dee in 1899. Ada Dee was born in 1876.",
        ),
        ("No, the mill opened in 1932.", "The mill opened in 1932."),
        ("Its Seasonal Coefficient of Performance is 4.9.", "In Porto its SCOP is 4.9."),
        ("It made an electrocardiogram (ECG).", "It made an electrocardiogram in Porto."),
        ("It cost US$5 million.", "It cost $5 million in Porto."),
        ("It is sold in the U.S.", "It is sold by Varga in the United States."),
        ("It is run by the Ohio Mill Trust.", "It is run by the OMT for Porto."),
        ("It was built by Sir Tom O'Dell.", "It was built by O'Dell for Porto."),
        ("It was built by Ива\u0301нов in May.", "In May it was built by Ива\u0301нов for Porto."),
        ("Marsh drew it in 1932.", "It was drawn by Marsh and Finch in 1932. Marsh died in 1950."),
        ("Elm employs 570,000.", "Kent has its 570,000 staff. Elm grew out of Group 4."),
        (
            "The young trees are not tall, and the tall trees are old and very thick.",
            "The young trees are not tall. The tall trees are old and very thick.",
        ),
    ],
)
def test_a_faithful_rewording_is_not_vetoed(claim, quote):
    assert find_mismatch(claim, [quoting(quote)]) is None


@pytest.mark.parametrize(
    ("claim", "quote", "reason"),
    [
        ("The war lasted 10 years.", "The war lasted half a decade.", "10 years"),
        ("It was built in 2020.", "It was built in the '20s.", "2020"),
        ("In Germany, sales fell.", "The firm said that sales in Brazil fell.", "Germany"),
        ("The mill ran for 50 years.", "The mill ran for three decades.", "50 years"),
        ("The pier is 950 m long.", "The pier is 410 m long.", "950 m"),
        ("The pier is 410 km long.", "The pier is 410 m long.", "410 km"),
        ("Holm died in 1871.", "Holm (4 May 1871 – 9 June 1940) was a painter.", "other end"),
        ("Holm was born on 9 June 1940.", "Holm (4 May 1871 – 9 June 1940) painted.", "other end"),
        ("It reached the top 10.", "It peaked at number 17.", "10"),
        ("Fishing is not banned here.", "Fishing is banned here.", "opposite"),
        ("The pump failed in the flood.", "The pump did not fail in the flood.", "opposite"),
        ("It is in the top 10% of mills.", "It is number 7 of the mills.", "10%"),
        ("She began before she was 18.", "She began at the age of 21.", "18"),
        ("The pier is 41 m long.", "The pier is 410 m long.", "41 m"),
        ("The pier is over 950 m long.", "The pier, from 1932, is 410 m long.", "950 m"),
        ("The pier is more than 410 m long.", "The pier is 410 m long.", "410 m"),
        ("The pier cost $5 billion.", "The pier cost $5 million.", "$5 billion"),
        ("The pier cost €300.", "The pier cost $300.", "€300"),
        ("It has nine arches.", "It has 25 arches.", "nine"),
        ("It was -5 °C at noon.", "It was 5 °C at noon.", "5 °C"),
        ("It needs Python 3.1.", "It needs Python 3.12.", "Python 3.1"),
        ("It cost €5 million.", "It cost $5 million.", "€5 million"),
        ("It is 1,149 km long.", "It is 1 149 m long.", "1,149 km"),
        ("It opened in 2003.", "Opened: 2020-03.", "2003"),
        ("It is 1,149 km long.", "It is 1,149 m long.", "1,149 km"),
        ("It has over 5 arches.", "It has 4 arches and 120 lamps.", "5"),
        ("It opened before June 1850.", "It opened on 3 May.", "1850"),
        ("It has 5 users.", "It has 5m users.", "5"),
        ("It is 5 million metres long.", "It is 5m long.", "5 million"),
        ("It has fifty arches.", "It has two hundred and fifty piers.", "fifty"),
        ("It was the 20th mill.", "It was the twenty-first mill.", "20"),
        ("It cost Rs950.", "It cost Rs410.", "950"),
        ("It is 410 yards long.", "It is 410 m long.", "410 yards"),
        ("It is 410 m wide.", "It is 410 m long and 20 m wide.", "20 m for this"),
        ("It has 30 arches.", "It has 25 arches and 30 lamps.", "25 for this"),
        ("The mill closed in 1932.", "The mill opened in 1932. It closed in 1950.", "1950 for"),
        ("It opened after June 1932.", "It opened in May 1932.", "June"),
        ("It was built by Ines Varga.", "It was built by Tomas Varga.", "Ines Varga"),
        ("It is in North Korea.", "It is in Korea.", "North Korea"),
        ("Ines Varga built the pier.", "The pier was built by Stone Works.", "Varga"),
        ("Ines Varga built a pier.", "It was built by Stone Works.", "Varga"),
        ("The mill is safe.", "It is a myth that the mill is safe.", "opposite"),
        ("The mill is safe.", "The idea that the mill is safe is a common myth.", "opposite"),
        ("The mill is safe.", "There is no evidence that the mill is safe.", "opposite"),
        ("It speaks v2.", "It speaks v1.", "v2"),
        ("It is a Rust-based tool.", "It is a tool written in Python.", "Rust"),
        ("It is made by a French firm.", "It is made by a firm in Spain.", "French"),
        ("It was built in the 1940s.", "It was built in 1932.", "1940"),
        ("It has more than 400 staff.", "It has 400 staff.", "400"),
        ("It has no more than 400 staff.", "It has more than 400 staff.", "400"),
        ("该桥于1932年6月开通。", "It opened in May 1932.", "6"),
        ("The barn has a wheel.", "The mill has a wheel, but the barn has no wheel.", "opposite"),
        ("It opened in 1933.", "It opened in 1932.", "1933"),
        ("It opened in June 1932.", "It opened in May 1932.", "June"),
        ("The pier is in Lisbon.", "The pier is in Porto.", "Lisbon"),
        ("It shut on Jan. 5, 1990.", "It shut in Porto on 5 June 1990.", "January"),
        ("It was signed by Jan in 2020.", "It was signed by Peter in January 2020.", "Jan"),
        ("It was shut in 2017-19.", "It was shut from 2017 until 2018.", "19"),
        ("It fell in World War II.", "It fell in the First World War.", "World War II"),
        ("The pier is in Austria.", "The pier is in Australia.", "Austria"),
        ("The mill is open to visitors.", "The mill is not open to visitors.", "opposite"),
        ("The mill was never rebuilt.", "The mill was rebuilt.", "opposite"),
        ("El muelle mide 950 metros de largo.", "The pier is 410 m long.", "950"),
        ("The old mill is not the most famous.", "The old mill is the most famous.", "opposite"),
        ("Sales were $7m in France.", "Sales were $5m in France and $7m in Spain.", "$5m for this"),
        (
            "Alder was finished in 1950.",
            "Alder opened in 1932. Birch was finished in 1950.",
            "1932",
        ),
        ("Alder has 20 arches.", "Alder rests on 12 arches. Birch needs 20 arches.", "12 for this"),
        ("A fire hit on May 4, 1950.", "It burned on 4 May 1932, and in 1950.", "another year"),
        (
            "It was run by the US Forest Service.",
            "It was run by the UK Forest Service.",
            "US Forest",
        ),
        ("The pier is in Colombia.", "The pier is in Columbia.", "Colombia"),
        ("Pro allows 5 users.", "| Basic | 5 | email |\n| Pro | 25 | phone |", "25 for this"),
        ("Birch has 500 staff.", "Alder employs 500 people. Birch has 800 staff.", "800 for this"),
        ("Birch, which is old, earned $5m.", "Alder earned $5m. Sales at Birch hit $8m.", "$8m"),
        (
            "The drug is approved.",
            "The drug is not approved, and trials run until May.",
            "opposite",
        ),
        ("It is the Elm Mill Trust (ETT).", "It is the Elm Mill Trust (EMT) in Kent.", "ETT"),
        ("It aired at 7 p.m.", "It aired at 19:20.", "7"),
        ("The mill did not open in 1932.", "The mill opened in 1932.", "opposite"),
        ("The pier is about 47 m long.", "The pier is 44 m long.", "47 m"),
        ("It has about 1,300 looms.", "It has 1,200 looms.", "1,300"),
        ("The mill has 12 looms.", "The mill has many looms.[12] It is old.", "12"),
        ("The range is [5, 9].", "The range is [5, 7].", "9"),
        ("It was built by Alan Turner.", "It was built by Varga at Porto.", "Alan Turner"),
        ("It was built by Al.", "It was built by Ada Lee.", "Al"),
        ("Output in the US was 4%.", "Output in the UK was 4%, he told us.", "US"),
        ("Output in the U.S. was 4%.", "Output in the UK was 4%.", "US"),
        ("It has a wheel (NASA).", "It has a wheel from Porto.", "NASA"),
        ("The first mill of Lisbon shut in May.", "The first mill of Porto shut in May.", "Lisbon"),
        (
            "The mill was not sold and is not open.",
            "The mill was sold and is not open.",
            "opposite",
        ),
        (
            "The mill was sold and is not open.",
            "The mill was not sold and is not open.",
            "opposite",
        ),
        (
            "The North Pier is 950 m long.",
            "The North Pier is 410 m and the South Pier is 950 m.",
            "for something else",
        ),
    ],
)
def test_a_definite_mismatch_is_vetoed_with_its_reason(claim, quote, reason):
    assert reason in find_mismatch(claim, [quoting(quote)])


def test_a_figure_may_come_from_a_passage_that_the_other_quote_leads_to():
    link = quoting("The Alder Mill was built by Stone Works.", "Alder Mill")
    founded = quoting("The firm was founded in 1850.", "Stone Works")
    unrelated = quoting("The firm was founded in 1850.", "River Bakery")
    claim = "The builder of the Alder Mill was founded in 1850."

    assert find_mismatch(claim, [link, founded]) is None
    assert "about something else" in find_mismatch(claim, [link, unrelated])


def test_a_title_says_what_its_passage_calls_it():
    claim, quote = "The Valley Viaduct is 410 m long.", "It is 410 m long."

    assert find_mismatch(claim, [quoting(quote)]) is None
    assert "Valley Viaduct" in find_mismatch(claim, [quoting(quote, "Harbour Bridge")])


def test_an_opening_word_is_a_name_when_it_takes_a_names_place():
    quote = quoting("Porto has the longest pier.", "Porto")

    assert "Lisbon" in find_mismatch("Lisbon has the longest pier.", [quote])
    assert "Lisbon" in find_mismatch(
        "Lisbon's pier fell.", [quoting("Porto’s\npier fell.", "Porto")]
    )
    assert find_mismatch("Length is what sets the pier in Porto apart.", [quote]) is None


@pytest.mark.parametrize(
    "claim", ["Additionally, it has a pier.", "Today it has a pier.", "Later Varga built a mill."]
)
def test_a_linking_word_is_not_taken_for_a_name(claim):
    text = "The town is near Porto. It has a pier. In Kent it has a mill. Ines Varga built a mill."

    assert (
        find_mismatch(claim, [quoting(text, "Elm")], known_names={"porto", "kent", "ines"}) is None
    )


@pytest.mark.parametrize("title", ["Alder Mill", ""])
def test_a_figure_beside_another_name_is_also_that_of_the_sentences_it(title):
    quote = quoting("Alder Mill opened in 1850. It was sold to Marsh in 1950.", title)

    assert find_mismatch("Alder Mill changed hands in 1950.", [quote]) is None


def test_a_title_that_names_both_things_hides_no_swap():
    quote = quoting("It is $10 a month on Basic and $25 a month on Pro.", "Basic and Pro")

    assert "$25 for this" in find_mismatch("The Pro plan costs $10 a month.", [quote])


def test_one_pages_it_is_not_another_pages():
    quotes = [
        quoting("It was sold to Marsh in 1950.", "Alder Mill"),
        quoting("It was sold to Marsh in 1970.", "Birch Mill"),
    ]

    assert "1970 for this" in find_mismatch("Birch Mill was sold in 1950.", quotes)


def test_a_country_is_found_in_its_adjective():
    assert find_mismatch("It was made in Korea.", [quoting("It is a Korean film by Ada.")]) is None


def test_a_short_first_name_owns_the_figures_on_the_page_of_the_full_one():
    link = quoting("The Mill is a film directed by Joe Rook.", "The Mill")
    own = quoting("Joseph Louis Rook (May 4, 1873 – May 25, 1940) was a director.", "Joseph Rook")
    other = quoting("James Rook (May 4, 1873 – May 25, 1940) was a director.", "James Rook")
    claim = "Its director Joe Rook died on 25 May 1940."

    assert find_mismatch(claim, [link, own]) is None
    assert "about something else" in find_mismatch(claim, [link, other])


@pytest.mark.parametrize(
    ("noun", "adjective"),
    [("Welshman", "Welsh"), ("Frenchwoman", "French"), ("Spaniard", "Spanish"), ("Dane", "Danish")],
)
def test_a_person_may_be_called_by_the_noun_for_their_people(noun, adjective):
    claim = f"The {noun} kept goal for Elm."

    assert find_mismatch(claim, [quoting(f"Rook was a {adjective} goalkeeper for Elm.")]) is None
    assert noun in find_mismatch(claim, [quoting("Rook was a Greek goalkeeper for Elm.")])


def test_yes_is_no_name_even_where_a_page_opens_a_sentence_with_it():
    quote = quoting("| Live chat | ✓ |", "Deskly")

    assert find_mismatch("For Deskly Yes, with live chat", [quote], known_names={"yes"}) is None


@pytest.mark.parametrize(("page", "is_kept"), [("shop", True), ("another shop", False)])
def test_a_note_under_a_price_list_is_about_its_rows(page, is_kept):
    row = quoting("| Zumo | $249 |", "Prices").model_copy(update={"source_id": "shop"})
    note = quoting("Code NOOK takes 10% off.", "Offers").model_copy(update={"source_id": page})

    assert (
        find_mismatch("Code NOOK takes 10% off $249.", [row, note], known_names={"zumo"}) is None
    ) == is_kept


def test_a_month_of_the_title_may_name_the_page_but_date_nothing():
    rule = [quoting("From 23 February, phones are locked away.", "Circular, 12 January")]

    assert find_mismatch("The January circular has phones locked away.", rule) is None
    assert find_mismatch("From 23 January, phones are locked away.", rule)


def test_an_it_takes_its_figures_from_anywhere_on_its_own_page():
    age = quoting("Cover is available up to age 65.", "Brightway")
    home = quoting("You must live in the United Kingdom.", "Brightway")

    claim = "It is open to UK residents up to age 65."
    assert find_mismatch(claim, [age, home], known_names={"brightway"}) is None
