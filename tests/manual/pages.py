"""The manual's pages, parsed."""

import re
from pathlib import Path

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

ROOT = Path(__file__).parents[2]


class Page:
    def __init__(self, path):
        self.path = path
        self.name = path.name
        self.text = path.read_text(encoding="utf-8")
        self._tree = SyntaxTreeNode(MarkdownIt().enable("table").parse(self.text))

    @property
    def examples(self):
        """(language, code) of each block. One that names no language is for the shell."""
        return [(one.info or "sh", one.content) for one in self._all("fence", "code_block")]

    @property
    def code_spans(self):
        return [one.content for one in self._all("code_inline")]

    @property
    def links(self):
        return [one.attrs.get("href") or one.attrs["src"] for one in self._all("link", "image")]

    @property
    def anchors(self):
        titles = (one.children[0].content.lower() for one in self._all("heading"))
        return {re.sub(r"[^\w -]", "", title).replace(" ", "-") for title in titles}

    def table(self, *headings):
        """The rows of the one table whose header begins with these, as Markdown."""
        tables = (
            [[cell.children[0].content for cell in row] for part in table for row in part]
            for table in self._all("table")
        )
        [rows] = [rows for header, *rows in tables if header[: len(headings)] == list(headings)]
        return rows

    def _all(self, *kinds):
        return [node for node in self._tree.walk() if node.type in kinds]


def code_in(markdown):
    return re.findall(r"`([^`]+)`", markdown)


PAGES = {path.name: Page(path) for path in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]}
