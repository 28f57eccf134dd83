"""A card for each service on the Settings page: how it stands, and a form to set it up."""

from typing import NamedTuple

import streamlit as st

from core.errors import ResearchError
from core.records.backends import Diagnosis
from core.runs import setup
from core.runs.workspace import Workspace
from core.settings import Service
from pages.components.badges import Badge
from pages.components.notices import show_diagnosis, show_problem
from pages.components.run_form import forget_choices
from pages.components.templating import show
from pages.components.text import show_aside
from pages.components.working import ProgressBar


class _Words(NamedTuple):
    title: str
    text: str
    link: str
    address_label: str
    address_example: str


_WORDS: dict[Service, _Words] = {
    "openai": _Words(
        "OpenAI, or a compatible server",
        "Strong models, paid for by use. Get a key at",
        "https://platform.openai.com/api-keys",
        "A compatible server's address",
        "Leave empty for OpenAI",
    ),
    "ollama": _Words(
        "Ollama",
        "Free models that run on your own computer, more slowly. Get it at",
        "https://ollama.com/download",
        "Ollama's address",
        "Leave empty for this computer",
    ),
    "tavily": _Words(
        "Tavily",
        "A web search made for research. A test uses one credit. Get a key at",
        "https://app.tavily.com",
        "",
        "",
    ),
    "searxng": _Words(
        "SearXNG",
        "A web search that you host yourself. It takes DuckDuckGo's place.",
        "",
        "SearXNG's address",
        "http://localhost:8080",
    ),
}
_KEY_BADGES: dict[setup.KeyState, Badge] = {
    "saved": Badge("Key saved", "good"),
    "environment": Badge("Key set outside this page", "good"),
    "enter_again": Badge("Enter the key again", "mixed"),
}


def show_service(workspace: Workspace, service: Service) -> None:
    status = setup.service_status(workspace, service)
    # OpenAI itself needs a key wherever it is, but a server whose address was saved may not.
    has_address = status.address and (status.key == "not_needed" or not status.address_fixed)
    badge = _KEY_BADGES.get(status.key) or (
        Badge("Address set", "good") if has_address else Badge("Not set up", "quiet")
    )
    with st.container(border=True, key=f"service-{service}"):
        _show_header(service, badge)
        _show_form(workspace, service, status)
        _show_outcome(service)


def show_ollama(workspace: Workspace) -> None:
    ollama = setup.ollama_status(workspace)
    with st.container(border=True, key="service-ollama"):
        _show_header(
            "ollama", Badge("Running", "good") if ollama.up else Badge("Not running", "quiet")
        )
        if not ollama.up:
            st.write("Install Ollama and open it, then check again.")
            st.button("Check again", key="check_ollama", on_click=forget_choices)
        else:
            if ollama.models:
                show("chips", name="Installed models", items=ollama.models)
            else:
                st.write("It has no models yet. Download one below.")
            _show_download(workspace)
        with st.expander("Its address"):
            show_aside(ollama.detail)
            _show_form(workspace, "ollama", setup.service_status(workspace, "ollama"))
        _show_outcome("ollama")


def _show_header(service: Service, badge: Badge) -> None:
    words = _WORDS[service]
    show("service", title=words.title, text=words.text, link=words.link, badge=badge)


def _show_form(workspace: Workspace, service: Service, status: setup.ServiceStatus) -> None:
    words, key, address = _WORDS[service], None, None
    # New fields after each save, so that the key stays neither in the browser nor in the session.
    form = f"{service}-{st.session_state.get(f'saves-{service}', 0)}"
    with st.form(f"form-{form}", border=False):
        if status.key != "not_needed":
            key = st.text_input(
                f"{status.label} key",
                type="password",
                key=f"key-{form}",
                placeholder="Paste a new key to replace it" if status.key == "saved" else None,
                autocomplete="off",
                disabled=status.key == "environment",
            )
        if words.address_label:
            address = st.text_input(
                words.address_label,
                status.address,
                key=f"address-{form}",
                placeholder=words.address_example,
                disabled=status.address_fixed,
            )
        if status.note:
            show_aside(status.note)
        with st.container(horizontal=True, vertical_alignment="center", gap="medium"):
            saving = st.form_submit_button("Save and test", key=f"save-{service}", type="primary")
            forgetting = status.key in ("saved", "enter_again") and st.form_submit_button(
                "Forget the key", key=f"forget-{service}", type="tertiary"
            )
    try:
        if forgetting:
            setup.forget_key(workspace, service)
            _finish(service, Diagnosis(name=status.label, ok=True, detail="The key is forgotten."))
        if saving:
            setup.save_service(workspace, service, key=key, address=address)
            with st.spinner("Testing"):
                found = setup.check_service(workspace, service)
            _finish(service, found)
    except ResearchError as error:
        show_problem(str(error), title="Nothing was saved")


def _show_download(workspace: Workspace) -> None:
    with (
        st.form("pull", border=False),
        st.container(horizontal=True, vertical_alignment="bottom"),
    ):
        name = st.text_input(
            "Download a model",
            key="model_to_pull",
            placeholder="Its name, such as qwen3:4b",
            help="The names are listed at ollama.com/library. A model takes a few gigabytes.",
        )
        pulling = st.form_submit_button("Download", key="pull_model")
    if not pulling:
        return
    bar = ProgressBar()

    def draw(share: float | None, stage: str) -> None:
        bar.draw(share, f"Ollama says: {stage}" if share is None else f"Downloading, {share:.0%}")

    try:
        setup.pull_ollama_model(workspace, name, draw)
    except ResearchError as error:
        bar.clear()
        show_problem(str(error))
        return
    _finish("ollama", Diagnosis(name="Ollama", ok=True, detail=f"{name} is ready to use."))


def _finish(service: Service, outcome: Diagnosis) -> None:
    saves = f"saves-{service}"
    st.session_state.update(
        {f"outcome-{service}": outcome, saves: st.session_state.get(saves, 0) + 1}
    )
    forget_choices()
    st.rerun()


def _show_outcome(service: Service) -> None:
    if outcome := st.session_state.pop(f"outcome-{service}", None):
        show_diagnosis(outcome)
