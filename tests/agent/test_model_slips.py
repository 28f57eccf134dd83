"""Slips that a real model of middling size makes with the full prompts."""

import pytest

from core.models.draft_slips import tidied
from core.models.material import Material
from core.models.replies import WrittenSentence
from core.records.answer import Draft, Sentence
from core.records.evidence import Evidence
from core.records.roles import WriteRequest
from tests.agent.conftest import BRIDGES, QUESTION
from tests.scripted import draft_of, fact, plan_of, score_of

ONE_ROUND = {"max_plan_revisions": 0}
ONE_PASS = {**ONE_ROUND, "max_iterations": 1}
LENGTH, OPENING = "The Harbour Bridge is 410 m long.", "It opened in May 1932."
VIADUCT = "The Valley Viaduct is 950 m long."
CLOSING = "When did the builder of the Harbour Bridge close?"
BUILDER, CLOSED = "Dorman Steel was its builder.", "Dorman Steel closed in 1967."
YARDS = {"Harbour Bridge": f"{BUILDER} {OPENING}", "Dorman Steel": CLOSED}


def quoting(*quotes, **reply):
    return {"findings": [{"quote": quote} for quote in quotes], **reply}


def computing(question, **fields):
    return {"question": question, "action": "compute", "queries": [], **fields}


def quotes_in(trial):
    return [item["quote"] for item in trial["research_data"]]


def test_a_plan_that_calls_every_step_a_computation_still_searches_for_each(research):
    lengths = [QUESTION, "How long is the Valley Viaduct?"]
    plan = plan_of(*map(computing, lengths), computing("Which is longer?", depends_on=[1, 2]))
    trial = research("Which is longer, the bridge or the viaduct?", plan=plan, options=ONE_PASS)

    assert sorted(trial.tavily.queries) == lengths
    assert {LENGTH, VIADUCT} <= set(quotes_in(trial))


def test_a_computation_that_lacks_an_input_searches_for_it_and_keeps_the_others(research):
    question = "How much longer is the viaduct?"

    def read(call):
        if call.field("Sub-question to answer") != question:
            return None
        if VIADUCT not in call.prompt:
            return quoting(follow_up_queries=["Viaduct railway"])
        gap = {"name": "gap", "label": "The difference in metres", "expression": "950 - 410"}
        return quoting(calculations=[gap], answered=True)

    plan = plan_of(
        {"question": QUESTION, "queries": ["Harbour"]}, computing(question, depends_on=[1])
    )
    trial = research(question, plan=plan, read=read, options=ONE_ROUND)

    assert trial.tavily.queries == ["Harbour", "Viaduct railway"]
    assert [one["result"] for one in trial["computations"]] == ["540"]
    assert len(trial.prompts("read")) == 3


def test_a_second_pass_is_told_the_link_that_the_first_one_found_and_on_which_page(research):
    plan = plan_of({"question": CLOSING, "queries": ["Harbour"]})
    read = [quoting(BUILDER, follow_up_queries=["Dorman closed"]), quoting(CLOSED, answered=True)]
    trial = research(CLOSING, pages=YARDS, plan=plan, read=read, options=ONE_ROUND)

    assert f"- Harbour Bridge (dated 2026-03-01): {BUILDER}" in trial.prompts("read")[1]


@pytest.mark.parametrize(
    ("pages", "expected"),
    [
        (YARDS, [BUILDER, CLOSED]),
        ({**YARDS, "Dorman Steel": "Dorman Steel was sold in 1967."}, [BUILDER]),
        ({"Harbour Bridge": BUILDER, "Ferry": "The ferry closed in 1967."}, [BUILDER]),
    ],
    ids=["linked", "another event", "another thing"],
)
def test_the_sentence_with_the_answer_is_quoted_if_the_reader_left_it_out(
    research, pages, expected
):
    plan = plan_of({"question": CLOSING, "queries": ["Harbour Dorman ferry"]})
    read = quoting(BUILDER, answered=True, answer="1967")
    trial = research(CLOSING, pages=pages, plan=plan, read=read, options=ONE_PASS)

    assert "1967" in trial.prompts("read")[0]
    assert quotes_in(trial) == expected


@pytest.mark.parametrize(
    ("question", "keeps_the_ferry"),
    [("What did the Harbour Bridge cost?", False), ("¿Cuál es el precio de la obra?", True)],
)
def test_a_quote_from_an_unrelated_page_is_dropped_unless_languages_differ(
    research, question, keeps_the_ferry
):
    plan = plan_of({"question": question, "queries": ["Harbour ferry"]})
    ferry = BRIDGES["Town ferry"]
    trial = research(question, plan=plan, read=quoting(OPENING, ferry), options=ONE_PASS)

    assert quotes_in(trial) == ([OPENING, ferry] if keeps_the_ferry else [OPENING])


