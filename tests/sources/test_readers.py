"""Each kind of file, as people save it."""

import zipfile

import pytest

from core.errors import InvalidInputError
from core.evidence.cutting import PASSAGE_CHARACTERS
from core.sources.readers import limits, read_passages
from core.sources.readers.cells import shown
from tests.sources.files import pdf, saved, slides, word, workbook

FARES = [["Route", "Fare"], ["North", "4.50"], ["South", "12.00"]]
TABLE = "| Route | Fare |\n|---|---|\n| North | 4.50 |\n| South | 12.00 |"
PAGE = (
    "<html><head><title>Ferries</title></head><body><nav><a href='/'>Home</a></nav><main>"
    "<p>The <b>café</b> is shut.</p><p>Fares</p><table><tr><th>Route</th><th>Fare</th></tr>"
    "<tr><td>North</td><td>4.50</td></tr><tr><td>South</td><td>12.00</td></tr></table></main></body>"
)


def read(name, content):
    content = content.encode() if isinstance(content, str) else content
    return [(hit.location, hit.text) for hit in read_passages(content, name)]


def texts(name, content):
    return [text for _, text in read(name, content)]


def test_a_pdf_is_located_by_page_and_its_wrapped_lines_are_joined():
    wrapped = "Tides\nThe pier was built of granite by the\nHarbour Board and is\nstill in use."

    assert read("Guide.PDF", pdf("Contents", "Index", wrapped)) == [
        ("Guide.PDF, page 1", "Contents"),
        ("Guide.PDF, page 2", "Index"),
        (
            "Guide.PDF, page 3",
            "Tides\n\nThe pier was built of granite by the Harbour Board and is still in use.",
        ),
    ]


def test_word_is_located_by_heading_and_keeps_its_tables():
    assert read("a.docx", word("Ferries", "Fares in May", FARES)) == [
        ("a.docx, under “Ferries”", "Ferries"),
        ("a.docx, under “Ferries”", f"# Ferries …\n\nFares in May\n\n{TABLE}"),
    ]


def test_powerpoint_is_located_by_slide_and_keeps_its_tables():
    assert read("a.pptx", slides("Welcome", FARES)) == [
        ("a.pptx, slide 1", "Welcome"),
        ("a.pptx, slide 2", TABLE),
    ]


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16"])
def test_a_saved_web_page_loses_its_menu_and_keeps_its_tables(encoding):
    assert texts("a.html", PAGE.encode(encoding)) == ["The café is shut.", f"Fares\n\n{TABLE}"]


def test_a_workbook_is_located_by_sheet_and_a_merged_name_belongs_to_each_row():
    rows = [
        [],
        [None, "Route", "Month", "Fare"],
        [None, "North", "May", 4200],
        [None, None, "June", 5],
    ]

    def dress(book):
        book["Fares"].merge_cells("B3:B4")
        book["Fares"]["D3"].number_format = '"$"#,##0'
        book["Old"].sheet_state = "hidden"

    [(location, text)] = read("a.xlsx", workbook({"Fares": rows, "Old": FARES}, dress))

    assert location == "a.xlsx, sheet Fares, row 3"
    assert text.split("\n")[2:] == ["| North | May | $4,200 |", "| North | June | 5 |"]


@pytest.mark.parametrize(
    ("value", "number_format", "seen"),
    [
        (0.1 + 0.2, "General", "0.3"),
        (0.01766, "0.0%", "1.8%"),
        (1234.5, "#,##0.00 [$€-407]", "1,234.50 €"),
        (-5300, '_("$"* #,##0_);[Red]_("$"* \\(#,##0\\)', "-$5,300"),
        (501, "00000", "00501"),
        (1500, '#,##0,"k"', "1500"),
        (1500, "0.00E+00", "1500"),
    ],
)
def test_a_number_reads_as_the_sheet_shows_it(value, number_format, seen):
    assert shown(value, number_format) == seen


@pytest.mark.parametrize(
    "content",
    [
        "Route,Fare\nNorth,4.50\nSouth,12.00",
        "sep=;\r\nRoute;Fare\r\nNorth;4.50\r\n\r\nSouth;12.00\r\n;\r\n",
        '"Route"\t"Fare"\rNorth\t4.50\rRoute\tFare\rSouth\t12.00'.encode("utf-16"),
        ",Route,Fare,\n,North,4.50,\n,South,12.00,",
        workbook({"Sheet": FARES}),
    ],
    ids=["clean", "semicolons", "tabs", "margins", "a misnamed workbook"],
)
def test_a_table_reads_the_same_however_it_was_saved(content):
    assert texts("FARES.CSV", content) == [TABLE]


