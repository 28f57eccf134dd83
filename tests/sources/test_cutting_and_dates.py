"""Where a file is cut, and what is taken for its title and date."""

import pytest

from core.evidence.cutting import PASSAGE_CHARACTERS
from core.evidence.text import sentences
from core.sources.readers import read_passages

TIME = '<time datetime="2015-03-04">4 March 2015</time>'
STORY = "<p>The mill grinds barley for the whole valley, and it was sold in 2014.</p>"


def read(text, name):
    return list(read_passages(text.encode(), name))


@pytest.mark.parametrize(
    "heading",
    [
        "8. Limitation of Liability. ",
        "7. SUBLETTING.\n",
        "Mill[edit]\n\n",
        "## Costs\n\n### Rent\n\n",
        "2.7. Conditions\n\n",
        "Costs\n-----\n\n",
    ],
)
def test_a_heading_stays_with_its_text(heading):
    filler = "The quay is built of stone. " * 41
    clause = "The tenant may not let the flat to anyone else without the written consent of all."

    first, second = read(f"{filler}\n\n{heading}{clause}", "lease.txt")

    assert (first.text, second.text) == (filler.strip(), heading + clause)


def test_many_short_lines_are_cut_like_any_text():
    hits = read("\n\n".join(f"Mill {number}" for number in range(900)), "mills.txt")

    assert all(1000 < len(hit.text) <= PASSAGE_CHARACTERS for hit in hits[:-1])


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("It costs £4,950 inc. VAT and fitting.", 1),
        ("It costs £90 excl. VAT, or £108 incl. 20% VAT.", 1),
        ("The walk takes 45 min. 300 people did it.", 2),
        ("The limit is 8 people max. 2 dogs are allowed.", 2),
        ("Breakfast is incl. Dinner costs 20 euros.", 2),
        ("Margin rose by 2 pp. 2024 was a record year.", 2),
        ("Approx. 40 came, and max. 50 fit.", 1),
        ("Es kostet 90 € zzgl. Versand.", 1),
        ("It takes 5 min. Then it rests.", 2),
        ("They said no. 2024 was over.", 2),
    ],
)
def test_a_shortened_word_ends_no_sentence(text, count):
    assert len(sentences(text)) == count


def test_a_title_loses_the_line_drawn_above_it():
    [hit] = read("=========\nOld mills\n=========\n\nThey grind barley.", "mills.md")

    assert hit.title == "Old mills"


@pytest.mark.parametrize(
    ("head", "body", "published"),
    [
        ("", '<table><tr><td><span class="bday published">2013-02-28</span></table>', None),
        ("", '<p>It was founded on <time datetime="1998-02-28">a Saturday</time>.</p>', None),
        ("", "<p>Its wheel broke on 2015-03-04, at noon.</p>", None),
        (
            "",
            '<p class="byline">By Ann, <time datetime="2015-03-04">Monday</time></p>',
            "2015-03-04",
        ),
        ("", '<div class="post-date">4 March 2015</div>', "2015-03-04"),
        ('<meta property="og:image" content="https://x.org/2011/01/02/a.png">', TIME, "2015-03-04"),
        ("", f"{TIME}<p>A wheel that weighs 2020 kg is to be fitted by 2022.</p>", "2015-03-04"),
        ("", f"{TIME}<p>It burned down in 2022.</p>", None),
        ("", '<time pubdate datetime="2011-03-04">Friday</time>', "2011-03-04"),
        ("", f"<table><tr><td>{TIME}</td></tr></table>", "2015-03-04"),
        ("", f"<table><tr><td>Built</td><td>{TIME}</td></tr></table>", None),
        ("", "<p>Published: 2015-03-04</p>", "2015-03-04"),
        *(
            ("", f'<span class="{name}">4 March 2015</span>', "2015-03-04")
            for name in ("author", "timestamp", "time", "post-info", "datum")
        ),
        ('<meta name="date" content="2011-03-04">', "", "2011-03-04"),
        (
            "",
            '<script type="application/ld+json">{"datePublished": "2011-03-04"}</script>',
            "2011-03-04",
        ),
    ],
)
def test_a_page_is_dated_only_by_a_date_of_its_own(head, body, published):
    page = f"<html><head>{head}</head><body><article>{body}{STORY}</article></body></html>"

    assert read(page, "mill.html")[0].published == published
