"""What the manual's examples take for granted: files, past runs, a model and a search service."""

import json
from contextlib import contextmanager
from pathlib import Path

from core.records.options import RunOptions
from core.runs.foreground import run_to_end
from core.runs.start import new_run
from core.runs.workspace import open_workspace
from tests.agent.tooling import OVER_STDIO, configure
from tests.scripted import Script
from tests.servers import OllamaServer, OpenAIServer, TavilyServer

RUN_IDS = ("ID", "OTHER")
QUESTION, PAGE = "How long is the Kestrel Bay pier?", "The Kestrel Bay pier is 410 m long."

_QUESTIONS = [
    {"id": "1", "question": QUESTION, "answers": ["410 m"], "supporting": ["pier"]},
    {"id": "2", "question": "Who built the mill?", "answerable": False, "kind": "evidence_removed"},
]
_CLAIMS = [
    {"claim": claim, "source": PAGE, "supported": claim == PAGE}
    for claim in (PAGE, PAGE.replace("410", "140"))
]
_FILES = {
    "questions.csv": f"question,answer\n{QUESTION},410 m\n",
    "quotes/alder.md": "Alder is the cheapest supplier, at $40 a crate.",
    "reports/pier.md": PAGE,
    "home/glossary.json": json.dumps({"Fathom": "A fathom is a depth of six feet."}),
    "DATA/support/claims.jsonl": "".join(f"{json.dumps(row)}\n" for row in _CLAIMS),
    **{
        f"DATA/{folder}/{name}.jsonl": "".join(f"{json.dumps(row)}\n" for row in rows)
        for folder in ("singlehop", "multihop", "conflict")
        for name, rows in (("questions", _QUESTIONS), ("corpus", [{"id": "pier", "text": PAGE}]))
    },
}


class _AzureServer(OpenAIServer):
    """OpenAI's protocol, with the version in the address."""

    @property
    def environment(self):
        return {"AZURE_OPENAI_ENDPOINT": self.url, "AZURE_OPENAI_API_KEY": "dummy-0123456789"}

    def respond(self, request):
        request.path = request.path.partition("?")[0]
        return super().respond(request)


@contextmanager
def standing_in(page, home, monkeypatch):
    """Fills the current folder, and points every service at a loopback server."""
    for name, text in _FILES.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(text, encoding="utf-8")
    if "mcp:sales" in page.text:
        configure(home, OVER_STDIO, tools=["targets"])
    with (
        OpenAIServer(Script(restate={"question": QUESTION})) as openai,
        OllamaServer() as ollama,
        _AzureServer() as azure,
        TavilyServer({"Pier": PAGE}) as tavily,
    ):
        ollama.installed["NAME"] = ["completion"]
        for server in (openai, ollama, azure, tavily):
            for name, value in server.environment.items():
                monkeypatch.setenv(name, value)
        monkeypatch.setenv("RESEARCH_AGENT_PRICES", "openai:NAME=1/4")
        workspace, options = open_workspace(), RunOptions(model="builtin", docs=["reports"])
        for run_id in set(RUN_IDS) & set(page.text.replace(".", " ").split()):
            run_to_end(workspace, new_run(workspace, QUESTION, options, run_id))
        yield workspace
