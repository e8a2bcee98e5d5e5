from tests.support.replies import paths, place
from tests.support.samples import pdf


def test_a_hit_in_a_pdf_names_its_page(either, write, cli):
    info = "/Title (Tide survey) /Author (Harbour Board and River Trust) /CreationDate (D:20260304120000Z)"
    either.add(write({"s.pdf": pdf("Introduction\n[Page 9]", "The estuary silts up in spring.", info=info)}))
    reply = either.find("estuary")
    assert (place(reply, "page"), reply["results"][0]["title"]) == ((2,), "Tide survey")
    about = {"pages": 2, "authors": ["Harbour Board", "River Trust"], "date": "2026-03-04"}
    assert either.get(reply["results"][0]["id"])["metadata"] == about
    assert "\n[1] notes/s.pdf, page 2  Tide survey" in cli("ask", "estuary silts").stdout


def test_ligatures_and_broken_words_in_a_pdf(either, write):
    either.add(root := write({"a.pdf": pdf("o¹ce work²ow of the depart-\nment for COVID-\n19"), "b.pdf": pdf("³")}))
    assert paths(either.find("office workflow"))[0] == "a.pdf"
    assert (
        either.get((root / "a.pdf").as_uri())["content"] == "[Page 1]\noffice workflow of the department for COVID-19"
    )
    assert either.get((root / "b.pdf").as_uri())["content"] == "[Page 1]\nلا"


def test_a_usual_compound_keeps_its_hyphen_at_the_end_of_a_line(kb, write):
    kb.add(write({"a.pdf": pdf("a dose-\ndependent, inter-\nrelated and in-\ndependent rise")}))
    assert kb.get("a.pdf")["content"] == "[Page 1]\na dose-dependent, interrelated and independent rise"


def test_an_adverb_or_single_keeps_its_hyphen_at_the_end_of_a_line(kb, write):
    kb.add(
        write({"a.pdf": pdf("a strongly-\nconsistent single-\ncopy single-\nton, copoly-\nmerized and underly-\ning")})
    )
    assert (
        kb.get("a.pdf")["content"]
        == "[Page 1]\na strongly-consistent single-copy singleton, copolymerized and underlying"
    )


def test_a_pdf_gives_the_doi_that_it_states(kb, write):
    kb.add(write({"a.pdf": pdf("Naps", info="/doi (https://doi.org/10.5555/naps.4)")}))
    assert kb.get("a.pdf")["metadata"]["doi"] == "10.5555/naps.4"
