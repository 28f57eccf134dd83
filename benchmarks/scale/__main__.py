"""History at 10,000 runs, a library of 100,000 passages, and the size of a stored run.

It makes up its own data. Run it on an idle machine, with the test tools and Chromium.
"""

import argparse
import contextlib
import os
import socket
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks.scale import history, library, run_size

ROOT = Path(__file__).absolute().parents[2]
PARTS = {"history": history.measure, "library": library.measure, "run-size": run_size.measure}
_OUR_SETTINGS = ("OPENAI_", "OLLAMA_", "TAVILY_", "SEARXNG_", "RESEARCH_AGENT_")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.scale", description=__doc__)
    parser.add_argument("--only", choices=PARTS, action="append", help="measure only this part")
    parser.add_argument("--keep", type=Path, help="keep the data here, so a second run is quick")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        folder = (arguments.keep or Path(scratch)).absolute()
        folder.mkdir(parents=True, exist_ok=True)
        with contextlib.chdir(scratch), offline():
            missed = [miss for name in arguments.only or PARTS for miss in PARTS[name](folder)]
    if missed:
        sys.exit(f"\nMissed: {'; '.join(missed)}.")


@contextlib.contextmanager
def offline() -> Iterator[None]:
    """No key, and every service at an address that refuses connections."""
    for name in [name for name in os.environ if name.upper().startswith(_OUR_SETTINGS)]:
        del os.environ[name]
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        for name in ("OLLAMA_HOST", "WIKIPEDIA_BASE_URL", "DUCKDUCKGO_BASE_URL"):
            os.environ[name] = f"http://127.0.0.1:{closed.getsockname()[1]}"
        os.environ["PYTHONPATH"] = str(ROOT)
        yield


if __name__ == "__main__":
    main()
