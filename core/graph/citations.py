"""Code's half of verification: each sentence is tied to stored quotes that do not contradict it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from core.evidence.attribution import wrong_result
from core.evidence.figures import find_figures
from core.evidence.grounds import shown_text
from core.evidence.inferences import find_addition
from core.evidence.instructions import OMISSION
from core.evidence.label_units import with_unit
from core.evidence.language import guess_language, shares_names_with
from core.evidence.lists import titled_quote, with_lead_in
from core.evidence.marks import without_references
from core.evidence.mismatch import find_mismatch, known_name_words
from core.evidence.model_numbers import amount_from_a_name
from core.evidence.names import find_names
from core.evidence.negation import is_negated
from core.evidence.overlap import holds_phrase, missing_terms, wording_share
from core.evidence.page_dates import without_page_dates
from core.evidence.presence import unsupported_figure, unsupported_name
from core.evidence.result_scales import as_they_read
from core.evidence.results import without_results, wrong_currency
from core.evidence.stated_limits import without_limits
from core.evidence.text import sentences, terms, words
from core.evidence.titles import in_sentence_case
from core.graph.findings import quote_as_evidence
from core.graph.open_cells import owns_up_to_a_gap
from core.graph.state import State
from core.records.answer import Sentence
from core.records.evidence import Computation, Evidence

_LOWEST_SHARE_TO_REATTACH = 0.6
_MOST_WORDS_IN_A_LINK = 6
_UNCITED = "It cites nothing that was found."


@dataclass(frozen=True)
class Cited:
    sentence: Sentence
    statement: str
    """The sentence, or a table cell together with its row and column."""
    evidence: list[Evidence]
    computations: list[Computation]
    veto: str | None = None
    reattached: bool = False
    row: str = ""


def cell_statement(row: str, column: str, cell: str) -> str:
    return f"{row}, {column}: {cell}"


def _from_a_name(amount: str, evidence: Sequence[Evidence]) -> str | None:
    return amount_from_a_name(amount, evidence, shown_text(amount, evidence))


class Citer:
    def __init__(self, state: State) -> None:
        self._question = state.question
        self._round = state.round
        self._has_gaps = any(step.progress != "answered" for step in state.plan.first_steps)
        self._evidence = {item.id: item for item in state.research_data}
        self._computations = {one.id: one for one in state.computations if one.result is not None}
        self._names = known_name_words(state.question, state.research_data)
        passages = (f"{item.title}\n\n{item.passage}" for item in state.research_data)
        self._everything = "\n\n".join([state.question, *dict.fromkeys(passages)])

    def cite(self, sentence: Sentence, row: str = "", column: str = "") -> Cited:
        cited = self._as_written(sentence, row, column)
        if not cited.veto or cited.computations:
            return cited
        sums = self._sums_used(cited)
        quotes = self._other_lines_used(cited) if sentence.kind == "inference" else []
        if not (sums or quotes):
            return cited
        # The writer used these, and did not cite them.
        meant = {"computation_ids": sums, "evidence_ids": [*sentence.evidence_ids, *quotes]}
        mended = self._as_written(sentence.model_copy(update=meant), row, column)
        return cited if mended.veto else replace(mended, reattached=True)

    def label(self, text: str) -> str:
        """Words that cite nothing, or nothing if they bring in a figure of their own."""
        text = without_references(text, self._question)
        return "" if unsupported_figure(text, self._everything) else text

    def _as_written(self, sentence: Sentence, row: str, column: str) -> Cited:
        sums = [self._computations[i] for i in sentence.computation_ids if i in self._computations]
        ids = [*sentence.evidence_ids, *(i for one in sums for i in one.evidence_ids)]
        evidence = [self._evidence[i] for i in dict.fromkeys(ids) if i in self._evidence]
        text = without_references(sentence.text, " ".join(item.quote for item in evidence))
        statement = cell_statement(row, column, text) if row or column else text
        kind = "computed" if sums and sentence.kind != "inference" else sentence.kind
        if row or column:
            if not text.strip("-–— ") or (not evidence and self._has_no_quote(text, statement)):
                return self._blanked(text, statement, row)
            kind = "fact" if kind == "connective" else kind
        if kind == "connective" and not self._states_a_fact(text):
            return Cited(Sentence(text=text, kind=kind), statement, [], [], self._too_wordy(text))
        if kind == "connective" or (kind == "computed" and not sums):
            kind = "fact"

        sums = as_they_read(sums, evidence, statement)
        veto = self._veto(kind, text, statement, evidence, sums)
        better = self._reattach(text, statement, evidence) if veto and kind == "fact" else None
        evidence = better or evidence
        cited = Sentence(
            text=text,
            kind=kind,
            evidence_ids=[item.id for item in evidence],
            computation_ids=[one.id for one in sums],
        )
        return Cited(cited, statement, evidence, sums, None if better else veto, bool(better), row)

    def _sums_used(self, cited: Cited) -> list[str]:
        """Empty if it names something that they were not worked out for."""
        sums = [one for one in self._computations.values() if self._gives_result_of(cited, one)]
        if not sums:
            return []
        workings = "\n\n".join(map(self._working_and_quotes, sums))
        named = f"{cited.row}: {cited.sentence.text}" if cited.row else cited.sentence.text
        return [] if unsupported_name(named, workings, self._names) else [one.id for one in sums]

    def _working_and_quotes(self, computation: Computation) -> str:
        quotes = (item for item in self._evidence.values() if item.id in computation.evidence_ids)
        return "\n\n".join([str(computation), *map(titled_quote, quotes)])

    def _gives_result_of(self, cited: Cited, computation: Computation) -> bool:
        """A figure that a passage has too may be that passage's, and is checked as such."""
        sums = as_they_read([computation], list(self._evidence.values()), cited.statement)
        is_stated = any(
            without_results(figure.text, sums) != figure.text
            and unsupported_figure(figure.text, self._everything)
            for figure in find_figures(cited.sentence.text)
        )
        about = f"{self._question} {self._working_and_quotes(computation)}"
        return is_stated and wording_share(cited.statement, about) >= _LOWEST_SHARE_TO_REATTACH

    def _other_lines_used(self, cited: Cited) -> list[str]:
        """Quotes with a figure that a conclusion lacks. Only from pages that it does cite."""
        shown = "\n\n".join(map(titled_quote, cited.evidence))
        figures = [one.text for one in find_figures(cited.sentence.text)]
        lacking = [one for one in figures if unsupported_figure(one, shown)]
        pages = {item.source_id for item in cited.evidence}
        return [
            item.id
            for item in self._evidence.values()
            if item.source_id in pages
            and not all(unsupported_figure(one, item.quote) for one in lacking)
            and self._shares_a_subject(cited.statement, item)
        ]

    def _shares_a_subject(self, statement: str, item: Evidence) -> bool:
        """A page may be on several things. A line that names none is on that of the title."""
        subjects = find_names(item.quote, self._names) or terms(item.title)
        return any(not missing_terms(subject, statement) for subject in subjects)

    def _blanked(self, cell: str, statement: str, row: str) -> Cited:
        """Owning up to a gap is no false claim. A language that code cannot read may do so."""
        if owns_up_to_a_gap(cell) or guess_language(cell, self._question) == "other":
            return Cited(Sentence(text="", kind="connective"), statement, [], [])
        return Cited(Sentence(text=cell), statement, [], [], _UNCITED, row=row)

    def _has_no_quote(self, cell: str, statement: str) -> bool:
        """Of an uncited cell. One with a figure of its own is left to the checks on figures."""
        if unsupported_figure(cell, f"{statement.removesuffix(cell)}\n\n{self._question}"):
            return False
        # Unless the writer only forgot the citation.
        found = self._reattach(cell, statement, []) or []
        return not any(holds_phrase(item.quote, cell) for item in found)

    def _states_a_fact(self, text: str) -> bool:
        has_names = shares_names_with(text, [self._question], self._question)
        return bool(
            any(not figure.may_count_a_list for figure in find_figures(text))
            or unsupported_figure(text, self._everything)
            or (has_names and unsupported_name(text, self._everything, self._names))
        )

    def _too_wordy(self, link: str) -> str | None:
        """A link has no citation, so nothing is lost with it, and a long one may hide a claim."""
        subjects = " ".join([self._question, *(item.title for item in self._evidence.values())])
        is_long = len(missing_terms(link, subjects)) > _MOST_WORDS_IN_A_LINK
        return "It says too much to be only a link." if is_long else None

    def _veto(
        self,
        kind: str,
        text: str,
        statement: str,
        evidence: Sequence[Evidence],
        sums: Sequence[Computation],
    ) -> str | None:
        if not evidence:
            return _UNCITED
        evidence = [with_lead_in(item) for item in evidence]
        labels = statement.removesuffix(text)
        text = without_limits(without_page_dates(text, evidence), sums, self._question)
        wording = self._as_prose(text) if labels else text
        about = self._with_subjects(wording, labels)
        labelled = f"{labels.replace(',', '')}{text}"
        if sums and (veto := wrong_result(labelled, list(self._computations.values()))):
            return veto
        if veto := wrong_currency(text, evidence, sums, self._question):
            return veto
        if veto := self._translated_for_another(text, evidence):
            return veto
        amount = with_unit(text, labels)
        if amount != text and not sums and (veto := _from_a_name(amount, evidence)):
            return veto
        if kind == "inference":
            added = find_addition(wording, about, evidence, sums, self._names, self._question)
            return added or (None if sums else self._guessed(text, evidence))
        veto = find_mismatch(wording, evidence, sums, self._names, self._question)
        if veto or about == wording:
            return veto
        return find_mismatch(about, evidence, sums, self._names, self._question)

    def _guessed(self, text: str, evidence: Sequence[Evidence]) -> str | None:
        """Told that a part was not found, a writer may conclude it anyway from what came close."""
        if not self._has_gaps or is_negated(text) or any(item.answers for item in evidence):
            return None
        return "It is a guess: none of its quotes answers any part of the question."

    def _as_prose(self, cell: str) -> str:
        # What a cell lists starts afresh after each separator, capital letter and all.
        items = re.split(r"(?:;| /) (?=[A-Z])", cell)
        return ". ".join(in_sentence_case(item, self._everything, self._names) for item in items)

    def _translated_for_another(self, text: str, evidence: Sequence[Evidence]) -> str | None:
        """Names go unchecked in a translation, but not another page's title, spelled as it is."""
        if not find_figures(text) or guess_language(text) == "en":
            return None
        cited = "\n\n".join(f"{item.title}\n\n{item.passage}" for item in evidence)
        for item in self._evidence.values():
            if item.title in text and item.title and not holds_phrase(cited, item.title):
                return f"The name “{item.title}” is not in the quoted passage."
        return None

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
            return wording_share(statement, " ".join(map(titled_quote, items)))

        likeliest = sorted(candidates.values(), key=lambda item: -share([item]))[:4]
        options = [[item] for item in likeliest]
        options += [[*cited, item] for item in likeliest if cited and item not in cited]
        # If the line that it most resembles rules it out, a lesser likeness must not let it in.
        least = max(_LOWEST_SHARE_TO_REATTACH, share(likeliest[:1]))
        for option in options:
            if share(option) >= least and not self._veto("fact", text, statement, option, []):
                return option
        return None
