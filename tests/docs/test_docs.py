import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PAGES = {path.name: path for path in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]}


def examples(page):
    return re.findall(r"^```python\n(.*?)^```$", PAGES[page].read_text("utf-8"), re.DOTALL | re.MULTILINE)


@pytest.mark.parametrize("page", [page for page in PAGES if examples(page)])
def test_the_examples_of_a_page_hold(kb, page):
    assert any("assert " in example for example in examples(page))
    names = {"kb": kb}
    for example in examples(page):
        exec(compile(example, page, "exec"), names)


def test_links_between_pages_lead_somewhere():
    for path in PAGES.values():
        prose = re.sub(r"```.*?```|`.*?`", "", path.read_text("utf-8"), flags=re.DOTALL)
        for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", prose):
            text = (path.parent / target if target else path).read_text("utf-8", errors="replace")
            headings = {re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in re.findall(r"(?m)^#+ (.+)", text)}
            assert not anchor or anchor in headings, (path.name, target, anchor)
