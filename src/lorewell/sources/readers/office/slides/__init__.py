"""PowerPoint decks: each slide's title, shapes, speaker's notes and comments."""

from lorewell.sources.document import Document
from lorewell.sources.readers.office.asides import Asides
from lorewell.sources.readers.office.assembly import Slide, slides_document
from lorewell.sources.readers.office.blocks import markdown, single_line
from lorewell.sources.readers.office.drawing.text import paragraphs_of
from lorewell.sources.readers.office.elements import is_false, value_at
from lorewell.sources.readers.office.packages import PackagePart
from lorewell.sources.readers.office.properties import office_properties
from lorewell.sources.readers.office.slides.shapes import SlideShapes
from lorewell.text import formats

_NOT_NOTES = ("sldImg", "sldNum", "hdr", "ftr", "dt")


def read(main_part: PackagePart) -> Document:
    """Read a deck as Markdown, slide by slide."""
    asides = Asides()
    authors = _comment_authors(main_part)
    slides = []
    for number, entry in enumerate(main_part.root.iterfind("sldIdLst/sldId"), start=1):
        part = main_part.follow(entry.get("rid"))
        if part is None:
            asides.warnings.append(f"it is damaged: its slide {number} is missing")
            slides.append(Slide())
        elif is_false(part.root.get("show")):
            slides.append(Slide(is_hidden=True))
        else:
            slides.append(_read_slide(part, asides, authors))
    return slides_document(
        main_part.package.original,
        slides=slides,
        asides=asides,
        properties=office_properties(main_part.package),
        content_type=formats.PPTX,
    )


def _read_slide(part: PackagePart, asides: Asides, authors: dict[str, str]) -> Slide:
    title, body = SlideShapes(part, asides).read()
    for comments in part.related("comments"):
        for comment in comments.root.iter("cm", "reply"):
            text = comment.findtext("text") or single_line(paragraphs_of(comment.find("txBody"), comments))
            asides.add_comment(" ".join(text.split()), author=authors.get(comment.get("authorId", ""), ""))
    return Slide(title=title, body=body, notes=_speaker_notes(part), comments=asides.take_comments())


def _speaker_notes(slide: PackagePart) -> str:
    paragraphs = []
    for notes in slide.related("notesSlide"):
        for shape in notes.root.iter("sp"):
            if value_at(shape, "nvSpPr/nvPr/ph", "type") not in _NOT_NOTES:
                paragraphs.extend(paragraphs_of(shape.find("txBody"), notes))
    return markdown(paragraphs, gap="\n")


def _comment_authors(main_part: PackagePart) -> dict[str, str]:
    """Return the name of each author by its id, for comments of the older kind and of the newer."""
    names = {}
    for part in (*main_part.related("commentAuthors"), *main_part.related("authors")):
        for author in part.root:
            names[author.get("id", "")] = author.get("name", "")
    return names
