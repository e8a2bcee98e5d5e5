"""A paper whose properties lack its title gets the one on its first page."""

import pytest

from tests.support.samples import pdf


def in_size(points, text):
    """Make a line of a sample PDF in another size of type, by ending and reopening the string that it is drawn as."""
    return f") Tj /F {points} Tf ({text}) Tj /F 12 Tf ("


@pytest.mark.parametrize(
    ("heading", "stated", "title"),
    [
        ("Abstract", "", "Silt in tidal channels"),
        ("Abstract", "System Model", "Silt in tidal channels"),
        ("Abstract", "A survey of silt and sand", "A survey of silt and sand"),
        ("Dear customer", "", "scan"),
    ],
)
def test_a_papers_title_is_its_largest_heading_that_is_no_journals_name(kb, write, heading, stated, title):
    top = [
        in_size(16, "The Journal of Harbours"),
        *(in_size(14, line) for line in ("Research Article", "Silt in tidal", "channels")),
    ]
    page = "\n".join([*top, "Anna Smith", heading, *["We followed the bed of a channel."] * 6])
    kb.add(write({"scan.pdf": pdf(page, info=f"/Title ({stated})")}))

    assert kb.get("scan.pdf")["title"] == title
