"""What a good writer produces from pages as the web has them reaches the reader whole."""

import pytest

from tests.agent.test_natural_prose import citing, read_everything
from tests.scripted import draft_of, fact, plan_of

ONE_ROUND = {"max_plan_revisions": 0}
VISA = "To get a Karesia visa:\n\n1. Fill in the form.\n2. Pay the fee of $60.\n3. Print the visa."
REVIEWS = {
    "Dustro review": "The Dustro costs $649.\n\nIt picked up 96% of pet hair. Score: 9/10.",
    "Nimbo review": "The Nimbo costs $499.\n\nIt picked up 71% of pet hair. Score: 7/10.",
}


def quoting(*wanted):
    def read(call):
        found = ((p, one) for p, text in call.quoted.items() for one in wanted if one in text)
        return {"findings": [{"passage": p, "quote": one} for p, one in found], "answered": True}

    return read


def table_of(columns, rows):
    rows = [{"label": label, "cells": cells} for label, cells in rows.items()]
    return [{"paragraphs": [], "table": {"columns": columns, "rows": rows}}]


@pytest.fixture
def ask(research):
    def run(question, pages, write, read=read_everything, plan=None):
        plan = plan or plan_of(question)
        return research(question, pages=pages, plan=plan, read=read, write=write, options=ONE_ROUND)

    return run


def test_each_numbered_step_has_a_line_of_its_own(ask):
    def write(call):
        say = citing(call)
        return draft_of(
            say("1. Complete the form.", "Fill"),
            say("2. Pay $60.", "Pay"),
            say("That is the only fee.", "Pay", kind="inference"),
            say("3. Take a printed copy.", "Print", kind="inference"),
        )

    trial = ask("How do I get a Karesia visa?", {"Karesia visa": VISA}, write)

    steps = trial["answer"].split("\n\n")[1:4]
    assert [step[:6] for step in steps] == ["1\\. Co", "2\\. Pa", "3\\. Ta"]
    assert "the only fee" in steps[1]


def test_a_quoted_list_also_covers_the_part_that_one_of_its_items_answers(ask):
    def read(call):
        return quoting("Pay the fee of $60." if "cost" in call.prompt[-40:] else VISA)(call)

    trial = ask(
        "How do I get a Karesia visa?",
        {"Karesia visa": VISA},
        lambda call: draft_of(citing(call)("Fill in the form and pay $60.", "Fill")),
        read,
        plan_of("How is a Karesia visa got?", "What does a Karesia visa cost?"),
    )

    assert (trial["status"], trial["coverage"]) == ("ok", 1)


def test_a_conclusion_may_cite_a_quote_that_runs_over_a_blank_line(ask):
    sentence = "The Dustro picks up more pet hair than the Nimbo."

    trial = ask(
        "Is the Dustro or the Nimbo better for pet hair?",
        REVIEWS,
        lambda call: draft_of(citing(call)(sentence, "96%", "71%", kind="inference")),
        quoting(*REVIEWS.values()),
    )

    assert sentence in trial["answer"] and trial["errors"] == []


def test_a_quoted_it_after_another_pages_quote_says_whose_it_is(ask):
    quotes = ["The Nimbo costs $499.", "It picked up 96% of pet hair."]

    trial = ask(
        "Is the Dustro or the Nimbo better for pet hair?",
        REVIEWS,
        lambda call: draft_of(*(citing(call)(one, one) for one in quotes)),
    )

    assert f"*Dustro review:* {quotes[1]}" in trial["answer"]


def test_a_line_that_the_reader_passed_over_is_not_called_missing_from_the_sources(ask):
    def write(call):
        say = citing(call)
        rows = {"Dustro": [say("$649", "649"), say("9/10", "9/10")]}
        rows["Nimbo"] = [say("$499", "499"), say("—")]
        sections = table_of(["Model", "Price", "Rating"], rows)
        return draft_of(say("The Nimbo costs $499.", "499"), sections=sections)

    read = quoting("The Dustro costs $649.", "Score: 9/10.", "The Nimbo costs $499.")
    trial = ask("Compare the Dustro and the Nimbo.", REVIEWS, write, read)

    assert trial["knowledge_gaps"] == ["Not covered: Rating (Nimbo)"]


