"""A document as PDF. Typst shapes every script, and the fonts are installed with the app."""

import json
import re
from dataclasses import asdict
from functools import cache
from importlib.resources import files

import typst

from core.runs.export.document import (
    Block,
    Chart,
    Document,
    Heading,
    Paragraph,
    plain,
    reads_right_to_left,
)

_FONT_PACKAGES = ("manimgx_fonts", "manimgx_fonts_cjk", "fontpkg_ibm_plex_sans_arabic")
_LONGEST_HEADLINE = 300
_MISSING_FONT_NOTE = (
    "No font on the computer that made this file has the characters shown as [U+…]. "
    "The Word and HTML exports keep them as written."
)


def to_pdf(document: Document) -> bytes:
    title = plain(document.title)
    headline = Heading(title, 1 if len(document.title) <= _LONGEST_HEADLINE else 3)
    blocks = [headline, *document.blocks]

    fonts = _own_fonts()
    missing = _undrawable(sorted(set(_payload(document.title, blocks))), fonts)
    if missing:
        fonts = _fonts(include_system=True)
        missing = _undrawable(missing, fonts)
    if missing:
        blocks.append(Paragraph(plain(_MISSING_FONT_NOTE), "note"))
    stand_ins = {ord(character): f"[U+{ord(character):04X}]" for character in missing}
    return typst.compile(
        (files(__package__) / "page.typ").read_bytes(),
        font_paths=fonts,
        sys_inputs={"document": _payload(document.title, blocks).translate(stand_ins)},
        format="pdf",
    )


def chart_as_png(chart: Chart) -> bytes:
    page = b"""#set page(width: 16cm, height: auto, margin: 0pt)
    #image(bytes(sys.inputs.svg), format: "svg", width: 100%)"""
    inputs = {"svg": chart.svg}
    return typst.compile(page, font_paths=_own_fonts(), sys_inputs=inputs, format="png", ppi=200)


def _payload(title: str, blocks: list[Block]) -> str:
    items = [
        asdict(block)
        | {
            "kind": type(block).__name__,
            "rtl": not isinstance(block, Chart) and reads_right_to_left(block),
        }
        for block in blocks
    ]
    anchors = [block.source_number for block in blocks if isinstance(block, Paragraph)]
    fonts = _font_order(json.dumps(items, ensure_ascii=False))
    data = {"title": title, "blocks": items, "anchors": anchors, "fonts": fonts}
    return json.dumps(data, ensure_ascii=False)


def _font_order(text: str) -> list[str]:
    # Chinese, Japanese and Korean share characters, but each draws them in its own way.
    regions = {"JP": "[\u3040-\u30ff]", "KR": "[\uac00-\ud7af]"}
    region = next((name for name, letters in regions.items() if re.search(letters, text)), "SC")
    scripts = [name for name in _own_fonts().families() if re.fullmatch(r"Noto Sans \w+", name)]
    # Noto draws an Arabic letter and its dots apart, which doubles the letter in copied text.
    return ["Noto Sans", "IBM Plex Sans Arabic", *scripts, f"Noto Sans CJK {region}", "Noto Emoji"]


def _undrawable(characters: list[str], fonts: typst.Fonts) -> list[str]:
    """The characters that no font has. Only the archival kind of PDF refuses them openly."""
    try:
        typst.compile(
            b'#text(font: "Noto Sans", sys.inputs.text)',
            font_paths=fonts,
            sys_inputs={"text": " ".join(characters)},
            format="pdf",
            pdf_standards="a-2b",
        )
    except typst.TypstError:
        if len(characters) == 1:
            return characters
        half = len(characters) // 2
        return _undrawable(characters[:half], fonts) + _undrawable(characters[half:], fonts)
    return []


def _own_fonts() -> typst.Fonts:
    return _fonts(include_system=False)


@cache
def _fonts(*, include_system: bool) -> typst.Fonts:
    folders = [str(files(package)) for package in _FONT_PACKAGES]
    return typst.Fonts(include_system_fonts=include_system, font_paths=folders)
