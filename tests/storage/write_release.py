"""Writes the data folder that every later release must open.

    python -m tests.storage.write_release

Run it once for each release that changes what is stored, and keep the earlier files as they are.
"""

import contextlib
import sqlite3
import tempfile
import zipfile
from pathlib import Path

from core import __version__
from core.evaluation.voting import cast_vote, open_ballot
from core.records.options import RunOptions
from core.runs.cancel import cancel_run
from core.runs.compare import new_comparison, open_comparison
from core.runs.experiments import new_experiment, run_experiment
from core.runs.follow_up import new_follow_up
from core.runs.foreground import run_to_end
from core.runs.library import upload_files
from core.runs.start import new_run
from core.runs.worker import submit_run
from tests.evaluation import harbour
from tests.evaluation.conftest import plan_with_a_poor_query_for_the_mill
from tests.evaluation.harbour import EASY, HARD, OPTIONS, QUESTIONS
from tests.scripted import Script, score_of
from tests.servers import Response
from trials.bench import open_bench

RELEASES = Path(__file__).parent / "releases"
UPLOAD = ("lighthouse.md", b"# Marram lighthouse\n\nThe Marram lighthouse is 31 m tall.\n")
UPLOAD_QUESTION = "How tall is the Marram lighthouse?"
_KEPT = ("research-agent.db", "checkpoints/*.db", "library/*")


def main():
    target = RELEASES / f"{__version__}.zip"
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        home = Path(folder, "home")
        with open_bench(home, seed=1, small=True) as bench:
            _fill(bench)
            bench.workspace.database.close()
        _hide_location(home)
        RELEASES.mkdir(exist_ok=True)
        with zipfile.ZipFile(target, "x", zipfile.ZIP_DEFLATED) as archive:
            for path in sorted(path for pattern in _KEPT for path in home.glob(pattern)):
                for private in (folder, str(RELEASES.parents[2]), "-dummy-"):
                    assert private.encode() not in path.read_bytes(), f"{path} holds {private}"
                archive.write(path, path.relative_to(home))


def _fill(bench):
    workspace = bench.workspace

    def ask(run_id, question=EASY, changes=None, **script):
        bench.openai.script = Script(**script)
        options = OPTIONS.model_copy(update=changes or {})
        run_to_end(workspace, new_run(workspace, question, options, run_id))

    ask("answered")
    ask("partial", changes={"max_plan_revisions": 1}, critique=score_of(0.4))
    ask("not-found", "Where is the lunar lighthouse?", {"max_plan_revisions": 0})
    ask("out-of-budget", changes={"max_tokens": 10})
    ask("failed", read=Response(401))
    ask("stopped", write=lambda call: cancel_run(workspace, "stopped") and None)
    ask("waiting", changes={"review_plan": True})
    upload_files(workspace, [UPLOAD])
    ask("from-upload", UPLOAD_QUESTION, {"search": ["documents"]})

    bench.openai.script = Script(
        restate={"question": "When did the Alder mill open?"},
    )
    run_to_end(workspace, new_follow_up(workspace, "answered", "And the mill's opening?", "next"))

    bench.openai.script = Script(
        plan=plan_with_a_poor_query_for_the_mill,
        replan=harbour.replan_for_the_mill,
        write=harbour.write_short,
        critique=harbour.score_by_coverage,
    )
    pair = new_comparison(workspace, HARD, OPTIONS, "compared")
    run_to_end(workspace, pair.b, first_round=pair.a)
    ballot = open_ballot(open_comparison(workspace, pair.id), "visit")
    choice = "A" if ballot.run_ids[0] == pair.b.id else "B"
    cast_vote(workspace, ballot, choice, "It has the year.", "Harbour office")
    experiment = new_experiment(workspace, QUESTIONS, OPTIONS, "experiment", compare=True)
    run_experiment(workspace, experiment, QUESTIONS)
    submit_run(workspace, EASY, RunOptions(model="builtin"), "queued")


def _hide_location(home):
    """As if the folder had been somewhere else, which is also what restoring a backup is like."""
    with contextlib.closing(sqlite3.connect(home / "research-agent.db")) as database:
        database.execute("UPDATE documents SET path = replace(path, ?, '/data')", [str(home)])
        database.commit()
        database.execute("VACUUM")


if __name__ == "__main__":
    main()
