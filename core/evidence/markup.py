"""The answer's Markdown dialect: CommonMark with tables and [n] citations, and nothing live."""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline

_CITATION = re.compile(r"\[(\d+)\]")
_INLINE_MARKUP = re.compile(r"[\\`*\[\]<|]|(?<!\w)_+|_+(?!\w)|&(?=#?\w+;)|~(?=~)")
_BLOCK_MARKUP = re.compile(r"^(?:(\d+)([.)])(?=\s|$)|()([#>+=-]))")


def escape(text: str) -> str:
    """Untrusted text as one line of Markdown that reads back exactly as typed."""
    line = " ".join(text.split())
    line = _INLINE_MARKUP.sub(lambda match: "".join(f"\\{c}" for c in match[0]), line)
    return _BLOCK_MARKUP.sub(lambda m: f"{m[1] or ''}\\{m[2] or m[4]}", line)


def answer_parser() -> MarkdownIt:
    """A parser that never yields HTML, links or images.

    A citation becomes a token of type `citation`, whose `content` is its number.
    """
    parser = MarkdownIt("commonmark", {"html": False}).enable("table")
    parser.disable(["link", "image", "autolink", "reference"])
    parser.inline.ruler.before("emphasis", "citation", _read_citation)
    parser.add_render_rule("citation", lambda _, tokens, at, *rest: f"[{tokens[at].content}]")
    return parser


def _read_citation(state: StateInline, silent: bool) -> bool:
    match = _CITATION.match(state.src, state.pos, state.posMax)
    if not match:
        return False
    if not silent:
        state.push("citation", "", 0).content = match[1]
    state.pos = match.end()
    return True
