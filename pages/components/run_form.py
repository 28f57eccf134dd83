"""The question and a run's options, as fields that keep their values from page to page."""

import math

import streamlit as st

from core.records.options import (
    DEPTH_PRESETS,
    LIMIT_RANGES,
    Depth,
    Length,
    RunOptions,
    RunSettings,
)
from core.runs import choices
from core.runs.compare import REVISIONS_COMPARED
from core.runs.start import new_run_id
from core.runs.workspace import Workspace
from pages.components.source_form import (
    documents_input,
    fill_sources,
    filters_input,
    sources_input,
)
from pages.components.templating import show

DEPTHS: dict[Depth, str] = {"minimal": "Quick", "standard": "Standard", "deep": "Deep"}
LENGTHS: dict[Length, str] = {"auto": "Automatic", "brief": "Brief", "report": "Report"}

_LIMIT_HELP = {
    "max_plan_revisions": "How often it may make a new plan when its draft falls short.",
    "max_iterations": "How often it may search for one plan before it writes a draft.",
    "max_branches": "How many first plans it drafts before it picks one.",
    "max_cost": "The most it may spend on the model, in US dollars.",
    "max_seconds": "How long it may work.",
    "max_tokens": "How much the model may read and write. A token is a piece of a word.",
    "max_model_calls": "How often it may ask the model, retries included.",
    "max_searches": "How many searches it may send in all. A query counts once for each source.",
    "max_tool_calls": "How many times it may call a tool.",
    "max_computations": "How many sums it may work out. 0 switches calculations off.",
    "quality_threshold": "The score, from 0 to 1, at which it accepts its own draft.",
}
_FRACTIONAL_STEPS = {"max_cost": 0.05, "max_seconds": 30.0, "quality_threshold": 0.05}


def question_input() -> str:
    question = st.text_area(
        "Your question",
        key="question",
        placeholder="Type your question",
        height=110,
        label_visibility="collapsed",
        persist_state="session",
    )
    with st.container(key="examples", gap=None):
        st.caption("Or pick an example. These use the sample library, so they work offline.")
        for number, example in enumerate(choices.example_questions()):
            st.button(
                example,
                key=f"example-{number}",
                type="tertiary",
                icon=":material/north_west:",
                on_click=_use_example,
                args=(example,),
            )
    return question


def options_input(workspace: Workspace, *, comparing: bool = False) -> dict[str, object]:
    """The values as typed, for `RunOptions.parse`."""
    left, right = st.columns(2)
    with left:
        model = _model_input(workspace)
    with right:
        sources = sources_input(workspace)
    docs = documents_input(workspace, sources)
    st.session_state.setdefault("depth", workspace.saved.defaults.depth)
    st.session_state.setdefault("length", "auto")
    left, right = st.columns(2)
    depth = left.segmented_control(
        "Depth",
        DEPTHS,
        format_func=DEPTHS.__getitem__,
        key="depth",
        required=True,
        help="Quick makes one pass. Standard may try again twice. Deep weighs several plans "
        "and searches more. Advanced shows the exact limits.",
        width="stretch",
        persist_state="session",
    )
    length = right.segmented_control(
        "Length",
        LENGTHS,
        format_func=LENGTHS.__getitem__,
        key="length",
        required=True,
        help="Automatic lets the question decide. A report is written section by section.",
        width="stretch",
        persist_state="session",
    )
    filters = filters_input()
    with st.expander("Advanced"):
        limits = _limits_input(depth or "standard", comparing)
    chosen = {"model": model, "search": sources, "docs": docs, "depth": depth, "length": length}
    return {**chosen, **filters, **limits}


def form_id(form: str, clicked: bool) -> str:
    """The same id until the form is next drawn without a click, so a double click starts one."""
    key = f"next_{form}_id"
    if not clicked or key not in st.session_state:
        st.session_state[key] = new_run_id()
    return str(st.session_state[key])


def show_most_cost(workspace: Workspace, options: RunOptions) -> None:
    show_cost_ceiling("run", choices.most_cost_usd(workspace, options), options)


def show_cost_ceiling(noun: str, usd: float | None, options: RunOptions) -> None:
    if usd is None:
        text = f"The most this {noun} can cost is unknown, because this model's price is not known."
    elif usd == 0:
        text = f"This {noun} costs nothing in model calls."
    else:
        rounded_up = math.ceil(round(usd * 100, 6)) / 100
        text = f"This {noun} can cost at most ${rounded_up:,.2f} in model calls."
    if "tavily" in options.search:
        text += " Tavily searches use your Tavily credits, which are counted apart."
    show("aside", text=text)


def fill_form(question: str, settings: RunSettings) -> None:
    """Set every field to what a past run used."""
    presets = _presets(settings.depth)
    used = settings.model_dump() | ({} if settings.computation else {"max_computations": 0})
    st.session_state.update(
        {name: None if used[name] == presets[name] else used[name] for name in LIMIT_RANGES},
        question=question,
        model=settings.model,
        depth=settings.depth,
        length=settings.length,
        review_plan=settings.review_plan,
    )
    fill_sources(settings)


def forget_choices() -> None:
    """After a change in Settings, so that the form starts from it."""
    for key in ("model_names", "model", "sources", "depth"):
        st.session_state.pop(key, None)


def model_names(workspace: Workspace) -> list[str]:
    # Listing asks each service, so it is done once a visit and never holds up a click.
    if "model_names" not in st.session_state:
        st.session_state["model_names"] = [one.name for one in choices.model_choices(workspace)]
    return list(st.session_state["model_names"])


def _use_example(question: str) -> None:
    st.session_state.update(question=question, sources=list(choices.EXAMPLE_SOURCES))


def _model_input(workspace: Workspace) -> str | None:
    labels = {name: choices.model_label(name) for name in model_names(workspace)}
    if "model" not in st.session_state:
        st.session_state["model"] = choices.default_model(workspace)
    if typed := st.session_state["model"]:
        labels.setdefault(typed, typed)
    return st.selectbox(
        "Model",
        labels,
        format_func=lambda name: labels.get(name, name),
        key="model",
        accept_new_options=True,
        help="Pick one, or type another as `openai:NAME` or `ollama:NAME` and press Enter. "
        "Reload the page to list a model that you have just installed.",
        persist_state="session",
    )


def _limits_input(depth: Depth, comparing: bool) -> dict[str, float | None]:
    st.caption("A run never passes these limits. An empty box uses the value shown in grey.")
    presets = _presets(depth) | ({"max_plan_revisions": REVISIONS_COMPARED} if comparing else {})
    limits: dict[str, float | None] = {}
    with st.container(horizontal=True, key="limits"):
        for name, explanation in _LIMIT_HELP.items():
            label, lowest, highest = LIMIT_RANGES[name]
            # No bounds on the field: it would quietly keep its old value and let the run start.
            limits[name] = st.number_input(
                label,
                value=None,
                step=_FRACTIONAL_STEPS.get(name, 1),
                format="%g" if name in _FRACTIONAL_STEPS else "%d",
                key=name,
                placeholder=_placeholder(name, presets[name]),
                help=f"{explanation} From {lowest:,} to {highest:,} (`{name}`).",
                persist_state="session",
            )
    return limits


def _placeholder(name: str, preset: float | None) -> str:
    if preset is None:
        return "No limit"
    return f"{preset:g} a source" if name == "max_searches" else f"{preset:g}"


def _presets(depth: Depth) -> dict[str, float | None]:
    return RunSettings().model_dump(include=set(LIMIT_RANGES)) | DEPTH_PRESETS[depth]
