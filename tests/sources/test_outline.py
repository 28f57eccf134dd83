"""A passage from the middle of a section still says what it is on."""

import docx
import pytest

from core.evidence.passages import split_into_passages
from core.evidence.sheets import sheets_in
from core.evidence.tables import scaled_row
from core.sources.readers import read_passages
from tests.sources.files import saved
from tests.sources.test_readers import TABLE, texts

FILLER = " ".join(["The garden is large and has a sandpit."] * 40)


def holding(words, passages):
    [found] = [one for one in passages if words in one]
    return found


def test_each_passage_of_a_long_section_opens_with_its_headings():
    text = (
        f"# Nurseries\n\nTwo of them.\n\n## Elm Lodge\n\n### Fees\n\n{FILLER} A day is £50.\n\n"
        f"By route\n\n{TABLE}\n\nLunch is £3.\n\n## Oak House\n\n{FILLER} A day is £60."
    )

    passages = texts("a.md", text)

    for words in ("£50", "| North |", "£3"):
        assert holding(words, passages).startswith("## Elm Lodge …\n\n### Fees …\n\n")
    assert holding("£60", passages).startswith("## Oak House …\n\n")
    assert not any("Nurseries" in one for one in passages)


def test_a_comment_in_code_is_no_heading():
    text = f"## Setup\n\n```\n# install it\nmake\n```\n\n{FILLER} It takes 5 minutes.\n\n## Use"

    assert holding("5 minutes", texts("a.md", text)).startswith("## Setup …\n\nThe garden")


@pytest.mark.parametrize("heading", ["**2024**", "2024\n----"])
def test_a_heading_is_not_repeated_past_one_of_another_kind(heading):
    text = f"# Club\n\nHello.\n\n## 2023\n\nA good year.\n\n{heading}\n\n{FILLER} We had 70 staff."

    assert "2023" not in holding("70 staff", texts("a.md", text))


def test_a_repeated_heading_is_no_tables_caption():
    text = f"# Club\n\n## Results (£ millions)\n\n{FILLER}\n\n{TABLE}"
    passages = [p for hit in read_passages(text.encode(), "a.md") for p in split_into_passages(hit)]

    [sheet] = sheets_in(passages)
    row = sheet.rows[0]

    assert "£ millions" in row.passage.text
    assert (sheet.caption, scaled_row(row.line, row.passage.text)) == ("", row.line)


def test_a_word_section_is_under_the_headings_above_its_own():
    document = docx.Document()
    for name, price in (("Elm Lodge", "£50"), ("Oak House", "£60")):
        document.add_heading(name, 1)
        document.add_paragraph("Welcome.")
        document.add_heading("Fees", 2)
        document.add_paragraph(f"A day is {price}.")

    passages = texts("a.docx", saved(document.save))

    assert holding("£60", passages) == "# Oak House …\n\nFees\n\nA day is £60."


def test_a_passage_is_not_cut_again_for_its_headings():
    text = f"## {'Elm Lodge ' * 10}\n\n{FILLER} {FILLER}\n\n## Oak House"
    hits = list(read_passages(text.encode(), "a.md"))

    assert max(len(hit.text) for hit in hits) > 1200
    assert all([one.text for one in split_into_passages(hit)] == [hit.text] for hit in hits)


@pytest.mark.parametrize(
    ("name", "heading", "title"),
    [
        ("Report 2023.md", "Wendle Club", "Wendle Club (2023)"),
        ("report_2023.md", "Wendle Club", "Wendle Club (2023)"),
        ("Report 2023.md", "Wendle Club in 2022", "Wendle Club in 2022"),
        ("2023-03-05-news.md", "Wendle Club", "Wendle Club"),
        ("scan_20230305.md", "Wendle Club", "Wendle Club"),
        ("Report.md", "Wendle Club", "Wendle Club"),
        ("Elm Bakery Annual Report 2024.md", "A good year", "A good year (Elm Bakery, 2024)"),
        ("Wendle accounts.md", "Wendle Club", "Wendle Club"),
        ("Elm Competitor Review.md", "Wendle", "Wendle"),
        ("Final report.md", "Wendle Club", "Wendle Club"),
        ("Getting Started.md", "Wendle Club", "Wendle Club"),
    ],
)
def test_an_owner_or_year_that_only_the_files_name_has_is_kept_in_its_title(name, heading, title):
    [hit] = read_passages(f"# {heading}\n\nWe had 214 members.".encode(), name)

    assert hit.title == title
