"""`builtin`, and a model too small for the full prompts."""

import json
from functools import partial

import pytest

from core.records.saved import Defaults
from core.runs.setup import save_defaults
from core.runs.workspace import open_workspace
from core.sources.documents import example_questions
from research_agent import MemorySearch, run_research_v2
from research_agent.cli import main
from tests.agent.conftest import QUESTION
from tests.scripted import Script, vouch_for_all
from tests.servers import OllamaServer, OpenAIServer

SmallOllama = partial(OllamaServer, parameters=1_700_000_000)
MILLS = {
    "Alder Mill": "The Alder Mill was built in 1804. It was designed by Stone Works.",
    "Birch Mill": "The Birch Mill was built in 1790. It grinds rye.",
    "Stone Works": "Stone Works was founded in 1775. It employs 40 masons.",
    "Iron Works": "Iron Works was founded in 1820. It is not open to visitors.",
}


def quote_only(question, texts=MILLS, **options):
    search = [MemorySearch(texts)] if texts else ["documents"]
    return run_research_v2(
        question, model="builtin", search=search, verbose=False, show_trace=False, **options
    )


@pytest.mark.parametrize("question", example_questions())
def test_every_example_is_answered_from_the_sample_with_no_model(question):
    run = quote_only(question, texts=None)

    assert run["status"] == "ok"
    assert run["budget_used"]["model_calls"] == 0
    assert all(item["quote"] in item["passage"] for item in run["supporting_evidence"])


def test_one_example_really_needs_its_second_round():
    question = next(one for one in example_questions() if "Webb" in one)

    without, with_it = (quote_only(question, None, max_plan_revisions=limit) for limit in (0, 2))

    assert without["status"] == "insufficient_evidence"
    assert (with_it["plan_revisions"], with_it["short_answer"]) == (1, "July 2023")
    assert "into space was Ariane 5" in with_it["answer"]


def test_a_described_thing_is_looked_up_first():
    run = quote_only("When was the designer of the Alder Mill founded?")

    assert run["plan"]["sub_questions"][1] == "When was Stone Works founded?"
    assert run["short_answer"] == "1775"


def test_two_pages_are_tied_together_though_different_searches_found_them():
    pages = {f"Elm Line {n}": f"Stop {n} of the Elm Line tram route runs late." for n in range(3)}
    pages["Elm Line"] = "The Elm Line is a tram route that runs to Harrow Vale."
    pages["Harrow Vale"] = "Harrow Vale is a suburb of Leeds."

    run = quote_only("Which suburb of Leeds does the Elm Line tram route run to?", pages)

    assert (run["short_answer"], run["plan_revisions"]) == ("Harrow Vale", 0)


def test_each_part_of_an_answer_says_which_thing_it_is_about():
    pages = {
        "Harbour Bridge": "The Harbour Bridge is in Kent. It is 410 m long.",
        "Mill Footbridge": "The Mill Footbridge is in Kent. It is 95 m long.",
    }

    run = quote_only("How long is the Harbour Bridge, and how long is the Mill Footbridge?", pages)

    assert "Harbour Bridge: It is 410 m long. [1] Mill Footbridge: It is 95 m" in run["answer"]
    assert (run["status"], run["removed_claims"]) == ("ok", [])


def test_a_bare_quote_scores_below_an_answer_and_the_critic_says_why():
    pages = {"Alder Mill": "The Alder Mill closed in 1950 because the river ran dry."}

    dated, bare = (
        quote_only(f"{word} did the Alder Mill close?", pages) for word in ("When", "Why")
    )

    assert (dated["short_answer"], bare["short_answer"], bare["status"]) == ("1950", None, "ok")
    assert bare["quality_score"] < dated["quality_score"]
    assert "no direct answer" in bare["reflection_notes"][0]


