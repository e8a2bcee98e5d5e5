"""Where a citation leads."""

from tests.support.libraries import entry, paper


def test_a_citation_opens_the_cited_page_or_else_the_work(kb, write):
    works = entry(pages="31--32", file="tides.pdf") + entry("ito2020", "Marshes and mud", "Ito, Haruki", 2020)
    folder = write({"works.bib": works, "tides.pdf": paper("Storms moved the bed.")})
    kb.add(folder)
    pdf = (folder / "tides.pdf").as_uri()
    expected = {
        "[@smith2004, p. 32]": (pdf, 2),
        "[@{smith2004} pp. 31-32]": (pdf, 1),
        "[@smith2004, p. 99]": (pdf, None),
        "[@smith2004, chap. 32]": (pdf, None),
        "[@ito2020, p. 3]": ("@ito2020", None),
        "[@smyth2004]": (None, None),
        "[@]": (None, None),
    }
    replies = {citation: kb.call("resolve_link", target=citation) for citation in expected}
    assert {citation: (reply["id"], reply["page"]) for citation, reply in replies.items()} == expected