@pytest.mark.parametrize("label", [2, "2", "P2"])
def test_a_quote_goes_to_the_passage_that_the_reader_numbered(research, label):
    pages = {title: f"{LENGTH} So says the {title}." for title in ("Gazette", "Herald")}
    read = {"findings": [{"passage": label, "quote": LENGTH}], "answered": True}
    trial = research(pages=pages, read=read, options=ONE_PASS)

    assert trial["research_data"][0]["title"] == trial["passages_read"][1]["title"]


def test_a_guess_from_quotes_that_answer_nothing_is_removed_though_the_checker_vouches(research):
    guess = "The builder of the Harbour Bridge closed in 1932."
    owning_up = "The opening is dated, but not the closing."
    draft = draft_of(
        fact(guess, "E1", "E2", kind="inference"),
        short_answer="1932",
        sections=[{"paragraphs": [[fact(owning_up, "E2", kind="inference")]]}],
    )
    read = quoting(BUILDER, OPENING)
    trial = research(CLOSING, pages=YARDS, read=read, write=draft, options=ONE_PASS)

    assert (trial["status"], trial["short_answer"]) == ("insufficient_evidence", None)
    assert [claim["text"] for claim in trial["removed_claims"]] == [guess]
    assert owning_up in trial["answer"]


def test_what_one_quote_states_is_a_fact_with_one_citation_and_is_said_once(research):
    stated = fact("Harbour Bridge opened in 1932.", "E1", "E2", kind="inference")
    draft = draft_of(stated, stated, sections=[{"heading": "Opening", "paragraphs": [[stated]]}])
    read = quoting(LENGTH, OPENING, answered=True)
    trial = research("When did the Harbour Bridge open?", read=read, write=draft)

    assert [claim["kind"] for claim in trial["claims"]] == ["fact"]
    assert [item["quote"] for item in trial["supporting_evidence"]] == [OPENING]
    assert "Detailed Findings" not in trial["answer"]


def test_a_conclusion_stays_marked_and_keeps_its_citations(research):
    draft = draft_of(fact("The bridge is old but still large.", "E1", "E2", kind="inference"))
    trial = research(read=quoting(LENGTH, OPENING, answered=True), write=draft)

    assert [(one["kind"], len(one["evidence_ids"])) for one in trial["claims"]] == [
        ("inference", 2)
    ]


def test_a_part_that_was_not_found_is_listed_once_and_is_no_false_claim(research):
    cost = "What did it cost to build?"
    draft = draft_of(fact("The cost was not found.", kind="inference"), fact(LENGTH, "E1"))
    plan = plan_of(QUESTION, cost)
    critique = score_of(0.6, "Building costs")
    draft["short_answer"] = "410 m"
    trial = research(plan=plan, write=draft, critique=critique, options=ONE_PASS)

    assert trial["short_answer"] is None
    assert trial["removed_claims"] == []
    assert trial["knowledge_gaps"] == [f"Not found in the sources: {cost}"]


@pytest.mark.parametrize(
    ("question", "score", "is_missing"),
    [
        (QUESTION, 0.85, False),
        (QUESTION, 0.5, True),
        (f"{QUESTION} Give more details.", 0.85, True),
    ],
)
def test_a_wish_for_more_detail_is_a_gap_only_if_asked_for_or_the_draft_fails(
    research, question, score, is_missing
):
    wish = "A detailed explanation of how it was measured"
    trial = research(
        question, plan=plan_of(QUESTION), critique=score_of(score, wish), options=ONE_ROUND
    )

    assert trial["status"] == ("partial" if is_missing else "ok")
    assert (wish in trial["answer"]) == is_missing


def working_out(*sums):
    """A plan, and a reader, for the difference between two lengths."""
    question = "By how much is one longer?"
    calculations = [{"name": name, "label": name, "expression": text} for name, text in sums]

    def read(call):
        if call.field("Sub-question to answer") != question:
            return None
        return quoting(LENGTH, calculations=calculations, answered=True)

    steps = [QUESTION, "How long is the Valley Viaduct?", computing(question, depends_on=[1, 2])]
    return {"question": question, "plan": plan_of(*steps), "read": read, "options": ONE_PASS}


def test_a_calculation_may_be_named_in_several_words(research):
    sums = [("bridge", "410"), ("bridge's rival", "950"), ("gap", "bridge's rival - bridge")]
    trial = research(**working_out(*sums))

    assert trial["computations"][-1]["result"] == "540"
    assert trial["knowledge_gaps"] == []


