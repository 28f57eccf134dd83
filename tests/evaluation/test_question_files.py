import io
import json
import zipfile
from datetime import date

import openpyxl
import pytest

from core.errors import InvalidInputError
from core.evaluation.questions import load_questions, parse_questions, read_questions

ROWS = [("Which is older, Zürich or Genève?", "Genève"), ("When did the “Span” open?", "1982")]
CLEAN = [("1", ROWS[0][0], ["Genève"]), ("2", ROWS[1][0], ["1982"])]
COMMAS = f'question,answer\n"{ROWS[0][0]}",Genève\n{ROWS[1][0]},1982\n'


def joined(delimiter, header=("question", "answer")):
    return "\n".join(delimiter.join(row) for row in [*([header] if header else []), *ROWS])


def workbook(*sheets, percent_cell=None):
    book = openpyxl.Workbook()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    if percent_cell:
        sheet[percent_cell].number_format = "0%"
    book.save(saved := io.BytesIO())
    return saved.getvalue()


def open_document(rows):
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    lines = ("".join(map(cell.format, row)) for row in rows)
    body = "".join(f"<table:table-row>{line}</table:table-row>" for line in lines)
    with zipfile.ZipFile(saved := io.BytesIO(), "w") as file:
        file.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        file.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        file.writestr("content.xml", f'<table:table table:name="Sheet">{body}</table:table>')
    return saved.getvalue()


def brief(questions):
    return [(question.id, question.question, question.answers) for question in questions]


SAVED = {
    "clean": COMMAS.encode(),
    "byte-order mark and CRLF": COMMAS.replace("\n", "\r\n").encode("utf-8-sig"),
    "UTF-16 with tabs": joined("\t").encode("utf-16"),
    "Windows-1252 with semicolons": joined(";").encode("cp1252"),
    "other headings": joined(";", (" QUERY ", "Expected_Answer(s)")).encode(),
    "title and empty rows": ("Questions\nMade in March, by us\n,\n" + COMMAS + ",\n\n").encode(),
    "Excel's separator line": ("sep=;\n" + joined(";")).encode(),
    "header repeated": COMMAS.replace("Genève\n", "Genève\nquestion,answer\n").encode(),
    "numbered rows": "#;Question;Answer 1\nQ1;{};{}\nQ2;{};{}".format(*ROWS[0], *ROWS[1]).encode(),
    "code fence": f"```csv\n{COMMAS}```".encode(),
    "no header": joined(";", None).encode(),
    "JSON Lines": b"// exported today\n"
    + "\n\n".join(json.dumps({"Question": q, "answers": [a]}) for q, a in ROWS).encode(),
    "JSON": json.dumps([{"question": q, "answer": a} for q, a in ROWS], indent=2).encode(),
    "OpenDocument": open_document([("question", "answer"), *ROWS]),
    "Excel": workbook(
        [["Read me first"]],
        [
            ["Our questions"],
            [],
            [None, "Question", "Answer"],
            [None, *ROWS[0]],
            [],
            [None, ROWS[1][0], 1982.0],
        ],
    ),
}


@pytest.mark.parametrize("how", SAVED)
def test_a_file_as_people_save_it_reads_like_a_clean_one(how):
    assert brief(read_questions(SAVED[how], "questions.csv")) == CLEAN


def test_pasted_lines_keep_their_commas_and_quotation_marks():
    pasted = '1. "Span" opened when, and where?\n\n2. Name the river | Ness | River Ness\n'

    assert brief(parse_questions(pasted)) == [
        ("1", '"Span" opened when, and where?', []),
        ("2", "Name the river", ["Ness", "River Ness"]),
    ]


def test_a_single_column_keeps_its_commas_whether_quoted_or_not():
    content = b'Question\nWhich is older, York or Bath?\n"Which is larger, Ely or Wells?"\n'

    assert [q.question for q in read_questions(content, "q.csv")] == [
        "Which is older, York or Bath?",
        "Which is larger, Ely or Wells?",
    ]


def test_dates_and_percentages_in_excel_mean_what_they_show():
    rows = [["question", "answer"], ["When?", date(1982, 7, 2)], ["What share?", 0.07]]

    when, share = read_questions(workbook(rows, percent_cell="B3"), "q.xlsx")

    assert when.answers == ["1982-07-02", "2 July 1982", "July 2, 1982"]
    assert share.answers == ["7%"]


def test_a_table_can_say_what_is_unanswerable_and_what_is_needed():
    text = "id;question;answers;answerable;supporting;kind\n"
    text += "q7;Where?;['Ely', 'Wells'];TRUE;p1, p2;conflict\nq8;Why?;;no;;\n"

    where, why = parse_questions(text)

    assert (where.id, where.answers, where.supporting) == ("q7", ["Ely", "Wells"], ["p1", "p2"])
    assert (where.has_conflict, why.has_conflict, why.answerable) == (True, None, False)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"question,answer\nWhere?,Ely\n\n,Wells\n", "Row 4 of q.csv has no question"),
        (b"question,answer\nYork, or Bath?,York\n", "Row 2 of q.csv has more cells"),
        (b'question,answer\nWhere?,Ely\n"Why?,x\nHow?,y\n', "Row 3 of q.csv has a quotation mark"),
        (b"topic,result\nBridges,Ely\n", "Row 1 of q.csv has no column called question"),
        (b"id,question\n7,Where?\n7,Why?\n", "Row 3 of q.csv repeats the id 7"),
        (b"question,answerable\nWhere?,perhaps\n", 'Row 2 of q.csv has "perhaps"'),
        (b'{"question": "Where?"}\n\n{"question": "Why?"\n', "Line 3 of q.csv is not valid JSON"),
        (b'{"question": "Where?"}\n{"text": "Why?"}\n', "Line 2 of q.csv has no question"),
        (b"question\n" + b"why " * 2000, "Row 2 of q.csv: the question has 7,999 characters"),
        (b"question,answer\n", "There are no questions in q.csv"),
        (b"", "There are no questions in q.csv"),
        (b"PK\x03\x04broken", "q.csv is damaged"),
    ],
)
def test_a_file_that_cannot_be_read_names_the_row_and_the_cause(content, message):
    with pytest.raises(InvalidInputError, match=message):
        read_questions(content, "q.csv")


def test_a_folder_gives_its_questions_and_its_corpus(tmp_path):
    (tmp_path / "questions.csv").write_bytes(SAVED["clean"])
    (tmp_path / "corpus.jsonl").touch()

    questions, corpus = load_questions(tmp_path)

    assert (brief(questions), corpus) == (CLEAN, tmp_path / "corpus.jsonl")
    with pytest.raises(InvalidInputError, match="cannot be read"):
        load_questions(tmp_path / "missing.csv")