def test_a_table_row_answers_under_its_header():
    table = "| Mill | Grain |\n| --- | --- |\n| Alder | wheat |\n| Birch | rye |"

    assert quote_only("What is the grain of Birch?", {"Mills": table})["short_answer"] == "rye"


def test_background_before_a_question_does_not_hide_its_answer():
    background = "Our club walks along the river every spring and keeps a diary of it. " * 13

    assert quote_only(f"{background}When was the Birch Mill built?")["short_answer"] == "1790"


def test_code_compares_two_dates_and_shows_its_working():
    run = quote_only("Which was built first, Alder Mill or Birch Mill?")

    assert run["short_answer"] == "Birch Mill"
    assert [one["result"] for one in run["computations"]] == ["yes"]
    assert run["claims"][0]["kind"] == "inference"


def test_a_comparison_with_one_side_missing_gives_no_guess():
    run = quote_only("Which was built first, Alder Mill or Cedar Mill?")

    assert (run["status"], run["short_answer"]) == ("insufficient_evidence", None)


def test_a_comparison_is_worked_out_once_a_second_try_finds_the_missing_side():
    class Shy(MemorySearch):
        def search(self, query, *, limit):
            hits = super().search(query, limit=limit)
            return [hit for hit in hits if hit.title != "Birch Mill" or "Stone Works" in query]

    pages = MILLS | {"Birch Mill": "The Birch Mill was built in 1790 by Stone Works."}
    without, with_it = (
        run_research_v2(
            "Which was built first, Alder Mill or Birch Mill?",
            model="builtin",
            search=[Shy(pages)],
            max_plan_revisions=limit,
            verbose=False,
            show_trace=False,
        )
        for limit in (0, 2)
    )

    assert (without["short_answer"], with_it["short_answer"]) == (None, "Birch Mill")


def test_two_sources_that_disagree_are_both_shown_but_two_subjects_are_not():
    disputed = MILLS | {"Alder Mill (guide)": "The Alder Mill was built in 1811."}

    assert len(quote_only("When was the Alder Mill built?", disputed)["contradictions"]) == 1
    assert quote_only("When was the Alder Mill built?")["contradictions"] == []


def test_a_small_model_is_only_asked_to_copy_the_answer(research):
    trial = research(server=SmallOllama, small_read={"answer": "410 m"})

    assert trial.model.tasks() == ["small_read"]
    assert (trial["status"], trial["short_answer"]) == ("ok", "410 m")


def test_a_small_models_comparison_through_four_passages_shows_its_working(research):
    pages = {
        "Alder Guide": "Alder Guide is a book. Its author is Stone Works.",
        "Birch Guide": "Birch Guide is a book. Its author is Iron Works.",
        "Stone Works": "Stone Works was founded in 1775.",
        "Iron Works": "Iron Works was founded in 1820.",
    }
    answers = {"Alder": "Stone Works", "Birch": "Iron Works", "Stone": "1775", "Iron": "1820"}

    def copy(call):
        asked = call.messages[-1]["content"].rpartition("Question:")[2]
        return {"answer": next(answer for name, answer in answers.items() if name in asked)}

    question = "Which book has the author founded first, Alder Guide or Birch Guide?"
    trial = research(question, pages=pages, server=SmallOllama, small_read=copy)

    assert (trial["short_answer"], trial["errors"]) == ("Alder Guide", [])
    assert [one["result"] for one in trial["computations"]] == ["yes"]


def test_a_compatible_server_that_reports_a_small_model_gets_small_steps(research):
    class LlamaServer(OpenAIServer):
        model = "openai:house-model"
        served = ({"id": "house-model", "meta": {"n_params": 1_000_000_000}},)

    trial = research(server=LlamaServer, small_read={"answer": "410 m"})

    assert trial.model.tasks() == ["small_read"]
    assert trial.model.calls[0].request.body["max_tokens"] > 0