def test_the_inputs_of_a_failed_calculation_do_not_pass_for_its_answer(research):
    trial = research(**working_out(("bridge", "410"), ("gap", "viaduct - bridge")))

    assert trial["status"] == "partial"
    assert trial["knowledge_gaps"] == ["Not found in the sources: By how much is one longer?"]


def test_a_long_link_is_dropped_though_the_checker_vouches_and_a_short_one_stays(research):
    short = "One figure settles it."
    long = "Its legacy continues to inspire future generations of builders and engineers."
    links = [fact(text, kind="connective") for text in (short, long)]
    trial = research(write=draft_of(links[0], fact(LENGTH, "E1"), links[1]))

    assert f"{short} {LENGTH} [1]\n" in trial["answer"]
    assert (trial["status"], trial["removed_claims"]) == ("ok", [])


def test_a_repeat_stays_where_the_next_sentence_refers_back_to_it(research):
    railway = "It carries a railway."
    paragraphs = [
        [fact(VIADUCT, "E2")],
        [fact(LENGTH, "E1"), fact(VIADUCT, "E2"), fact(railway, "E3")],
    ]
    draft = draft_of(fact(LENGTH, "E1"), sections=[{"paragraphs": paragraphs}])
    read = quoting(LENGTH, VIADUCT, railway, answered=True)
    trial = research("How long are the bridge and the viaduct?", read=read, write=draft)

    assert f"{VIADUCT} [2] {railway}" in trial["answer"]


@pytest.mark.parametrize(
    "parts",
    [
        ["Die Brücke misst einschl. Rampen 410 m."],
        ["Le pont cité par Mme. Roy mesure 410 m."],
        ["At 9 a.m. Tuesday the Harbour Bridge was 410 m long."],
        ["The Harbour Bridge is 410 m long, incl. Harbour ramps."],
        ["The Harbour Bridge measures 410 m.", "It opened in 1932."],
        ["Die Brücke öffnete 1932.", "Sie misst 410 m."],
    ],
)
def test_an_item_is_cut_only_where_a_sentence_surely_ends(parts):
    quote = Evidence(id="e1", source_id="bridge", claim="", quote=LENGTH, passage=LENGTH)
    draft = Draft(summary=[Sentence(text=" ".join(parts), evidence_ids=["e1"])])

    assert [one.text for one in tidied(draft, [quote]).summary] == parts


def test_a_table_that_a_computation_searches_for_is_read_whole(research, tmp_path):
    question = "What are the tolls in all?"
    rows = "".join(f"Booth {n} on the northern approach road,{1000 + n}\n" for n in range(200))
    (tmp_path / "tolls.csv").write_text(f"booth,tolls\n{rows}", encoding="utf-8")
    (tmp_path / "bridge.md").write_text(LENGTH, encoding="utf-8")
    read = [None, quoting(follow_up_queries=["booth tolls"]), quoting()]
    plan = plan_of(QUESTION, computing(question, depends_on=[1]))
    files = [str(tmp_path / name) for name in ("tolls.csv", "bridge.md")]
    options = {**ONE_ROUND, "search": ["documents"], "docs": files}
    trial = research(question, plan=plan, read=read, options=options)

    assert trial.prompts("read")[2].count("northern approach") == 200


def test_a_report_on_what_was_not_found_takes_one_call_and_shows_the_nearest_quote(research):
    guess = draft_of(fact("The Harbour Bridge cost 9 million pounds.", "E1"))
    options = {**ONE_PASS, "length": "report"}
    question = "What did the Harbour Bridge cost?"
    trial = research(question, read=quoting(LENGTH), write=guess, options=options)

    assert trial.model.tasks()[:3] == ["plan", "read", "write"]
    assert trial["status"] == "insufficient_evidence"
    assert f"{LENGTH} [1]" in trial["answer"]
    assert "million" not in trial["answer"]


def test_a_reader_that_quotes_its_own_notes_gets_the_lines_behind_them(research):
    note = "The span measures 410 m from end to end"
    read = [
        {"findings": [{"quote": LENGTH, "claim": note}], "answered": True},
        quoting(note, answered=True),
    ]
    plan = plan_of(QUESTION, computing("Is that long?", depends_on=[1]))
    trial = research(plan=plan, read=read, options=ONE_PASS)

    assert [(one["quote"], len(one["answers"])) for one in trial["research_data"]] == [(LENGTH, 2)]


