"""Set up Research Agent in .venv and start it. Needs nothing but Python.

python run.py             open the dashboard
python run.py ask "..."   any other research-agent command
python run.py test        run the tests; further arguments go to pytest
"""

import hashlib
import os
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).absolute().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
OLDEST_PYTHON = (3, 11)
IN_TWO_PROCESSES = ["--numprocesses=2", "--dist=worksteal"]


def main() -> int:
    if sys.version_info < OLDEST_PYTHON:
        sys.exit("This Python is too old; install Python 3.11 or later from python.org.")
    arguments = sys.argv[1:]
    make_environment()
    install("requirements.txt")
    if arguments[:1] == ["test"]:
        install("requirements-dev.txt")
        os.chdir(ROOT)
        return hand_over(["-m", "pytest", *(arguments[1:] or IN_TWO_PROCESSES)])
    # Not by changing folder, so that the user's paths and .env are found where they are.
    os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, [str(ROOT), os.getenv("PYTHONPATH")]))
    return hand_over(["-P", "-m", "research_agent", *arguments])


def make_environment() -> None:
    # The environment's pip is the last thing to be made, so a set-up that was cut short shows.
    if not (PYTHON.exists() and any(PYTHON.parent.glob("pip*"))):
        step(
            "Making a Python environment in .venv",
            [sys.executable, "-m", "venv", str(VENV)],
            "check that this folder is writable; on Debian or Ubuntu, install python3-venv",
        )


def install(requirements: str) -> None:
    digest = hashlib.sha256((ROOT / requirements).read_bytes()).hexdigest()
    stamp = VENV / f"{requirements}.installed"
    if stamp.exists() and stamp.read_text(encoding="ascii") == digest:
        return
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    step(
        f"Installing {requirements}, which takes a few minutes the first time",
        [*pip, "--requirement", str(ROOT / requirements)],
        "check the internet connection and try again",
    )
    stamp.write_text(digest, encoding="ascii")


# The types are quoted so that an old Python gets as far as being told that it is too old.
def step(doing: str, command: "list[str]", remedy: str) -> None:
    # Standard output is kept for the command itself, which may be printing JSON.
    print(f"{doing}...", file=sys.stderr, flush=True)
    if subprocess.call(command, stdout=sys.stderr):
        sys.exit(f"That step failed; {remedy}.")


def hand_over(arguments: "list[str]") -> int:
    command = [str(PYTHON), *arguments]
    if os.name != "nt":
        os.execv(command[0], command)
    # Windows cannot replace a process. Ctrl-C reaches the child too, which decides what to do.
    signal.signal(signal.SIGINT, lambda *_: None)
    return subprocess.call(command)


if __name__ == "__main__":
    try:
        sys.exit(main())
    except KeyboardInterrupt:
        sys.exit(130)
