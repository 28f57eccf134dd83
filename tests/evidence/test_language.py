"""The language decides which checks a claim gets, and what the writer is told."""

import pytest

from core.evidence.inferences import find_addition
from core.evidence.language import foreign_language, guess_language
from core.evidence.mismatch import find_mismatch
from tests.evidence.test_mismatch import quoting


@pytest.mark.parametrize(
    "text",
    [
        "How do heat pumps work?",
        "When did Ada Rook's father die?",
        "$12 per seat per month",
        "Ada met Tom",
        "Your password can’t be entirely numeric.",
        "Leonardo da Vinci painted portraits",
        "Rook et al. counted 12 cases",
        "elm.com e-commerce growth",
    ],
)
def test_english_that_shares_a_word_with_another_language_is_english(text):
    assert foreign_language(text) is None


@pytest.mark.parametrize(
    ("question", "code"),
    [
        ("Was ist FastAPI?", "de"),
        ("¿Cuánto cuesta Elm Pro?", "es"),
        ("Qu’est-ce que FastAPI ?", "fr"),
        ("Wat is FastAPI?", "nl"),
        ("FastAPI nedir ve nasıl çalışır?", "other"),
    ],
)
def test_a_short_question_is_told_by_its_question_word(question, code):
    assert guess_language(question) == code


def test_a_denial_with_do_is_still_checked():
    quote = quoting("Elm tablets cause drowsiness in most patients.")

    assert "opposite" in find_mismatch("Elm tablets do not cause drowsiness.", [quote])


def test_a_name_that_is_also_a_foreign_word_does_not_switch_the_checks_off():
    quote = quoting("The villa was designed by Ada Rook.")

    reason = find_mismatch("Le Corbusier designed villas.", [quote], question="Who built it?")

    assert "Corbusier" in reason


def test_a_cell_is_read_in_the_language_of_its_question():
    quote = quoting("The firm has 3,240 employees.")
    question = "Wie viele Leute arbeiten bei der Firma?"

    assert find_mismatch("3.240 Mitarbeiter", [quote], question=question) is None
    assert "4.240" in find_mismatch("4.240 Mitarbeiter", [quote], question=question)


def test_the_nouns_of_a_german_conclusion_are_not_new_names():
    def addition(claim):
        quote = quoting("Der Umsatz stieg von 40 auf 60 Millionen Euro.")
        return find_addition(claim, claim, [quote], [], set(), "Wie lief das Jahr?")

    assert addition("Das ist ein deutlicher Fortschritt.") is None
    assert "75" in addition("Das ist ein Fortschritt von 75 Prozent.")


@pytest.mark.parametrize(
    ("question", "language"),
    [
        ("Was passiert, wenn ich gegen die Lizenz verstoße?", "de"),
        ("Fasse dieses Dokument zusammen", "de"),
        ("Posso sair do apartamento antes do fim do contrato?", "pt"),
        ("Posso usare questo software?", "it"),
        ("Resume este documento", "es"),
    ],
)
def test_an_everyday_request_is_not_taken_for_english(question, language):
    assert guess_language(question) == language
