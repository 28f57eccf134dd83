"""Headings, small print and empty states, alike on every page."""

from collections.abc import Sequence

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from core.runs.wording import shorten
from pages.components.badges import Badge
from pages.components.look import APP_NAME
from pages.components.templating import show


def show_heading(title: str, lead: str = "") -> None:
    show("heading", title=title, lead=lead)


def show_title(title: str, badge: Badge, facts: Sequence[str]) -> None:
    """For a record's page. It names the browser's tab too, and so a bookmark."""
    st.set_page_config(page_title=f"{shorten(title)} · {APP_NAME}")
    show("title", title=title, badge=badge, facts=facts)


def show_section(title: str, text: str = "") -> None:
    show("section", title=title, text=text)


def show_aside(text: str) -> None:
    show("aside", text=text)


def show_empty(title: str, text: str) -> None:
    show("empty", title=title, text=text)


def centred_row() -> DeltaGenerator:
    """For the links under an empty state."""
    return st.container(horizontal=True, horizontal_alignment="center", vertical_alignment="center")


def asked_by(author: str) -> str:
    return f"Asked by {author}" if author else ""
