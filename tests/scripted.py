"""A model that is scripted by task. Unscripted tasks get the reply of an honest, literal model."""

import json
import re
import threading
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from core.evidence.text import sentences, terms
from core.models import prompting

PROMPTS = Path(prompting.__file__).parent / "prompts"
_OPENINGS = {
    path.read_text(encoding="utf-8").splitlines()[0]: path.stem for path in PROMPTS.glob("*.md")
}


@dataclass
class Text:
    """A reply exactly as the model wrote it."""

    content: str
    finish: str = "stop"
    thinking: str | None = None


@dataclass
class Call:
    messages: list
    request: object = None
    number: int = 0
    """Counted from 1 within its task."""

    @property
    def task(self):
        return _OPENINGS[self.messages[0]["content"].splitlines()[0]]

    @property
    def prompt(self):
        return "\n".join(message["content"] for message in self.messages[1:])

    @property
    def quoted(self):
        """Label to text, for each quoted block."""
        return dict(re.findall(r'<quoted id="([PEC]\d+)".*?>\n(.*?)\n</quoted>', self.prompt, re.S))

    def field(self, name):
        return re.search(rf"^{name}: (.*)", self.prompt, re.MULTILINE)[1]

    def label_of(self, words):
        return next(label for label, text in self.quoted.items() if words in text)


class Script:
    """Each keyword is a task, and its value a reply, a function of the call, or a list of those.

    A list is used up in order, and its last item repeats. None stands for the honest reply.
    """

    def __init__(self, **replies):
        self.replies = replies
        self._counts = Counter()
        self._lock = threading.Lock()

    def reply(self, call):
        with self._lock:
            self._counts[call.task] += 1
            call.number = self._counts[call.task]
        reply = self.replies.get(call.task)
        if isinstance(reply, list):
            reply = reply[min(call.number, len(reply)) - 1]
        if callable(reply):
            reply = reply(call)
        if reply is None:
            reply = HONEST[call.task](call)
        if isinstance(reply, dict):
            reply = json.dumps(reply)
        return Text(reply) if isinstance(reply, str) else reply


def plan_of(*steps):
    """A step is a question, or a dict of its fields."""
    fields = [{"question": step} if isinstance(step, str) else step for step in steps]
    return {"sub_questions": [{"queries": [step.get("question")], **step} for step in fields]}


def score_of(score, *missing):
    criteria = dict.fromkeys(["completeness", "accuracy", "coherence", "source_quality"], score)
    return {**criteria, "score": score, "missing_aspects": missing, "specific_feedback": "Noted."}


def fact(text, *cites, kind="fact"):
    return {"text": text, "kind": kind, "cites": cites}


def draft_of(*summary, **rest):
    return {"evidence_answers": "all", "summary": summary, **rest}


def honest_read(call):
    """Quotes the sentences that share the most words with the sub-question, if over half."""
    wanted = set(terms(call.field("Sub-question to answer")))
    found = [
        (len(wanted & set(terms(sentence))), label, sentence)
        for label, text in call.quoted.items()
        for sentence in sentences(text)
    ]
    best = max(shared for shared, _, _ in found)
    quotes = [{"passage": p, "quote": text} for n, p, text in found if n == best > len(wanted) / 2]
    return {"findings": quotes[:3], "answered": bool(quotes)}


def honest_write(call):
    # Reworded a little, so that the checker has something to check.
    quotes = call.quoted.items()
    return draft_of(*(fact(f"Reportedly, {text}", label) for label, text in quotes))


def vouch_for_all(call):
    numbers = re.findall(r"^(\d+)\. \[", call.prompt, re.MULTILINE)
    return {
        "verdicts": [{"claim": int(n), "supported": True, "reason": "Stated."} for n in numbers]
    }


def honest_replan(call):
    question = call.field("Question")
    return plan_of({"question": question, "queries": [f"{question} angle {call.number}"]})


HONEST = {
    "plan": lambda call: plan_of(call.field("Question")),
    "replan": honest_replan,
    "read": honest_read,
    "write": honest_write,
    "check": vouch_for_all,
    "recheck": lambda call: {"verdict": "rewords"},
    "compare": lambda call: {"implies": []},
    "fill": lambda call: {"blanks": []},
    "critique": lambda call: score_of(0.9),
    "small_cross": lambda call: {"answer": "unknown"},
}