def test_a_decimal_comma_is_not_taken_for_the_separator():
    assert texts("a.csv", "Route;Fare, EUR\nNorth;4,50")[0].endswith("| North | 4,50 |")


def test_headings_that_repeat_are_told_apart_by_the_row_above_them():
    content = "Route,May,,June,\n,Out,Back,Out,Back\nNorth,1,2,3,4"

    assert texts("a.csv", content)[0].startswith("| Route | May Out | May Back | June Out | June B")


def test_two_tables_on_a_sheet_each_keep_their_own_title_and_header():
    content = "Fares, May\n\nRoute,Fare,Stops\nNorth,4.50,3\n\nCrew\n\nBoat,Hands\nTern,6"

    fares, crew = texts("a.csv", content)

    assert fares.startswith("Fares May\n\n| Route | Fare | Stops |")
    assert crew == "Crew\n\n| Boat | Hands |\n|---|---|\n| Tern | 6 |"


@pytest.mark.parametrize(
    ("name", "opening", "row"),
    [
        ("a.csv", "Fares\nRoute,Fare\n", "R{0},{0}\n"),
        ("a.md", "Fares\n\nRoute|Fare\n-|-\n", "R{0}|{0}\n"),
    ],
)
def test_every_passage_of_a_long_table_repeats_its_title_and_header(name, opening, row):
    passages = texts(name, opening + "".join(map(row.format, range(300))))

    assert len(passages) > 1 and max(map(len, passages)) <= PASSAGE_CHARACTERS
    assert all(text.startswith("Fares\n\n| Route | Fare |\n|---|---|\n") for text in passages)
    rows = [line for text in passages for line in text.split("\n")[4:]]
    assert rows == [f"| R{n} | {n} |" for n in range(300)]


def test_a_row_too_wide_for_a_passage_keeps_each_figure_under_its_heading():
    days = range(200)
    content = f"Boat,{','.join(f'day {n}' for n in days)}\nTern,{','.join(map(str, days))}"
    found = {}

    for text in texts("a.csv", content):
        names, _, values = (line.strip("| ").split(" | ") for line in text.split("\n"))
        assert values[0] == "Tern" and len(text) <= PASSAGE_CHARACTERS
        found |= dict(zip(names[1:], values[1:], strict=True))

    assert found == {f"day {n}": str(n) for n in days}


LOCKED_OFFICE_FILE = b"\xd0\xcf\x11\xe0" + bytes(512) + "EncryptedPackage".encode("utf-16-le")
REFUSED = {
    "locked.pdf": (pdf("Secret", password="pier"), "is locked with a password"),
    "locked.docx": (LOCKED_OFFICE_FILE, "is locked with a password"),
    "locked.xlsx": (LOCKED_OFFICE_FILE, "is locked with a password"),
    "scan.pdf": (pdf(None, None), "is a scan"),
    "empty.pdf": (b"", "has no text"),
    "empty.xlsx": (workbook({"Sheet": []}), "has no text"),
    "empty.csv": (b",,\n", "has no text"),
    "torn.pdf": (pdf("Tides")[:200], "is damaged"),
    "torn.docx": (word("Tides", "High.")[:2000], "is damaged"),
    "torn.pptx": (b"PK\x03\x04 and no more", "is damaged"),
    "torn.xlsx": (word("Tides", "High."), "is damaged"),
    "old.doc": (b"\xd0\xcf\x11\xe0", "is a kind of file that cannot be read"),
}


@pytest.mark.parametrize("name", REFUSED)
def test_a_file_that_cannot_be_read_is_refused_by_name_with_its_cause(name):
    content, cause = REFUSED[name]

    with pytest.raises(InvalidInputError, match=f"^{name} {cause}"):
        read(name, content)


def test_files_past_the_limits_are_refused_before_they_are_read(monkeypatch):
    monkeypatch.setattr(limits, "MOST_PAGES", 2)
    monkeypatch.setattr(limits, "MOST_UNPACKED_MEGABYTES", 1)

    def pack(file):
        with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as package:
            package.writestr("xl/workbook.xml", bytes(2_000_000))

    with pytest.raises(InvalidInputError, match="has more than 2 pages"):
        next(read_passages(pdf("a", "b", "c"), "a.pdf"))
    with pytest.raises(InvalidInputError, match="unpacks to more than 1 MB"):
        read("a.xlsx", saved(pack))
