"""Code's half of verification: each sentence is tied to stored quotes that do not contradict it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from core.evidence.attribution import wrong_owner, wrong_result
from core.evidence.figures import find_figures
from core.evidence.instructions import OMISSION
from core.evidence.mismatch import find_mismatch, known_name_words, stated_results
from core.evidence.names import find_names
from core.evidence.overlap import wording_share
from core.evidence.presence import unsupported_figure, unsupported_name
from core.evidence.text import sentences, words
from core.graph.findings import quote_as_evidence
from core.graph.state import State
from core.records.answer import Sentence
from core.records.evidence import Computation, Evidence

# A model's own citation marks and addresses. Real ones are added later, from stored evidence.
_REFERENCE = re.compile(
    r"\s*(?:\[\^?[A-Za-z]?\d+(?:\s*[,;–-]\s*[A-Za-z]?\d+)*\]|\([EC]\d+(?:,\s*[EC]\d+)*\)"
    r"|[(<]?(?:https?://|www\.)[^\s)>]*[^\s)>.,;][)>]?)"
)
_LOWEST_SHARE_TO_REATTACH = 0.6
_BLANK_CELL = re.compile(r"\W*|n/?a|unknown|not (?:stated|found|specified|given|covered)\.?", re.I)
_COMPARISON = re.compile(
    r"\b(?:than|unlike|compared|versus|vs|against|over|after|before|behind|ahead|beats?)\b", re.I
)


@dataclass(frozen=True)
class Cited:
    sentence: Sentence
    statement: str
    """The sentence, or a table cell together with its row and column."""
    evidence: list[Evidence]
    computations: list[Computation]
    veto: str | None = None
    reattached: bool = False


def without_references(text: str, quoted: str = "") -> str:
    return _REFERENCE.sub(lambda m: m[0] if m[0].strip() in quoted else "", text).strip()


class Citer:
    def __init__(self, state: State) -> None:
        self._question = state.question
        self._round = state.round
        self._evidence = {item.id: item for item in state.research_data}
        self._computations = {one.id: one for one in state.computations if one.result is not None}
        self._names = known_name_words(state.question, state.research_data)
        passages = (f"{item.title}\n\n{item.passage}" for item in state.research_data)
        self._everything = "\n\n".join([state.question, *dict.fromkeys(passages)])

    def cite(self, sentence: Sentence, row: str = "", column: str = "") -> Cited:
        sums = [self._computations[i] for i in sentence.computation_ids if i in self._computations]
        ids = [*sentence.evidence_ids, *(i for one in sums for i in one.evidence_ids)]
        evidence = [self._evidence[i] for i in dict.fromkeys(ids) if i in self._evidence]
        text = without_references(sentence.text, " ".join(item.quote for item in evidence))
        if (row or column) and not evidence and _BLANK_CELL.fullmatch(text):
            text = ""  # Owning up to a gap is not a false claim.
        statement = f"{row}, {column}: {text}" if row or column else text
        kind = "computed" if sums and sentence.kind != "inference" else sentence.kind
        if kind == "connective" and not self._states_a_fact(text):
            return Cited(Sentence(text=text, kind=kind), statement, [], [])
        if kind == "connective" or (kind == "computed" and not sums):
            kind = "fact"

        veto = self._veto(kind, text, statement, evidence, sums)
        better = self._reattach(text, statement, evidence) if veto and kind == "fact" else None
        evidence = better or evidence
        cited = Sentence(
            text=text,
            kind=kind,
            evidence_ids=[item.id for item in evidence],
            computation_ids=[one.id for one in sums],
        )
        return Cited(cited, statement, evidence, sums, None if better else veto, bool(better))

    def label(self, text: str) -> str:
        """A heading or table label, or nothing if it brings in a figure of its own."""
        text = without_references(text, self._question)
        return "" if unsupported_figure(text, self._everything) else text

    def _states_a_fact(self, text: str) -> bool:
        has_figure = any(not figure.spelled for figure in find_figures(text))
        return has_figure or unsupported_name(text, self._everything, self._names) is not None

    def _veto(
        self,
        kind: str,
        text: str,
        statement: str,
        evidence: Sequence[Evidence],
        sums: Sequence[Computation],
    ) -> str | None:
        if not evidence:
            return "It cites nothing that was found."
        # What a cell lists starts afresh after each separator, capital letter and all.
        wording = text if statement == text else re.sub(r"(?:;| /) (?=[A-Z])", ". ", text)
        about = self._with_subjects(wording, statement.removesuffix(text))
        labelled = f"{statement.removesuffix(text).replace(',', '')}{text}"
        if sums and (veto := wrong_result(labelled, list(self._computations.values()))):
            return veto
        if kind == "inference":
            return self._inference_veto(wording, about, evidence, sums)
        veto = find_mismatch(wording, evidence, sums, self._names, self._question)
        if veto or about == wording:
            return veto
        return find_mismatch(about, evidence, sums, self._names, self._question)

    def _inference_veto(
        self, wording: str, about: str, evidence: Sequence[Evidence], sums: Sequence[Computation]
    ) -> str | None:
        given = [self._question, stated_results(sums)]
        quotes = "\n\n".join([*given, *(f"{e.title}\n\n{e.quote}" for e in evidence)])
        passages = "\n\n".join(f"{item.title}\n\n{item.passage}" for item in evidence)
        new = unsupported_figure(wording, quotes)
        if new := new or unsupported_name(wording, f"{quotes}\n\n{passages}", self._names):
            return f"It brings in “{new}”, which the cited facts do not."
        # A comparison sets one thing's figure beside another's name, and advice the user's.
        if sums or _COMPARISON.search(wording) or find_figures(self._question):
            return None
        if other := unsupported_name(about.removesuffix(wording), passages, self._names):
            return f"The cited facts are not about {other}."
        return wrong_owner(about, evidence, self._names)

    def _with_subjects(self, text: str, labels: str) -> str:
        """A cell's row and column say what its figures are claimed for."""
        if not labels or not find_figures(text):
            return text
        labels = re.sub(r"\([^()]*\)", "", labels)
        titles = [item.title for item in self._evidence.values()]
        subjects = [
            name
            for name in find_names(labels, self._names)
            if name in self._question
            or (set(words(name)) <= self._names and any(name in title for title in titles))
        ]
        return f"For {' '.join(subjects)} {text}" if subjects else text

    def _reattach(self, text: str, statement: str, cited: list[Evidence]) -> list[Evidence] | None:
        """Quotes from stored passages that do support the sentence, if there are any."""
        candidates = dict(self._evidence)
        for item in self._evidence.values():
            for quote in sentences(item.passage):
                if quote != OMISSION:
                    other = quote_as_evidence(item, item.passage, quote, self._round)
                    candidates.setdefault(other.id, other)

        def share(items: list[Evidence]) -> float:
            return wording_share(statement, " ".join(f"{e.title} {e.quote}" for e in items))

        likeliest = sorted(candidates.values(), key=lambda item: -share([item]))[:4]
        options = [[item] for item in likeliest]
        options += [[*cited, item] for item in likeliest if cited and item not in cited]
        for option in options:
            if share(option) >= _LOWEST_SHARE_TO_REATTACH and not self._veto(
                "fact", text, statement, option, []
            ):
                return option
        return None
