"""Lists in passages. An item such as "- have asthma" says nothing without its lead-in."""

import re
from itertools import pairwise

from core.evidence.markdown_headings import (
    may_be_a_heading,
    with_headings_run_in,
    without_heading_marks,
    without_repeated_headings,
)
from core.evidence.text import sentence_spans, sentences
from core.records.evidence import Evidence

LIST_NUMBER = re.compile(r"^(?:\d{1,2}[.)]|(?:Step|Tip) \d{1,2}[:.])\s+(?=\w)")
_MARKER = re.compile(r"\s*(?:[-*+•●▪–]|\d{1,2}[.)])\s+")
_FULL_STOP = re.compile(r"[.!?。]\W*$")
_NUMBERED_SENTENCE = re.compile(r"\s*\d{1,2}[.)]\s+[A-Z]")
_POINTS_AHEAD = re.compile(r"(?i)\b(?:follow\w*|these|below|steps?)\b|^(?:here|to|do not|never)\b")
# A third of a passage.
_LONGEST_REOPENING = 400


def lead_ins(item: Evidence) -> list[str]:
    """What introduces the quote's list, and then any items that the quote is nested under."""
    so_far = without_repeated_headings(item.passage[: _first_line_end(item)])
    return [_plain(one) for one in _above(_blocks(so_far))]


def introductions(passage: str) -> list[str]:
    """Each heading of the passage, and whatever has a list's items directly under it."""
    blocks = _blocks(passage)
    headings = filter(may_be_a_heading, blocks)
    leading = (one for pair in pairwise(blocks) for one in _above(list(pair)))
    return [_plain(one) for one in (*headings, *leading)]


def reopening(before: str, line: str) -> str:
    """What must go before `line` for it to read as in its list, once cut off from `before`."""
    blocks = _blocks(before + line)
    if not (above := _above(blocks)):
        return ""
    own = blocks[-1]
    # The rest of an item is marked as an item, or it would pass for the next one's lead-in.
    marker = None if own.strip() == line.strip() else _MARKER.match(own)
    margin = marker[0] if marker else own[: _indent(own)]
    openings = ("\n\n".join([*kept, margin]) for kept in (above, above[:1]))
    return next((one for one in openings if len(one) <= _LONGEST_REOPENING), "")


def quote_under_lead_in(item: Evidence) -> str:
    return "\n".join([*lead_ins(item), item.quote])


def titled_quote(item: Evidence) -> str:
    """All the words that a claim on this quote may draw on."""
    return f"{item.title} {quote_under_lead_in(item)}"


def as_one_sentence(item: Evidence) -> str:
    """The quote, after any lead-in that it completes, and without a heading's marks."""
    opening = [f"{one.rstrip(':')}:" for one in lead_ins(item) if not _FULL_STOP.search(one)]
    quote = with_headings_run_in(item.quote)
    return " ".join([*opening, _unmarked(quote)]) if opening else quote


def with_lead_in(item: Evidence) -> Evidence:
    """For code's checks: the quote as it reads, each of its items after the lead-in."""
    above = lead_ins(item)
    if not above:
        return item
    # A heading's "not" or year holds for each item. A whole sentence above them stands alone.
    whole = [one for one in above if _FULL_STOP.search(one)]
    opening = " ".join(one for one in above if one not in whole)
    items: list[str] = []
    rest = _blocks(item.quote)
    while rest and (not items or is_item(rest[0])):
        items.append(f"{opening} {_unmarked(rest.pop(0))}".strip())
    return item.model_copy(update={"quote": "\n\n".join([*whole, *items, *rest])})


def _above(blocks: list[str]) -> list[str]:
    """The lead-in of the last block's list and the items that it is under, as they are written."""
    *above, own = blocks or [""]
    if not is_item(own):
        return []
    found, depth = [], _indent(own)
    for block in reversed(above):
        if not is_item(block):
            *earlier, lead_in = sentences(block)
            plain = _plain(lead_in)
            # Word's lists come without markers, and only a colon tells them from other text.
            is_a_list = _MARKER.match(own) or plain.endswith(":")
            if (
                is_a_list
                and not plain.startswith("|")
                and not _are_clauses(plain, own, bool(earlier))
            ):
                found.append(lead_in)
            break
        if _indent(block) < depth:
            found.append(block)
            depth = _indent(block)
    return found[::-1]


def _are_clauses(lead_in: str, item: str, is_a_tail: bool) -> bool:
    """Numbered minutes or terms stand alone, unless the sentence above points to them.

    A paragraph's last field, such as "Apologies: Wei", needs no full stop to be a sentence.
    """
    is_complete = _FULL_STOP.search(lead_in) or (is_a_tail and re.search(r": .*[^:]$", lead_in))
    are_sentences = is_complete and _NUMBERED_SENTENCE.match(item)
    return bool(are_sentences) and not _POINTS_AHEAD.search(lead_in)


def _plain(block: str) -> str:
    return without_heading_marks(" ".join(_unmarked(block).split())).replace("**", "")


def _first_line_end(item: Evidence) -> int:
    """Where the quote stands whole: another list may have a longer item that begins alike."""
    starts = [found.start() for found in re.finditer(re.escape(item.quote), item.passage)] or [0]
    if len(starts) > 1:
        ends = {end for _, end in sentence_spans(item.passage)}
        starts = [start for start in starts if start + len(item.quote) in ends] or starts
    return starts[0] + len(item.passage[starts[0] :].partition("\n")[0])


def _blocks(text: str) -> list[str]:
    """Paragraphs, headings and items, each with the lines that it wraps onto."""
    blocks: list[str] = []
    last = ""
    for line in text.splitlines():
        if last and line.strip() and _continues(blocks[-1], line):
            blocks[-1] += f"\n{line}"
        elif line.strip():
            blocks.append(line)
        last = line.strip()
    return blocks


def _continues(block: str, line: str) -> bool:
    if _MARKER.match(line) or may_be_a_heading(line) or may_be_a_heading(block):
        return False
    return not _MARKER.match(block) or line[0].isspace() or line[0].islower()


def is_item(block: str) -> bool:
    return bool(_MARKER.match(block)) or (block[:1].islower() and not block.endswith(":"))


def _unmarked(block: str) -> str:
    marker = _MARKER.match(block)
    return block[marker.end() :] if marker else block


def _indent(block: str) -> int:
    return len(block) - len(block.lstrip())
