"""A real figure given to the wrong thing, on untidy pages, by a writer whose checker agrees."""

import re

import pytest

from core.errors import ModelError
from tests.agent.test_natural_prose import citing, read_everything
from tests.agent.test_rivals import kept, table
from tests.scripted import Text, draft_of, plan_of

QUESTION = "What do the Fellside and the Millpond campsite charge?"
PAGES = {
    "Prices | Fellside campsite": (
        "Our campsite is by the tarn. A pitch is £24 a night. Dogs stay for £3."
        "\n\nPods\n\nSleep dry for £58 a night. Showers run for 6 minutes. Guests get 10% off."
        " Pods have a 500 W heater. Reception is open from 8 to 20."
        " Each cabin has two bedrooms. Camping began here in 1998. Bookings close on 2027-03-04."
        " The first night is free."
    ),
    "Millpond campsite: a weekend away": (
        "The campsite is flatter than Fellside. We paid £31 a night for a pitch."
        " The gate closes after more than 14 hours."
        " It opened on 4 May 2019, and had a new shop on 2 June 2021. Its hut has a 900 W heater."
        " Each cabin has three bedrooms. Bookings close on 4 July 2027."
        " The third night is free."
    ),
}


@pytest.fixture
def ask(research):
    def run(write, options=None, **script):
        def opened(call):
            say = citing(call)
            return draft_of(say("Fellside lies by the tarn.", "by the tarn"), **write(say))

        return research(
            QUESTION,
            pages=PAGES,
            options={"max_plan_revisions": 0, **(options or {})},
            plan=plan_of({"question": QUESTION, "queries": ["campsite"]}),
            read=read_everything,
            write=opened,
            **script,
        )

    return run


def prose(text, *cites, heading=""):
    return lambda say: {"sections": [{"heading": heading, "paragraphs": [[say(text, *cites)]]}]}


def filling(*figures):
    blanks = [{"blank": number, "figures": one} for number, one in enumerate(figures, 1)]
    return {"blanks": blanks}


def reasons(trial):
    return [claim["reason"] for claim in trial["removed_claims"]]


def test_a_figure_that_the_checker_does_not_put_back_is_removed(ask):
    write = prose("The site by the water asks £58 a night for a tent.", "£58")
    trial = ask(write, fill=filling(["£24"]))
    assert "£58" not in trial["answer"].partition("Sources")[0]
    assert reasons(trial) == ["The quoted text gives £58 for something else, and £24 for this."]


@pytest.mark.parametrize("given", [["£24"], ["24"], ["£58", "£24 a night"], ["£999"], []])
def test_it_stays_unless_the_checker_finds_only_another_in_the_passages(ask, given):
    text = "The site by the water asks £24 a night for a tent."
    assert text in kept(ask(prose(text, "£24"), fill=filling(given)))


def test_a_figure_is_put_back_without_its_bound(ask):
    text = "Millpond keeps its gate open for more than 14 hours."
    assert text in kept(ask(prose(text, "14 hours"), fill=filling(["14 hours"])))


def test_the_checker_sees_both_pages_and_no_figure_of_the_draft(ask):
    prompts = []
    text = "Fellside asks £24 a night, and £3 for a dog."
    ask(prose(text, "£24", "£3.", heading="Fees"), fill=lambda call: prompts.append(call.prompt))
    (prompt,) = prompts
    assert prompt.endswith("## Fees\n\nFellside asks [1] a night, and [2] for a dog.\n</quoted>")
    assert all(page in prompt for page in PAGES.values())


def test_a_cell_is_filled_in_under_its_labels(ask):
    def fill(call):
        number = re.search(r"The cheaper site, Pitch: \[(\d)\]", call.prompt)[1]
        return {"blanks": [{"blank": number, "figures": ["£24"]}]}

    def write(say):
        return {"sections": [table(["", "Pitch"], "The cheaper site", say("£31", "£31"))]}

    assert "£31 for something else" in reasons(ask(write, fill=fill))[0]


def test_a_date_is_one_blank(ask):
    write = prose("The flatter site first opened on 2 June 2021.", "2 June")
    assert "and 4 May 2019 for this" in reasons(ask(write, fill=filling(["4 May 2019"])))[0]


@pytest.mark.parametrize(
    ("given", "stays"),
    [("4 May", True), ("2019", True), ("3 April to 4 May 2019", True), ("4 June 2019", False)],
)
def test_a_date_is_compared_as_far_as_it_is_given(ask, given, stays):
    text = "The flatter site first opened on 4 May 2019."
    assert (text in kept(ask(prose(text, "4 May"), fill=filling([given])))) == stays


