"""Opening a data folder, and timing."""

import os
import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from core.runs.workspace import Workspace, open_workspace


class Timing(NamedTuple):
    clock_ms: float
    processor_ms: float
    """Less disturbed by other programs."""


def workspace_at(home: Path) -> Workspace:
    """From now on, pages and new processes use this folder too."""
    os.environ["RESEARCH_AGENT_HOME"] = str(home)
    return open_workspace()


def timed(action: Callable[[], object]) -> Timing:
    clock, processor = time.perf_counter(), time.process_time()
    action()
    return Timing(1000 * (time.perf_counter() - clock), 1000 * (time.process_time() - processor))