@pytest.mark.parametrize(("label", "shown"), [("March 6, 2025", "March 2025"), ("May 6", "")])
def test_a_timeline_keeps_as_much_of_a_date_as_its_page_bears_out(ask, label, shown):
    def write(call):
        say = citing(call)
        sections = table_of(["Date", "Event"], {label: [say("Captain arrested", "arrested")]})
        return draft_of(say("The captain was arrested.", "arrested"), sections=sections)

    page = {"Ferry news": "March 7, 2025\n\nPolice arrested the ferry captain on Thursday."}
    trial = ask("What happened to the ferry captain?", page, write)

    assert f"| {shown} | Captain arrested" in trial["answer"]


def test_his_may_rest_on_a_page_that_gives_only_the_surname(ask):
    pages = {
        "Arrest": "Police arrested the ferry captain, Ivo Brandt.",
        "Inquiry": "The ferry was unsafe. Brandt's trial begins in February 2026.",
    }

    def write(call):
        say = citing(call)
        trial = say("His trial starts in February 2026.", "trial")
        return draft_of(say("Police arrested Ivo Brandt.", "Ivo"), trial)

    assert ask("What happened to the ferry captain?", pages, write)["removed_claims"] == []


@pytest.mark.parametrize(
    ("sentence", "is_kept"),
    [
        ("The set-up fee is £0.", True),
        ("The Elmwood plan costs £0.", False),
        ("It has 0% interest.", False),
    ],
)
def test_no_fee_is_a_fee_of_nothing_and_no_other_zero(ask, sentence, is_kept):
    page = {"Elmwood plan": "The Elmwood plan costs £12 at 19% interest, with no set-up fee."}

    trial = ask(
        "What does Elmwood cost?", page, lambda call: draft_of(citing(call)(sentence, "12"))
    )

    assert (sentence in trial["answer"]) == is_kept


@pytest.mark.parametrize(
    ("step", "status"), [("2. Settle the fee.", "ok"), ("2. Pay $70.", "partial")]
)
def test_a_step_may_have_another_verb_and_a_lost_one_turns_the_draft_down(ask, step, status):
    def write(call):
        say = citing(call)
        steps = [
            say("1. Fill in the form.", "Fill"),
            say(step, "Pay"),
            say("3. Print it.", "Print"),
        ]
        return draft_of(*steps)

    assert ask("How do I get a Karesia visa?", {"Karesia visa": VISA}, write)["status"] == status


def test_each_entry_of_a_timeline_has_a_line_of_its_own(ask):
    def write(call):
        say = citing(call)
        return draft_of(say("May 2025: The mill shut.", "shut"), say("2026: It reopened.", "again"))

    page = {"Elm mill": "The Elm mill shut in May 2025. It opened again in 2026."}

    assert "[1]\n\n2026: It reopened." in ask("What became of the Elm mill?", page, write)["answer"]


def test_where_conclusions_are_many_a_sign_takes_over_from_the_words(research):
    advice = ["It is a long walk.", "Allow some time for it.", "A bicycle would help."]

    def write(call):
        say = citing(call)
        own = (say(one, "410", kind="inference") for one in advice)
        return draft_of(say("It is 410 m long.", "410"), *own)

    trial = research(write=write)

    assert (
        "It is 410 m long. [1] It is a long walk. *(† = the agent's own reading)* [1] "
        "Allow some time for it. † [1] A bicycle would help. † [1]"
    ) in trial["answer"]


ROOFERS = {
    "quote-ashby": "A quote from Ashby Roofing.\n\nWorkmanship is guaranteed for 15 years.",
    "quote-heritage": "A quote from Heritage Slate.\n\nOur work carries a 25-year guarantee.",
}


@pytest.mark.parametrize("is_turned", [False, True], ids=["in a row", "in a column"])
@pytest.mark.parametrize(
    ("cell", "cites", "is_kept"), [("25 years", "15 years", False), ("15 years", "25-year", True)]
)
def test_a_cell_is_moved_to_its_own_page_and_not_to_a_rivals(ask, is_turned, cell, cites, is_kept):
    row, column = ["Ashby Roofing", "Guarantee"][:: -1 if is_turned else 1]

    def write(call):
        say = citing(call)
        table = table_of(["", column], {row: [say(cell, cites)]})
        return draft_of(say("Heritage Slate gives a 25-year guarantee.", "25-year"), sections=table)

    trial = ask("Which roof quote has the longer guarantee?", ROOFERS, write)

    assert (f"| {cell} [" in trial["answer"]) == is_kept


