"""`python -m research_agent` is the `research-agent` command."""

import sys

from research_agent.cli import main

if __name__ == "__main__":
    sys.exit(main())
