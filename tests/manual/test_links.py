"""Whatever the manual points to is there."""

import re

import pytest

from tests.manual.pages import PAGES, ROOT, code_in
from tests.manual.shell import SETTINGS

every_page = pytest.mark.parametrize("page", PAGES.values(), ids=PAGES)
_OUR_PATH = re.compile(r"(\.ci|benchmarks|core|pages|research_agent|storage|tests|trials)/[\w./-]*")


@every_page
def test_each_link_leads_to_a_file_and_a_heading(page):
    def leads_somewhere(link):
        file, _, anchor = link.partition("#")
        path = page.path.parent / (file or page.name)
        return path.exists() and (not anchor or anchor in PAGES[path.name].anchors)

    assert [link for link in page.links if "://" not in link and not leads_somewhere(link)] == []


@every_page
def test_each_path_and_variable_that_is_named_exists(page):
    paths = filter(_OUR_PATH.fullmatch, page.code_spans)
    variables = re.findall(r"RESEARCH_AGENT_(?!REQUIRE_)\w+", page.text)

    assert [path for path in paths if not (ROOT / path).exists()] == []
    assert set(variables) - SETTINGS == set()


def test_the_readme_leads_to_every_page():
    linked = {link.partition("#")[0].removeprefix("docs/") for link in PAGES["README.md"].links}

    assert set(PAGES) - linked == {"README.md"}


def test_each_known_failure_names_tests_that_exist():
    files = list(ROOT.glob("tests/**/test_*.py"))
    code = "".join(path.read_text(encoding="utf-8") for path in files)
    tests = " ".join([*re.findall(r"def (test_\w+)", code), *(path.stem for path in files)])
    rows = PAGES["reliability.md"].table("When", "Then", "Test")

    assert [name for *_, cell in rows for name in code_in(cell) if name not in tests] == []
