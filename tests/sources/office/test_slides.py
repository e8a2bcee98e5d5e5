import pptx

from tests.support.replies import place
from tests.support.samples import saved


def test_a_hit_in_a_deck_names_its_slide(kb, read, cli):
    deck = pptx.Presentation()
    for title, body in (("Review", "Third quarter"), ("Risks", "The supplier is late")):
        slide = deck.slides.add_slide(deck.slide_layouts[1])
        slide.shapes.title.text = title
        slide.placeholders[1].text = body
    slide.notes_slide.notes_text_frame.text = "Mention the penalty"
    item = read("review.pptx", saved(deck))
    assert item["content"].endswith("[Slide 2]\n# Risks\n\nThe supplier is late\n\nNotes: Mention the penalty")
    assert (item["title"], place(kb.find("penalty"), "page", "heading")) == ("Review", (2, "Risks"))
    assert cli("find", "penalty").stdout.startswith("notes/review.pptx, slide 2  Risks")
