"""PDFs of one page, built from the objects that a test is about."""

from tests.support.samples import document_of, pdf_of_objects, pdf_stream

FIRST_EXTRA = 7
"""The number of the first object that a test adds."""


def text_at(x, y, text, size=12):
    return f"BT /F {size} Tf {x} {y} Td ({text}) Tj ET "


def built(drawing="", *, annotations=(), catalog="", info="", font="", resources="", extra=()):
    """Each annotation is the entries of its dictionary. They are numbered after the extra objects."""
    first = FIRST_EXTRA + len(extra)
    references = " ".join(f"{first + index} 0 R" for index in range(len(annotations)))
    font = font or "/Subtype /Type1 /BaseFont /Helvetica /Encoding /WinAnsiEncoding"
    page = "/Type /Page /Parent 2 0 R /MediaBox [0 0 595 842] /Contents 4 0 R"
    page += f" /Resources << /Font << /F 6 0 R >> {resources} >>"
    objects = [
        f"<< /Type /Catalog /Pages 2 0 R {catalog} >>",
        "<< /Type /Pages /Kids [3 0 R] /Count 1 >>",
        f"<< {page} /Annots [{references}] >>",
        pdf_stream(b"", drawing.encode("cp1252")),
        f"<< {info} >>",
        f"<< /Type /Font {font} >>",
        *extra,
        *(f"<< /Type /Annot {entries} >>" for entries in annotations),
    ]
    return pdf_of_objects([body.encode("cp1252") if isinstance(body, str) else body for body in objects])


def document(drawing="", **parts):
    return document_of("survey.pdf", built(drawing, **parts))


def lines(drawing="", **parts):
    return document(drawing, **parts).content.split("\n")[1:]