def test_a_unit_in_capitals_is_no_name(ask):
    write = prose("The pods are warmed by a 900 W heater.", "900 W")
    assert "and 500 W for this" in reasons(ask(write, fill=filling(["500 W"])))[0]


def test_a_time_may_come_back_on_the_other_clock(ask):
    text = "Fellside's reception shuts at 8 pm."
    assert text in kept(ask(prose(text, "Reception"), fill=filling(["20"])))


@pytest.mark.parametrize("first", [0, 2])
def test_a_reply_that_counts_from_elsewhere_is_an_error_and_is_not_used(ask, first):
    text = "Fellside asks £24 a night, and £3 for a dog."
    blanks = [{"blank": first, "figures": ["£24"]}, {"blank": first + 1, "figures": ["£3"]}]
    trial = ask(prose(text, "£24", "£3."), fill={"blanks": blanks})
    assert text in kept(trial)
    assert "misnumbered" in str(trial["errors"])


def test_a_reply_with_a_blank_too_many_costs_no_true_sentence(ask):
    text = "Fellside asks £24 a night, and £3 for a dog."
    trial = ask(prose(text, "£24", "£3."), fill=filling([], ["£24"], ["£3"]))
    assert text in kept(trial)
    (error,) = trial["errors"]
    assert error.endswith("was not used; try a more capable model if this keeps happening.")
    assert trial["status"] == "ok"


def test_an_unreadable_reply_is_recorded_and_the_run_goes_on(ask):
    trial = ask(prose("Fellside's going rate is £24 a night.", "£24"), fill=Text("All is right."))
    (error,) = trial["errors"]
    assert "could not be read twice, at the “fill” step" in error
    assert trial["status"] == "ok"


def test_a_figure_may_come_back_as_a_json_decimal(ask):
    write = prose("The site by the water asks £58 a night for a tent.", "£58")
    assert "and 24.0 for this" in reasons(ask(write, fill=filling([24.0])))[0]


def test_the_checker_is_shown_whom_a_paragraph_goes_on_about(ask):
    prompts = []

    def write(say):
        paragraphs = [[say("Millpond is flatter.", "flatter")], [say("It asks £31.", "£31")]]
        return {"sections": [{"heading": "", "paragraphs": paragraphs}]}

    ask(write, fill=lambda call: prompts.append(call.prompt))
    assert "Millpond is flatter.\n\nIt asks [1]." in prompts[0]
    assert QUESTION in prompts[0]


def test_a_long_draft_takes_a_few_calls_at_most(ask):
    sizes = []

    def write(say):
        paragraphs = [[say(f"Fellside asks £24 a night{'!' * n}", "£24")] for n in range(1, 101)]
        return {"sections": [{"heading": "", "paragraphs": paragraphs}]}

    options = {"max_model_calls": 100}
    ask(write, options, fill=lambda call: sizes.append(call.prompt.count("Fellside asks [")))
    assert sizes == [24] * 4


@pytest.mark.parametrize("last", [" and £58", ", and £58 per night"])
def test_figures_that_are_only_listed_may_come_back_in_either_order(ask, last):
    text = f"Nightly prices at Fellside are £3, £24{last}."
    write = prose(text, "£3.", "£24", "£58")
    assert text in kept(ask(write, fill=filling(["£58"], ["£24"], ["£3"])))


def test_two_things_figures_may_not(ask):
    write = prose("A tent and a pod are £58 and £24 a night.", "£24", "£58")
    assert "£58 for something else" in reasons(ask(write, fill=filling(["£24"], ["£58"])))[0]


def test_a_converted_figure_may_come_back_as_its_quotes_bare_number(ask):
    text = "Millpond's gate stays open for more than 840 minutes."
    assert text in kept(ask(prose(text, "14 hours"), fill=filling(["14"])))


def test_a_checker_that_fails_at_this_step_costs_no_sentence(ask, monkeypatch):
    def fail(chat, request):
        raise ModelError("It did not finish its reply in time", "choose a faster model")

    monkeypatch.setattr("core.models.filling.fill", fail)
    text = "Fellside's going rate is £24 a night."
    trial = ask(prose(text, "£24"))
    assert text in kept(trial)
    assert "did not finish its reply" in str(trial["errors"])


