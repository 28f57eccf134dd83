"""How long documents take to become searchable, and in how much memory. Needs the test tools.

python benchmarks/documents.py
"""

import multiprocessing
import os
import random
import resource
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

sys.path.insert(0, str(Path(__file__).absolute().parent.parent))

MOST_SECONDS, MOST_MEGABYTES, MOST_GROWTH = 15, 500, 12
NEEDLE = "The Kestrel pier is 410 m long."


def main() -> None:
    seconds, processor, megabytes = measure(documents=1, pages=300)
    print(f"A 300-page PDF: {seconds:.1f} s ({processor:.1f} s of processor), {megabytes:.0f} MB")
    few, many = measure(documents=20, pages=5), measure(documents=200, pages=5)
    growth = many[0] / few[0]
    print(
        f"20 PDFs: {few[0]:.1f} s, 200 PDFs: {many[0]:.1f} s, so {growth:.1f} times "
        f"({many[1] / few[1]:.1f} by processor time)"
    )
    if seconds > MOST_SECONDS or megabytes > MOST_MEGABYTES or growth > MOST_GROWTH:
        sys.exit(f"Missed a target: {MOST_SECONDS} s, {MOST_MEGABYTES} MB, {MOST_GROWTH} times.")


def measure(documents: int, pages: int) -> tuple[float, float, float]:
    """Seconds, seconds of processor, and peak megabytes."""
    from tests.sources.files import pdf

    chance = random.Random(0)
    syllables = [consonant + vowel for consonant in "bdfgklmnprstv" for vowel in "aeiou"]
    words = ["".join(chance.choices(syllables, k=chance.randint(1, 4))) for _ in range(20_000)]

    def page() -> str:
        return "\n".join(
            f"{' '.join(chance.choices(words, k=12)).capitalize()}." for _ in range(45)
        )

    files = [
        (f"{number}.pdf", pdf(*(page() for _ in range(pages - 1)), f"{page()}\n{NEEDLE}"))
        for number in range(documents)
    ]
    # A new process each time, so that nothing is warm and the peak memory is its own.
    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home,
        ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process,
    ):
        return process.submit(upload_and_search, home, files).result()


def upload_and_search(home: str, files: list[tuple[str, bytes]]) -> tuple[float, float, float]:
    from core.runs.library import upload_files
    from core.runs.workspace import open_workspace
    from core.sources.documents import open_documents
    from core.sources.setup import SourceSetup

    os.chdir(home)
    os.environ.update(RESEARCH_AGENT_HOME=home, RESEARCH_AGENT_DATABASE_URL="")
    workspace = open_workspace()
    started, processor_started = time.perf_counter(), time.process_time()
    upload_files(workspace, files)
    source = open_documents(SourceSetup(workspace.settings, workspace.library))
    assert NEEDLE in source.search("Kestrel pier", limit=1)[0].text
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    megabytes = peak / (1e6 if sys.platform == "darwin" else 1e3)
    return time.perf_counter() - started, time.process_time() - processor_started, megabytes


if __name__ == "__main__":
    main()
