"""PDFs with highlights, and exports of highlights."""

from tests.support.samples import pdf_of_objects, pdf_stream

_STEP = 6  # the width of Courier's characters at 10 points
READWISE_HEADER = (
    "Highlight,Book Title,Book Author,Amazon Book ID,Note,Color,Tags,Location Type,Location,Highlighted at\n"
)


def quad_points(page, words, occurrence=0):
    """The entry that marks some words of a page of `marked_pdf`, with one area for each of their lines."""
    start = -1
    for _ in range(occurrence + 1):
        start = page.index(words, start + 1)
    numbers = []
    for piece in words.split("\n"):
        left = 50 + _STEP * (start - page.rfind("\n", 0, start) - 1)
        right = left + _STEP * len(piece)
        baseline = 700 - 14 * page.count("\n", 0, start)
        numbers += [left, baseline + 9, right, baseline + 9, left, baseline - 3, right, baseline - 3]
        start += len(piece) + 1
    return f"/QuadPoints [{' '.join(map(str, numbers))}]"


def marked_pdf(*pages, marks=(), info="/Title (Tides of the Sound)", catalog="", rotate=0):
    """Each mark is its page from 1, its words, and any other entries of its dictionary."""
    objects = [
        f"<< /Type /Catalog /Pages 2 0 R {catalog} >>".encode(),
        b"",
        b"<< /Type /Font /Subtype /Type1 /BaseFont /Courier /Encoding /WinAnsiEncoding >>",
        b"null",
        f"<< {info} >>".encode(),
    ]
    kids = []
    for number, page in enumerate(pages, start=1):
        lines = " T* ".join(f"({line}) Tj" for line in page.split("\n"))
        objects.append(pdf_stream(b"", f"BT /F 10 Tf 14 TL 50 700 Td {lines} ET".encode("cp1252")))
        annotations = ""
        for marked_page, words, *entries in marks:
            if marked_page == number:
                area = "" if "/QuadPoints" in " ".join(entries) else quad_points(page, words)
                annotations += f"<< /Subtype /Highlight /Rect [0 0 595 842] {area} {' '.join(entries)} >> "
        frame = f"/Type /Page /Parent 2 0 R /MediaBox [0 0 595 842] /Rotate {rotate} /Annots [{annotations}]"
        objects.append(f"<< {frame} /Resources << /Font << /F 3 0 R >> >> /Contents {len(objects)} 0 R >>".encode())
        kids.append(f"{len(objects)} 0 R")
    objects[1] = f"<< /Type /Pages /Kids [{' '.join(kids)}] /Count {len(kids)} >>".encode()
    return pdf_of_objects(objects)


def clipping(text, place="Highlight on page 9 | Location 140-142", book="Tides of the Sound (Marsh, Ada)"):
    return entry(book, f"- Your {place} | Added on Friday, May 3, 2024 9:30:00 PM", text)


def entry(book, description, text):
    return f"\ufeff{book}\r\n{description}\r\n\r\n{text}\r\n==========\r\n"
