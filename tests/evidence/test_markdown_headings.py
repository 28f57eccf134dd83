"""The "## Heading" lines of a passage."""

import time

import pytest

from core.evidence.markdown_headings import with_headings_run_in


@pytest.mark.parametrize("heading", ["## Fees\n", "#  Fees: \n\n"])
def test_a_heading_is_run_into_the_line_below(heading):
    assert with_headings_run_in(f"{heading}A day costs £5.") == "Fees: A day costs £5."


def test_a_heading_padded_with_spaces_takes_no_time():
    text = f"#{' ' * 2000}Fees"
    start = time.process_time()

    assert with_headings_run_in(text) == text
    assert time.process_time() - start < 1
