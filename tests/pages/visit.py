"""Opens the dashboard's pages without a browser. No worker runs, so a new run stays queued."""

import html
import re
from pathlib import Path

from streamlit.testing.v1 import AppTest

APP = Path(__file__).parents[2] / "app.py"


def visit(page=None, /, *, state=None, **query):
    app = AppTest.from_file(APP, default_timeout=60)
    for key, value in (state or {}).items():
        app.session_state[key] = value
    app.run()
    if page:
        app.switch_page(f"pages/{page}.py")
        app.query_params.update(query)
        app.run()
    assert not app.exception
    return app


def markup(block):
    return "\n".join(element.proto.body for element in getattr(block, "main", block).get("html"))


def text(block):
    """What a page, or a part of one, says."""
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", markup(block))).split())


def expander(app, label):
    return next(block for block in app.expander if block.label.startswith(label))
