"""One search, and one call over its top three passages."""

from benchmarks.designs.catalog import Answer, Setup
from benchmarks.designs.services import Services, ShortAnswer, prompt


def answer(question: str, setup: Setup) -> Answer:
    services = Services(setup)
    passages = "\n".join(services.search(question))
    reply = services.ask(prompt("answer", text=passages, question=question), ShortAnswer)
    return services.conclude(reply.answer if reply else "")
