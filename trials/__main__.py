"""Run the trials, print their figures, and exit with 1 if one does not hold."""

import argparse
import contextlib
import os
import sys
import tempfile
import time
from pathlib import Path

from trials import crowd, faults, kills, stop, workers
from trials.bench import Result, open_bench

_ROOT = Path(__file__).resolve().parent.parent
_TRIALS = {"crowd": crowd, "stop": stop, "kills": kills, "faults": faults, "workers": workers}


def parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="python -m trials", description=__doc__)
    parser.add_argument("--only", choices=_TRIALS, action="append", help="one trial; repeatable")
    parser.add_argument("--seed", type=int, default=1, help="decides the faults and budgets")
    parser.add_argument("--small", action="store_true", help="a few runs of each, and no timing")
    parser.add_argument(
        "--postgres",
        action="store_true",
        help="also the trial of several workers, on an installed PostgreSQL",
    )
    return parser


def main() -> int:
    arguments = parser().parse_args()
    names = arguments.only or [n for n in _TRIALS if n != "workers" or arguments.postgres]
    # Workers must find this folder after the move below, which leaves any .env file behind.
    os.environ["PYTHONPATH"] = str(_ROOT)
    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder,
        contextlib.chdir(folder),
    ):
        held = [_try(name, Path(folder, name), arguments) for name in names]
    return 0 if all(held) else 1


def _try(name: str, home: Path, arguments: argparse.Namespace) -> bool:
    trial, started = _TRIALS[name], time.monotonic()
    settings = getattr(trial, "SETTINGS", {})
    with open_bench(home, arguments.seed, arguments.small, **settings) as bench:
        try:
            result = trial.run(bench)
        except TimeoutError as error:
            result = Result(problems=[str(error)])
    verdict = "FAILED" if result.problems else "holds"
    print(f"{name}: {verdict} ({time.monotonic() - started:.0f} s)")
    for line in [*(f"{k}: {v}" for k, v in result.figures.items()), *result.problems]:
        print(f"  {line}", flush=True)
    return not result.problems


if __name__ == "__main__":
    sys.exit(main())
