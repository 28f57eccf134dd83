import csv
import io
import json
from html.parser import HTMLParser

import docx
import pypdf
import pytest
from markdown_it import MarkdownIt

from core.errors import InvalidInputError
from core.records.run import Run
from core.runs.export.files import export_run
from core.runs.export.spreadsheet import to_csv
from tests.sample_runs import SCRIPTS, evidence, finished_run, reflection

MARKUP = 'A$5 or 5~10 <script>x()</script> ![](http://x.test/a) #read("a") *b* &amp; a|b'
TABLE = "\n\n| Bridge | Length |\n| --- | --- |\n| Northern span | 410 m [1] |"


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.links, self.text = [], [], ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.links += [value for name, value in attributes if name in ("href", "src")]

    def handle_data(self, data):
        self.text += data


def page_of(run, format):
    text = export_run(run, format).content.decode()
    renderer = MarkdownIt("commonmark").enable(["table", "strikethrough"])
    return Page(text if format == "html" else renderer.render(text))


def word_file(run):
    return docx.Document(io.BytesIO(export_run(run, "docx").content))


def text_of(run, format):
    if format == "pdf":
        pages = pypdf.PdfReader(io.BytesIO(export_run(run, "pdf").content)).pages
        return " ".join(" ".join(page.extract_text() for page in pages).split())
    if format == "docx":
        return "".join(word_file(run).element.xpath("//w:t/text()"))
    return page_of(run, format).text


@pytest.mark.parametrize("format", ["md", "html", "pdf", "docx"])
def test_citations_quotes_and_tables_survive(format):
    source = evidence("The span measures 410 m.", title="Survey", url="https://example.org/span")
    run = finished_run(source, answer="It is **long** [1]." + TABLE)

    text = text_of(run, format)

    assert "It is long [1]." in text
    for expected in (run.question, "Northern span", "410 m [1]", source.quote, source.url):
        assert expected in text


def test_a_table_is_still_a_table():
    run = finished_run("The span measures 410 m.", answer=TABLE, reflections=[])

    cells = [[cell.text for cell in row.cells] for row in word_file(run).tables[0].rows]

    assert cells == [["Bridge", "Length"], ["Northern span", "410 m [1]"]]
    assert page_of(run, "html").tags.count("td") == page_of(run, "md").tags.count("td") == 2


@pytest.mark.parametrize("format", ["md", "html", "pdf", "docx"])
def test_markup_in_a_question_or_a_source_is_shown_as_typed(format):
    run = finished_run(evidence(MARKUP, title=MARKUP), question=MARKUP)

    assert text_of(run, format).replace(" ", "").count(MARKUP.replace(" ", "")) >= 4


@pytest.mark.parametrize("format", ["md", "html"])
def test_nothing_runs_or_is_fetched(format):
    source = evidence(MARKUP, url="javascript:alert(1)")
    run = finished_run(source, question=MARKUP, answer="See [1](http://x.test) <img src=x>")

    page = page_of(run, format)

    assert not {"script", "img", "link"} & set(page.tags)
    assert all(link.startswith("#") for link in page.links)


def test_markdown_keeps_prices_and_ranges_from_becoming_mathematics():
    text = export_run(finished_run("A$5 or US$ 7, 5~10 or 20~~30"), "md").content.decode()

    assert r"A\$5 or US\$ 7, 5\~10 or 20\~\~30" in text


@pytest.mark.parametrize("format", ["md", "html", "docx"])
def test_every_script_survives(format):
    text = text_of(finished_run(*SCRIPTS.values()), format)

    assert [name for name, sample in SCRIPTS.items() if sample not in text] == []


def test_the_pdf_draws_every_script_without_the_computers_fonts(monkeypatch):
    from core.runs.export import pdf

    own_fonts = pdf._own_fonts()
    monkeypatch.setattr(pdf, "_fonts", lambda include_system: own_fonts)

    text = text_of(finished_run(*SCRIPTS.values()), "pdf")

    assert "U+" not in text
    for word in ("四百一十米", "とても", "다리는", "أمتار", "הגשר", "दस", "ยาว", "моста", "γέφυρα"):
        assert word in text


def test_a_character_that_no_font_has_is_named_in_the_pdf_not_dropped():
    text = text_of(finished_run("The mark \U0004abcd is unassigned."), "pdf")

    assert "The mark [U+4ABCD] is unassigned." in text
    assert "No font" in text


def test_arabic_runs_from_the_right():
    run = finished_run(SCRIPTS["Arabic"])

    paragraph = next(p for p in word_file(run).paragraphs if "الجسر" in p.text)

    assert paragraph._p.xpath("w:pPr/w:bidi") and paragraph.runs[0].font.rtl
    assert 'dir="rtl"' in export_run(run, "html").content.decode()


@pytest.mark.parametrize("format", ["md", "html", "pdf", "docx"])
def test_a_run_with_no_answer_and_an_awkward_question_still_exports(format):
    run = finished_run(question="Bell \x07 " * 400, answer="", reflections=[], state="failed")

    assert "This run has no answer." in text_of(run, format)


def test_the_chart_leaves_a_gap_for_a_missing_score():
    rounds = [reflection(1, 0.4), reflection(2, None), reflection(3, 0.9)]

    page = page_of(finished_run("A fact.", reflections=rounds), "html")

    assert page.tags.count("circle") == 3 * 3 - 1
    assert "Not scored" in page.text


def test_json_reads_back_as_the_same_run():
    run = finished_run(*SCRIPTS.values())

    assert Run.model_validate(json.loads(export_run(run, "json").content)) == run


def test_a_path_that_cannot_be_written_is_a_plain_error(tmp_path):
    export = export_run(finished_run("A fact."), "md")

    with pytest.raises(InvalidInputError, match="cannot be written"):
        export.save(tmp_path / "missing" / "answer.md")
    assert export.save(tmp_path).name.startswith("how-long-is-the-bridge-")


def test_no_text_runs_as_a_formula_but_numbers_stay_numbers():
    content = to_csv(["text"], [["=1+1"], [" @SUM(A1)"], ["\t-2+3"], ["橋;=1"], [-2.5]])

    rows = list(csv.reader(io.StringIO(content.decode("utf-8-sig"))))

    assert rows[1:] == [["'=1+1"], ["' @SUM(A1)"], ["'\t-2+3"], ["橋;=1"], ["-2.5"]]
