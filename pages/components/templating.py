"""Draws HTML templates, the one way that untrusted text reaches a page.

Streamlit's Markdown (labels, captions and alerts too) fetches images and rewrites `$`, `~`, `--`
and `:red[x]`, so it gets only our own words. Templates escape every value.
"""

import re
from pathlib import Path
from urllib.parse import urlsplit

import streamlit as st
from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup, escape

from core.runs import wording


def web_host(url: str | None) -> str | None:
    """The host of an http(s) address. Anything else must not become a link."""
    try:
        parts = urlsplit(url or "")
    except ValueError:
        return None
    return parts.hostname if parts.scheme in ("http", "https") else None


def commands(text: str) -> Markup:
    """A remedy writes what to type between backticks."""
    return Markup(re.sub(r"`([^`]+)`", r"<code>\1</code>", str(escape(text))))


_TEMPLATES = Environment(
    loader=FileSystemLoader(Path(__file__).parent / "templates"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_TEMPLATES.filters.update(
    commands=commands,
    duration=wording.duration,
    percent=wording.percent,
    score=wording.score,
    web_host=web_host,
)


def render(template: str, /, **values: object) -> str:
    return _TEMPLATES.get_template(f"{template}.html").render(values)


def show(template: str, /, **values: object) -> None:
    st.html(render(template, **values))
