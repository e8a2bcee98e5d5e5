import pytest

from lorewell.text import formats, running_heads

BODIES = ["The beds were dug in March.", "Then it rained.", "Slugs came in June.", "We counted them."]


def margins(pages, /, **metadata):
    content = formats.divided({f"Page {number}": text for number, text in enumerate(pages, start=1)})
    return sorted(running_heads.margin_lines(content, metadata).values())


def test_heads_and_numbers_that_other_pages_bear_out_are_margins():
    pages = [f"Crop Notes 7\n{body}\n- {number} -" for number, body in enumerate(BODIES[:2], start=45)]
    assert margins(pages) == ["- 45 -", "- 46 -", "Crop Notes 7", "Crop Notes 7"]
    pages = [f"{number} Smith and Chen\n{body}" for number, body in enumerate(BODIES[:3], start=7)]
    assert margins(pages) == ["7 Smith and Chen", "8 Smith and Chen", "9 Smith and Chen"]
    assert margins(["A preface.\nxii"], pages=1, page_labels={"1": "xii"}) == ["xii"]


def test_a_number_of_a_table_stays_beside_the_same_page_number():
    pages = ["Slugs a night\n44\n45\n45", "Snails a night\n45\n46\n46"]
    assert margins(pages) == ["45", "46"]


@pytest.mark.parametrize(
    "pages",
    [
        ["Slugs counted\n12\n31", "Snails counted\n7\n31"],
        ["Beds\nTotal weight 12", "Pots\nTotal weight 15", "Tubs\nTotal weight 19"],
        [f"Year Yield Rain\n200{number} 3.{number} 410\n{body}" for number, body in enumerate(BODIES)],
        [f"{body}\nNo change was seen." for body in BODIES],
        [f"Exercise {number}\n{body}" for number, body in enumerate(BODIES, start=1)],
        ["The data are at https://example.org/beds\n2004"],
    ],
)
def test_text_and_tables_at_the_edge_of_a_page_stay(pages):
    assert margins(pages) == []
