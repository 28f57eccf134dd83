"""The optional checking model: what it may overturn, and what it may not."""

import json
import threading

import pytest
from huggingface_hub import try_to_load_from_cache

from core.models.networks import loading
from core.runs.check import check_claims
from core.runs.setup_networks import SUGGESTED
from core.runs.workspace import open_workspace
from tests.agent.test_small_steps import SmallOllama
from tests.checking_model import random_weights, write_checking_model

SETTING = "RESEARCH_AGENT_CHECKING_MODEL"
# The scripted writer rewords its quote, which leaves the checker something to judge.
BUILTIN_CHECKS = {"role_models": {"checker": "builtin"}}


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv(SETTING, str(tmp_path / "checker"))
    return write_checking_model(tmp_path / "checker")


def verdict(claim, source):
    return check_claims(open_workspace(), [(claim, source)], "builtin")[0]


@pytest.mark.parametrize(
    ("claim", "source", "without", "with_it"),
    [
        (
            "Nobody could afford bread.",
            "A loaf was beyond every purse, and none sold!",
            False,
            True,
        ),
        ("The mill sells fine flour.", "The mill stores fine flour.", True, False),
    ],
)
def test_when_it_is_sure_it_overturns_the_count_of_words(
    folder, monkeypatch, claim, source, without, with_it
):
    judged = verdict(claim, source)
    monkeypatch.delenv(SETTING)

    assert (verdict(claim, source).supported, judged.supported) == (without, with_it)
    assert "checking model" in judged.reason


def test_it_cannot_overrule_a_false_figure(folder):
    assert not verdict("The pier is 520 m long!", "The pier is 410 m long!").supported


@pytest.mark.parametrize(
    ("claim", "source"),
    [
        (
            "El molino vende harina de trigo.",
            "El molino de la villa vende harina de trigo y avena.",
        ),
        ("Alder has 40 hands.", "| Mill | Hands |\n|---|---|\n| Alder | 40 |"),
    ],
)
def test_it_is_not_asked_about_another_language_or_a_table(folder, claim, source):
    assert verdict(claim, source).supported


def test_a_small_model_is_spared_the_checking(folder, monkeypatch):
    with SmallOllama() as server:
        for name, value in server.environment.items():
            monkeypatch.setenv(name, value)
        pairs = [("The mill sells flour.", "The mill trades in flour!")]

        assert check_claims(open_workspace(), pairs, server.model)[0].supported
        assert server.calls == []


@pytest.mark.parametrize(("stop", "is_kept"), [("!", True), (".", False)])
def test_it_checks_what_a_capable_model_wrote(folder, research, stop, is_kept):
    pages = {"Harbour Bridge": f"The Harbour Bridge is 410 m long{stop}"}

    run = research(pages=pages, options=BUILTIN_CHECKS | {"max_plan_revisions": 0})

    assert ("Reportedly" in run["answer"]) == is_kept


@pytest.mark.parametrize(
    ("statement", "text", "is_likely"),
    [
        ("Yes!", "a " * 5000, True),
        ("Yes.", "日本語 [SEP] é!", True),
        ("Yes! " * 500, "Yes!", False),
        ("Yes!", "", False),
    ],
)
def test_a_long_text_is_cut_but_half_a_statement_is_never_passed(
    folder, statement, text, is_likely
):
    chance = loading.load_checking_model(str(folder)).chance(statement, text)

    assert (chance > 0.9) == is_likely


@pytest.mark.parametrize(("length", "logits"), [(12, [0.2944, -0.0972]), (500, [0.1862, 0.2022])])
def test_the_arithmetic_is_debertas(tmp_path, length, logits):
    """The figures are what the Transformers library gives for the same weights and tokens."""
    folder = write_checking_model(tmp_path / "random", random_weights())
    tokens = [7 * at * at % 97 + 1 for at in range(length)]

    found = loading.load_checking_model(str(folder)).network.logits(tokens)

    assert list(found) == pytest.approx(logits, abs=0.003)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"architectures": ["BertModel"]}, "is of another kind"),
        ({"id2label": {"0": "sad", "1": "glad"}}, "is of another kind"),
        ({"conv_kernel_size": 3}, "is of another kind"),
        ({"num_hidden_layers": 2}, "cannot be used"),
    ],
)
def test_a_model_that_cannot_be_used_fails_the_run_with_the_cause(folder, research, change, cause):
    config = json.loads((folder / "config.json").read_text(encoding="utf-8"))
    (folder / "config.json").write_text(json.dumps(config | change), encoding="utf-8")

    run = research(options=BUILTIN_CHECKS)

    assert run["stop_reason"] == "error"
    assert cause in run["errors"][-1]
    assert "checking model" in run["errors"][-1]


def test_a_slow_download_cannot_outlast_the_time_limit(folder, research, monkeypatch):
    over = threading.Event()
    monkeypatch.setattr(loading, "load_checking_model", lambda name: over.wait(60))

    run = research(options=BUILTIN_CHECKS | {"max_seconds": 3})
    over.set()

    assert run["stop_reason"] == "budget:seconds"


@pytest.mark.skipif(
    not try_to_load_from_cache(SUGGESTED["checking"], "model.safetensors"),
    reason="The real checking model has not been downloaded.",
)
@pytest.mark.parametrize(
    ("claim", "is_supported"),
    [
        ("Running water powers the Alder Mill.", True),
        ("The Alder Mill grinds coffee for three villages.", False),
    ],
)
def test_the_real_model_tells_a_paraphrase_from_a_change(monkeypatch, claim, is_supported):
    monkeypatch.setenv(SETTING, SUGGESTED["checking"])
    text = "The Alder Mill is driven by the river Teme, and grinds rye for three villages."

    assert verdict(claim, text).supported == is_supported
