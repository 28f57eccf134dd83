"""The trials of reliability, in a small seeded version."""

import subprocess
import sys


def test_every_trial_holds():
    command = [sys.executable, "-m", "trials", "--small"]

    trials = subprocess.run(command, capture_output=True, encoding="utf-8", check=False)

    assert (trials.returncode, trials.stderr) == (0, ""), trials.stdout + trials.stderr
    assert trials.stdout.count(": holds") == 4