def test_a_change_may_not_come_back_turned_round(ask):
    write = prose("Swapping a tent for a pod takes Fellside's price from £58 to £24.", "£24", "£58")
    assert "£58 for something else" in reasons(ask(write, fill=filling(["£24"], ["£58"])))[0]


def test_no_call_is_made_where_nothing_could_be_mixed_up(ask):
    prompts = []
    text = "Fellside gives its guests 10% off."
    trial = ask(prose(text, "10%"), fill=lambda call: prompts.append(call.prompt))
    assert text in kept(trial)
    assert not prompts


def test_a_figure_that_only_another_thing_has_is_removed_when_none_is_found(ask):
    write = prose("Millpond's guests get 10% off.", "10%")
    assert len(reasons(ask(write, fill=filling([])))) == 1


@pytest.mark.parametrize("reply", [None, Text("Yes, all of it is right.")], ids=["none", "prose"])
@pytest.mark.parametrize(("price", "stays"), [("£24", True), ("£31", False)])
def test_with_no_figure_from_the_checker_code_goes_by_whose_page_it_is(ask, reply, price, stays):
    text = f"Fellside's going rate is {price} a night."
    trial = ask(prose(text, price), fill=reply)
    assert (text in kept(trial)) == stays
    assert reasons(trial) == [f"Its source seems to give {price} for something else."][stays:]


def test_a_heading_needs_no_marks_to_say_whose_a_figure_is(ask):
    assert len(reasons(ask(prose("Pods are let at £24 a night.", "£24")))) == 1


def test_the_checker_can_clear_what_code_only_doubts(ask):
    text = "Campers who find Fellside too steep are charged £31 a night."
    assert text in kept(ask(prose(text, "£31"), fill=filling(["£31"])))


def test_it_takes_no_call_that_is_kept_for_the_answer(ask):
    prompts = []
    text = "Fellside's going rate is £24 a night."
    options = {"max_model_calls": 5}
    trial = ask(prose(text, "£24"), options, fill=lambda call: prompts.append(call.prompt))
    assert text in kept(trial)
    assert not prompts
    assert trial["quality_score"] > 0.7


@pytest.mark.parametrize(
    ("day", "cite", "given", "stays"),
    [
        ("4 July 2027", "4 July", "2027-03-04", False),
        ("4 July 2027", "4 July", "4 Mar 2027", False),
        ("4 March 2027", "2027-03", "2027-03-04", True),
        ("4 March 2027", "2027-03", "14 hours", True),
    ],
)
def test_a_date_may_come_back_in_another_notation(ask, day, cite, given, stays):
    text = f"The site by the water stops taking bookings on {day}."
    assert (text in kept(ask(prose(text, cite), fill=filling([given])))) == stays


def test_a_date_with_a_clause_and_a_source_of_its_own_is_a_blank_beside_an_amount(ask):
    write = prose("The site by the water opened in 2019, and asks £24 a night.", "2019", "£24")
    assert "and 1998 for this" in reasons(ask(write, fill=filling(["1998"], ["£24"])))[0]


@pytest.mark.parametrize(
    ("text", "cite"),
    [
        ("The site that began in 1998, and is by the water, asks £24 a night.", "1998"),
        ("The site by the water asks £24 a night in its 2019 list.", "2019"),
        ("The site with two bedrooms in each cabin asks £24 a night.", "two bedrooms"),
    ],
)
def test_what_may_say_which_amount_is_meant_is_shown(ask, text, cite):
    (prompt,) = ask(prose(text, cite, "£24")).prompts("fill")
    assert text.replace("£24", "[1]") in prompt


@pytest.mark.parametrize(
    ("claimed", "quoted", "stays"),
    [("two", "two", True), ("three", "three", False), ("3", "three", False)],
)
def test_a_small_count_in_words_is_a_blank(ask, claimed, quoted, stays):
    text = f"The site by the water has cabins with {claimed} bedrooms."
    trial = ask(prose(text, f"{quoted} bedrooms"), fill=filling(["two"]))
    assert "cabins with [1] bedrooms" in trial.prompts("fill")[0]
    assert (text in kept(trial)) == stays


@pytest.mark.parametrize("given", ["£24", "4 May 2019"])
def test_a_count_is_not_refuted_by_a_price_or_a_date(ask, given):
    text = "The site by the water has cabins with two bedrooms."
    assert text in kept(ask(prose(text, "two bedrooms"), fill=filling([given])))


