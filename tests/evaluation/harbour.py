"""The pages, questions and scripted replies that the comparing tests share."""

import re

from core.records.experiment import Question
from core.records.options import RunOptions
from tests.scripted import honest_write, plan_of, score_of
from tests.servers import OpenAIServer

PAGES = {
    "Kestrel pier": "The Kestrel pier is 410 m long.",
    "Alder mill": "The Alder mill opened in 1887.",
}
EASY = "How long is the Kestrel pier?"
HARD = "When did the Alder mill open? How long is the Kestrel pier?"
QUESTIONS = [
    Question(id="pier", question=EASY, answers=["410 m"]),
    Question(id="mill", question=HARD, answers=["1887"]),
    Question(id="moon", question="Where is the lunar lighthouse?", answerable=False),
]
OPTIONS = RunOptions(model=OpenAIServer.model, max_iterations=1)
FLAGS = ("--model", OpenAIServer.model, "--max-iterations", "1")


def replan_for_the_mill(call):
    if "mill" in call.field("Question"):
        return plan_of({"question": "When did the Alder mill open?", "queries": ["Alder mill"]})
    return None


def write_short(call):
    figures = re.findall(r"1887|410 m", " ".join(call.quoted.values()))
    return honest_write(call) | {"short_answer": min(figures, default=None)}


def score_by_coverage(call):
    lacks_the_mill = "mill" in call.field("Question") and "1887" not in call.prompt
    return score_of(0.4, "When the mill opened") if lacks_the_mill else score_of(0.9)
