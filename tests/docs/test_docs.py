"""The manual's Python examples hold, and its links lead somewhere."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PAGES = {path.name: path for path in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]}


def examples(page):
    return re.findall(r"^```python\n(.*?)^```$", PAGES[page].read_text("utf-8"), re.DOTALL | re.MULTILINE)


def anchors(path):
    """Return the names by which a link can point at a page's headings."""
    headings = re.findall(r"^#+ (.+)", path.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", [page for page in PAGES if examples(page)])
def test_the_examples_of_a_page_hold(kb, page):
    assert any("assert " in example for example in examples(page))
    names = {"kb": kb}
    for example in examples(page):
        exec(compile(example, page, "exec"), names)


def test_links_between_pages_lead_somewhere():
    broken = []
    for page in PAGES.values():
        prose = re.sub(r"```.*?```|`.*?`", "", page.read_text("utf-8"), flags=re.DOTALL)
        for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", prose):
            target = page.parent / file if file else page
            if not target.exists() or (anchor and anchor not in anchors(target)):
                broken.append(f"{page.name}: {file}#{anchor}")
    assert broken == []


@pytest.mark.parametrize("page", ["contributing.md", "architecture.md"])
def test_the_files_that_contributors_are_sent_to_exist(page):
    paths = re.findall(r"`([\w./-]+/[\w.-]*)`", PAGES[page].read_text("utf-8"))
    assert paths
    assert [path for path in paths if not (ROOT / path).exists() and not (ROOT / "src/lorewell" / path).exists()] == []