def test_a_paragraph_and_one_of_its_sentences_are_one_citation(ask):
    fee = "The fee is $60."
    paragraph = f"A Karesia visa takes a week. {fee}"

    trial = ask(
        "What does a Karesia visa cost?",
        {"Karesia visa": paragraph},
        lambda call: draft_of(fact("It costs $60 and takes a week.", *call.quoted)),
        quoting(fee, paragraph),
    )

    assert "It costs $60 and takes a week. [1]\n" in trial["answer"]
    assert [one["quote"] for one in trial["supporting_evidence"]] == [paragraph]


@pytest.mark.parametrize(
    ("line", "shown"),
    [
        ("**Check-out** is by **11am**.", "Check-out is by 11am."),
        ("Check-out takes f(**hours) or g(**days).", r"f(\*\*hours) or g(\*\*days)"),
    ],
)
def test_a_quote_is_shown_without_the_stars_of_its_bold_type(tmp_path, research, line, shown):
    (tmp_path / "guide.md").write_text(line)

    trial = research(
        "When is check-out?",
        options={"search": [], "docs": [tmp_path]},
        read=read_everything,
        write=lambda call: draft_of(fact(line, "E1")),
    )

    assert shown in trial["answer"]


def test_the_writer_and_the_checker_see_the_heading_that_a_quote_is_under(tmp_path, research):
    sections = (
        "## Gas combi\nIt is a swap. It costs £2,900.\n\n## Hybrid\nIt pairs two. It is £8,200."
    )
    (tmp_path / "survey.md").write_text(f"# Survey\n\n{sections}")

    trial = research(
        "What do the combi and the hybrid cost?",
        options={"search": [], "docs": [tmp_path]},
        read=quoting("It costs £2,900.", "It is £8,200."),
        write=lambda call: draft_of(citing(call)("The hybrid comes to £8,200.", "8,200")),
    )

    assert 'title="Survey, under “Gas combi”">\nIt costs £2,900.' in trial.prompts("write")[0]
    assert 'title="Survey, under “Hybrid”">\nIt is £8,200.' in trial.prompts("check")[0]


def test_a_table_that_was_quoted_with_its_header_is_shown_as_a_row_in_words(research):
    table = "| Year | Staff |\n|---|---|\n| 2023 | 33 |\n| 2024 | 37 |"
    quote = table.removesuffix("\n| 2024 | 37 |")

    trial = research(
        "How many staff had Elmwood in 2023?",
        pages={"Elmwood staff": table},
        options=ONE_ROUND,
        read={"findings": [{"passage": 1, "quote": quote}], "answered": True},
        write=draft_of(fact("Elmwood had 99 staff.", "E1")),
    )

    assert "Year: 2023; Staff: 33" in trial["answer"]
    assert "---" not in trial["answer"]


def test_the_rows_of_one_table_are_not_set_against_each_other(research):
    table = "| Room | Price |\n|---|---|\n| Single | £60 |\n| Double | £90 |"
    read = {"findings": [], "conflicting": [{"passage": 1, "quote": table}], "answered": False}

    trial = research(
        "What is a room at Elmwood?", pages={"Elmwood room": table}, options=ONE_ROUND, read=read
    )

    assert trial["passages_read"]
    assert trial["contradictions"] == []


def test_a_row_that_stands_in_for_the_summary_says_whose_it_is(research):
    pages = {
        "Oswell staff": "| Year | Staff |\n|---|---|\n| 2024 | 37 |",
        "Elmwood staff": "Elmwood hires locally.",
    }
    quotes = ("| 2024 | 37 |", "Elmwood hires locally.")

    trial = research(
        "How many staff in 2024?",
        pages=pages,
        options=ONE_ROUND,
        read={"findings": [{"passage": 1, "quote": one} for one in quotes], "answered": True},
        write=draft_of(fact("There were 99 staff.", "E1")),
    )

    assert len(trial["supporting_evidence"] + trial["other_evidence"]) == 2
    assert "*Oswell staff:* Year: 2024; Staff: 37." in trial["answer"]
