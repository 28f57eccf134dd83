"""The name, icon and style sheet of every page. Colours and fonts are in config.toml too."""

from pathlib import Path

import streamlit as st

APP_NAME = "Research Agent"

_ASSETS = Path(__file__).parent / "assets"


def apply_look() -> None:
    # A file, because the browser fetches a Material favicon from another host.
    icon = (_ASSETS / "icon.svg").read_text(encoding="utf-8")
    st.set_page_config(page_title=APP_NAME, page_icon=icon)
    st.logo(icon, size="medium")
    for sheet in ("page.css", "answer.css", "run.css", "compare.css"):
        st.html(_ASSETS / sheet)
