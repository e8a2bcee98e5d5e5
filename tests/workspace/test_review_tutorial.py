"""The literature review's tutorial in a browser: from a Zotero export to a review with its bibliography."""

import csv
import io
from pathlib import Path

from playwright.sync_api import expect

from tests.support.browser import button, downloaded, enter, field, write_at_end

LIBRARY = Path(__file__).parents[2] / "examples/library"
SMITH = "Straw mulch and soil moisture in tomato beds"
GARCIA = "Mulch and tomato yield in a wet Atlantic summer"
OKAFOR = "Counting slugs with a camera at night"
QUESTION = "Does mulch raise the yield of tomatoes?"
REVIEW = """\
---
title: Mulch review
---

In dry summers, "mulch raised the yield of tomatoes by a fifth" (Smith & Chen, 2004, p. 212).

In a wet one, "mulch did not raise the yield of tomatoes" (García, 2011, p. 46).

# References

García, L. (2011). Mulch and tomato yield in a wet Atlantic summer. *Crop Trials & Notes*, *7*(1), 45–46. \
<https://doi.org/10.5555/ctn.2011.45>

Smith, A., & Chen, W. (2004). Straw mulch and soil moisture in tomato beds. *Journal of Kitchen Gardening*, \
*12*(3), 211–213. <https://doi.org/10.5555/jkg.2004.211>
"""


def cite(page, typed, key, pages):
    page.keyboard.type(f"@{typed}")
    offered = page.locator(".cm-tooltip-autocomplete li")
    expect(offered).to_contain_text([key])
    offered.filter(has_text=key).click()
    page.keyboard.press("ArrowLeft")
    page.keyboard.type(f", {pages}")
    page.keyboard.press("End")


def expect_marked_line(page, words):
    """Wait until a mark lies over the line of the PDF that has some words."""
    line = page.locator(".textLayer span", has_text=words)
    expect(line).to_be_in_viewport()
    is_marked = """line => {
        const box = line.getBoundingClientRect();
        const middle = box.top + box.height / 2;
        const marks = [...document.querySelectorAll("[data-mark]:not([data-mark=highlight])")];
        return marks.map(mark => mark.getBoundingClientRect()).some(mark => mark.top < middle && middle < mark.bottom);
    }"""
    page.wait_for_function(is_marked, arg=line.element_handle())


def test_a_review_goes_from_the_library_to_its_bibliography(page, visit, kb):
    kb.add(LIBRARY)
    visit()
    page.get_by_role("link", name="Library", exact=True).click()
    titles = page.locator(".work-title")
    expect(titles).to_have_text([GARCIA, "The allotment handbook", OKAFOR, SMITH])

    field(page, "Collection").select_option("Field trials")
    button(page, "Year").click()
    expect(titles).to_have_text([OKAFOR, GARCIA, SMITH])
    field(page, "Tick all that match").check()

    enter(page, "Question", QUESTION)
    expect(page.get_by_role("list", name="Chosen sources").get_by_role("link")).to_have_count(3)
    answer = page.locator(".assistant")
    expect(answer).to_contain_text("Mulch did not raise the yield of tomatoes.")
    answer.get_by_role("link", name="García 2011, p.").first.click()
    expect_marked_line(page, "Mulch did not raise")
    page.go_back()
    expect(titles).to_have_text([OKAFOR, GARCIA, SMITH])

    button(page, "Compare").click()
    comparison = page.get_by_role("region", name="Comparison")
    expect(comparison.get_by_role("article").filter(has_text=OKAFOR)).to_contain_text("Silent")
    _, table = downloaded(page, button(comparison, "CSV"))
    rows = csv.DictReader(io.StringIO(table.decode("utf-8-sig")))
    assert {row["Key"]: row["Finding"] for row in rows} == {
        "okafor2019": "Silent",
        "garcia2011": "Found",
        "smith2004": "Found",
    }
    comparison.locator("blockquote", has_text="by a fifth").get_by_role("link", name="p. 212").click()
    expect_marked_line(page, "Mulch raised the yield")

    page.keyboard.press("Control+k")
    page.get_by_role("option", name="New note").click()
    page.keyboard.type("Mulch review")
    write_at_end(page, 'In dry summers, "mulch raised the yield of tomatoes by a fifth" ')
    cite(page, "chen", "@smith2004", "p. 212")
    page.keyboard.type('.\n\nIn a wet one, "mulch did not raise the yield of tomatoes" ')
    cite(page, "atlantic", "@garcia2011", "p. 45")
    page.keyboard.type(".")

    button(page, "Check citations").click()
    check = page.get_by_role("region", name="Citation check")
    expect(check.get_by_role("status")).to_have_text("2 citations, 1 problem, 1 quotation confirmed.")
    expect(check.get_by_role("listitem")).to_contain_text(["Wrong page Line 3"])
    check.get_by_role("link", name="Open @garcia2011").click()
    expect_marked_line(page, "Mulch did not raise")
    page.go_back()
    button(check, "Line 3").click()
    for key in ("End", "ArrowLeft", "ArrowLeft", "Backspace", "6"):
        page.keyboard.press(key)
    expect(check.get_by_role("status")).to_have_text("2 citations, 0 problems, 2 quotations confirmed.")

    button(page, "Export").click()
    page.get_by_label("Format").select_option("Markdown")
    name, review = downloaded(page, button(page, "Download"))
    assert (name, review.decode()) == ("Mulch-review.md", REVIEW)
