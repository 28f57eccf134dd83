"""A draft's prose with its verdicts, in the form that editing works on."""

from dataclasses import dataclass, replace

from core.graph.citations import Cited
from core.records.roles import Verdict

ORPHANED = "It refers back to a sentence that was removed."


@dataclass(eq=False)
class Line:
    """One sentence or table cell."""

    cited: Cited
    verdict: Verdict
    is_mended: bool = False

    @property
    def text(self) -> str:
        return self.cited.sentence.text

    @property
    def stays(self) -> bool:
        return self.verdict.supported

    @property
    def is_link(self) -> bool:
        return self.cited.sentence.kind == "connective"

    def remove(self, reason: str = ORPHANED) -> None:
        if self.stays:
            self.verdict = Verdict(supported=False, reason=reason)

    def reword(self, text: str) -> None:
        sentence = self.cited.sentence.model_copy(update={"text": text})
        self.cited = replace(self.cited, sentence=sentence, statement=text)
        self.is_mended = True


Paragraph = list[Line]