@pytest.mark.parametrize(
    ("question", "guess"),
    [
        (QUESTION, "950 m"),
        (QUESTION, "600 m"),
        ("How long is the Estuary Bridge?", "410 m"),
        ("Which bridge is not 410 m long?", "Harbour Bridge"),
        ("What opened in 1975 at the Harbour Bridge?", "May 1932"),
    ],
)
def test_a_small_models_guess_is_declined(research, question, guess):
    trial = research(question, server=SmallOllama, small_read={"answer": guess})

    assert (trial["status"], trial["short_answer"]) == ("insufficient_evidence", None)


def test_each_role_can_have_its_own_model(research):
    trial = research(options={"planner": "builtin", "critic": "builtin"})

    assert trial.model.tasks() == ["read", "write", "check"]


@pytest.fixture
def claims(tmp_path):
    source = "The Alder Mill was built in 1804 and grinds wheat."
    texts = ["The Alder Mill dates from 1804.", "It was built in 1811.", "Ghosts haunt its attic."]
    rows = [{"id": f"c{n}", "claim": text, "source": source} for n, text in enumerate(texts)]
    path = tmp_path / "claims.jsonl"
    path.write_text("\r\n".join(map(json.dumps, rows)), encoding="utf-16")
    return str(path)


def test_check_runs_the_verifier_alone(claims, capsys):
    assert main(["check", claims, "--model", "builtin", "--json"]) == 0

    verdicts = json.loads(capsys.readouterr().out)
    assert [(one["id"], one["supported"]) for one in verdicts] == [
        ("c0", True),
        ("c1", False),
        ("c2", False),
    ]
    assert "1811" in verdicts[1]["reason"]


def test_check_drops_a_pasted_claims_citation_marks_but_not_its_values(tmp_path, capsys):
    rows = [
        {"claim": "The mill is old [1, 4].", "source": "The mill is old."},
        {"claim": "It takes the range [0, 100].", "source": "It takes the range [0, 255]."},
    ]
    (tmp_path / "claims.jsonl").write_text("\n".join(map(json.dumps, rows)))

    assert main(["check", str(tmp_path / "claims.jsonl"), "--model", "builtin", "--json"]) == 0

    assert [one["supported"] for one in json.loads(capsys.readouterr().out)] == [True, False]


def test_no_checker_can_overrule_a_wrong_figure(claims, capsys, monkeypatch):
    with OllamaServer(Script(check=vouch_for_all)) as server:
        monkeypatch.setenv("OLLAMA_HOST", server.url)
        main(["check", claims, "--model", server.model, "--json"])

    assert [one["supported"] for one in json.loads(capsys.readouterr().out)] == [True, False, True]
    assert server.tasks() == ["check", "recheck"]


def test_check_keeps_to_the_saved_model_though_a_hosted_one_has_a_key(claims, monkeypatch):
    save_defaults(open_workspace(), Defaults(model="builtin"))
    with OpenAIServer(Script(check=vouch_for_all)) as server:
        monkeypatch.setenv("OPENAI_BASE_URL", server.url)
        monkeypatch.setenv("OPENAI_API_KEY", "sk-test")

        assert main(["check", claims]) == 0

    assert server.tasks() == []


def test_a_claims_file_with_a_bad_line_is_refused_by_line(tmp_path, capsys):
    (tmp_path / "bad.jsonl").write_text('{"claim": "a", "source": "b"}\n{"claim": "a"}', "utf-8")

    assert main(["check", "bad.jsonl", "--model", "builtin"]) == 2
    assert "Line 2 of bad.jsonl has no usable source" in capsys.readouterr().err


def test_a_sources_footnote_marks_stay_in_its_quote_and_out_of_the_answer():
    page = {"Ferry": "The Kelmouth Ferry has sailed since 1911.[4][12] It is painted red."}

    run = quote_only("Since when has the Kelmouth Ferry sailed?", page)

    assert "has sailed since 1911. [1]" in run["answer"]
    assert run["supporting_evidence"][0]["quote"].endswith("1911.[4][12]")