@pytest.mark.parametrize(
    ("more", "short_answer", "status"),
    [
        ([], "410 m", "ok"),
        ([fact("The rest would have to be confirmed.")], "410 m", "insufficient_evidence"),
        ([], None, "insufficient_evidence"),
        ([fact("Its main span is not given.")], "410 m", "insufficient_evidence"),
    ],
)
def test_a_writer_that_says_unanswered_and_then_answers_is_taken_at_its_answer(
    research, more, short_answer, status
):
    draft = draft_of(fact(LENGTH, "E1"), *more, short_answer=short_answer)
    trial = research(write={**draft, "evidence_answers": "none"}, options=ONE_ROUND)

    assert trial["status"] == status


def test_a_refusal_never_closes_by_saying_that_there_are_no_gaps(research):
    trial = research(
        write={**draft_of(fact(LENGTH, "E1")), "evidence_answers": "none"}, options=ONE_ROUND
    )

    assert trial["status"] == "insufficient_evidence"
    assert trial["answer"].endswith(f": {QUESTION}")


@pytest.mark.parametrize(
    ("conclusion", "status"),
    [
        ("The Harbour Bridge is shorter than the Valley Viaduct.", "ok"),
        ("Which is shorter is unclear, but it may be the Harbour Bridge.", "insufficient_evidence"),
    ],
)
def test_a_writer_that_says_unanswered_and_then_concludes_is_taken_at_its_conclusion(
    research, conclusion, status
):
    draft = draft_of(
        fact(conclusion, "E1", "E2", kind="inference"), short_answer="Harbour Bridge is shorter"
    )
    trial = research(
        "Which is shorter, the Harbour Bridge or the Valley Viaduct?",
        plan=plan_of(QUESTION, "How long is the Valley Viaduct?"),
        write={**draft, "evidence_answers": "none"},
        options=ONE_ROUND,
    )

    assert trial["status"] == status


@pytest.mark.parametrize(
    "pointer",
    [
        ', as stated in <quoted id="E1" title="Harbour Bridge">',
        ', as per their details in <quoted id="E1" title="A"> and <quoted id="E2" title="B">',
        " as shown in E1",
        " (as per E1 and E2)",
    ],
)
def test_a_writers_pointer_to_a_label_of_its_prompt_is_taken_off(research, pointer):
    trial = research(write=draft_of(fact(f"{LENGTH[:-1]}{pointer}.", "E1")), options=ONE_ROUND)

    assert [one["text"] for one in trial["claims"]] == [LENGTH]


def test_labels_in_a_sentence_that_cites_nothing_are_its_citations(research):
    said = fact("At 410 m (E1), the Harbour Bridge is a long walk.", kind="inference")
    trial = research(write=draft_of(said), options=ONE_ROUND)

    [claim] = trial["claims"]
    assert claim["text"] == "At 410 m, the Harbour Bridge is a long walk."
    assert claim["evidence_ids"]


def test_a_pages_own_names_in_brackets_are_no_labels(research):
    pages = {"Harbour Bridge": "The Harbour Bridge is 410 m long and carries the E5 and E10 roads."}
    text = "The Harbour Bridge is 410 m long and carries roads (E5 and E10)."
    trial = research(pages=pages, write=draft_of(fact(text, "E1")), options=ONE_ROUND)

    assert [one["text"] for one in trial["claims"]] == [text]


def test_nor_are_they_citations():
    evidence = [Evidence.model_construct(id="e", quote="The bridge carries the E1.")]
    material = Material(WriteRequest.model_construct(evidence=evidence))

    assert not material.sentence(WrittenSentence(text="That road (E1) is busy.")).evidence_ids


@pytest.mark.parametrize(("cells", "is_shown"), [(["Length", "Span"], False), (["410 m"], True)])
def test_a_table_headed_with_the_names_of_the_replys_fields_is_dropped(research, cells, is_shown):
    row = {"label": "Harbour Bridge", "cells": [fact(one, "E1") for one in cells]}
    section = {"paragraphs": [], "table": {"columns": ["Label", "Cells"], "rows": [row]}}
    trial = research(write=draft_of(fact(LENGTH, "E1"), sections=[section]), options=ONE_ROUND)

    assert ("| Cells |" in trial["answer"]) == is_shown
    assert not trial["removed_claims"]


def test_a_checkers_label_is_not_taken_for_the_start_of_a_pages_own_name(research):
    pages = {"Harbour Bridge": "The Harbour Bridge on the E10 is 410 m long."}
    refusal = {"verdicts": [{"claim": 1, "supported": False, "reason": "E1 is about the E10."}]}
    trial = research(pages=pages, check=refusal, options=ONE_ROUND)

    assert trial["removed_claims"][0]["reason"] == "The quoted text is about the E10."