def test_a_rank_in_words_is_no_blank(ask):
    text = "At Fellside the first night costs nothing."
    trial = ask(prose(text, "first night"))
    assert text in kept(trial)
    assert not trial.prompts("fill")


def test_the_writers_own_count_is_no_blank(ask):
    text = "Fellside has two draws: the tarn, and bedrooms in each cabin."
    trial = ask(prose(text, "by the tarn", "two bedrooms"))
    assert text in kept(trial)
    assert not trial.prompts("fill")


@pytest.mark.parametrize(
    "text",
    [
        "Fellside has tent pitches, such as one at £58.",
        "Fellside has many pitches, and one for tents costs £58.",
        "Fellside has a pitch for tents, one that costs £58.",
    ],
)
def test_a_figure_given_as_an_example_is_held_to_its_blank(ask, text):
    assert "and £24 for this" in reasons(ask(prose(text, "£58"), fill=filling(["£24"])))[0]


def test_figures_for_two_years_may_not_come_back_in_either_order(ask):
    write = prose("The rates of 2019 and 2021 were £58 and £24.", "2019", "£24", "£58")
    assert "£58 for something else" in reasons(ask(write, fill=filling(["£24"], ["£58"])))[0]


@pytest.mark.parametrize(
    ("other", "cite", "shown"),
    [("Fellside lets dogs in for £3.", "£3.", "…"), ("A dry bed comes to £58.", "£58", "£58")],
)
def test_a_heading_loses_only_the_figure_that_was_removed_below_it(ask, other, cite, shown):
    def write(say):
        wrong = say("The site by the water asks £58 a night for a tent.", "£58")
        paragraphs = [[wrong], [say(other, cite)]]
        return {"sections": [{"heading": "Fellside: a night for £58", "paragraphs": paragraphs}]}

    trial = ask(write, fill=filling(["£24"], [cite]))
    assert f"### Fellside: a night for {shown}\n\n{other}" in trial["answer"]


@pytest.mark.parametrize(
    ("heading", "shown"), [("A night for £58 (E1)", "A night for …"), ("£58", "Detailed Findings")]
)
def test_so_does_one_that_had_a_reference_or_no_words(ask, heading, shown):
    def write(say):
        wrong = say("The site by the water asks £58 a night for a tent.", "£58")
        paragraphs = [[wrong], [say("Fellside lets dogs in for £3.", "£3.")]]
        return {"sections": [{"heading": heading, "paragraphs": paragraphs}]}

    assert f"### {shown}\n" in ask(write, fill=filling(["£24"], ["£3"]))["answer"]


@pytest.mark.parametrize(
    ("text", "stays"),
    [
        ("One page gives £58 a night, while another says £24 a night.", True),
        ("One page says a night costs £58, while another prices it at £24.", True),
        ("Sources differ on the rate: one says £58, and the other says £24.", True),
        ("The site by the water asks £58, and the other asks £24.", False),
        ("The dearer one costs £58, and the other costs £24.", False),
        ("One rate of £58 covers tents, and another covers pods at £24.", False),
        ("A night by the water is £58, or £24 with a pod.", False),
        (
            "The site by the water has one rate for tents at £58, and another for pods at £24.",
            False,
        ),
    ],
)
def test_figures_may_swap_only_where_nothing_tells_them_apart(ask, text, stays):
    trial = ask(prose(text, "£58", "£24"), fill=filling(["£24"], ["£58"]))
    assert "[2]" in trial.prompts("fill")[0]
    assert (text in kept(trial)) == stays


def test_a_section_whose_heading_fails_does_not_run_on_from_the_one_before(ask):
    def write(say):
        sections = {
            "Millpond": say("Millpond is flatter than Fellside.", "flatter"),
            "Dogs go for £77": say("Dogs stay for £3.", "£3."),
        }
        return {"sections": [{"heading": h, "paragraphs": [[one]]} for h, one in sections.items()]}

    answer = ask(write)["answer"]
    assert "£77" not in answer
    assert f"### {QUESTION}\n\nDogs stay for £3." in answer


def test_the_server_is_told_to_allow_only_a_reply_with_every_blank(ask):
    trial = ask(prose("A pitch costs £24 at Fellside and £31 at Millpond.", "£24", "£31"))

    [call] = [one for one in trial.model.calls if one.task == "fill"]
    blanks = call.request.body["response_format"]["json_schema"]["schema"]["properties"]["blanks"]
    assert blanks["minItems"] == blanks["maxItems"] == 2
