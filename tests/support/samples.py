"""Small files of the kinds that people have, made on the spot."""

import io
import wave
import zipfile

from PIL import Image, ImageDraw, ImageFont

from lorewell.core.settings import Settings
from lorewell.sources import reading
from lorewell.sources.document import Original


def document_of(name, data, **settings):
    """Read a file's bytes, with no store."""
    return reading.read(Original(data=data, name=name, settings=Settings(**settings)))


def picture(text="", form="PNG", **options):
    image = Image.new("RGB", (900, 200), "white")
    ImageDraw.Draw(image).text((30, 60), text, "black", ImageFont.load_default(56))
    image.save(stream := io.BytesIO(), form, **options)
    return stream.getvalue()


def pdf(*pages, info="", locked=False, annotation=""):
    """A page is its text, or a tuple of the text in a picture of it. ¹ and ² are ligatures, and ³ is lam-alef."""
    to_unicode = b"1 begincodespacerange <00> <FF> endcodespacerange 3 beginbfchar <B9> <FB03> <B2> <FB02> "
    objects = [
        b"<< /Type /Catalog /Pages 2 0 R >>",
        b"",
        b"<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica /Encoding /WinAnsiEncoding /ToUnicode 4 0 R >>",
        pdf_stream(b"", to_unicode + b"<B3> <06440627> endbfchar"),
        f"<< {info} >>".encode(),
        b"<< /Filter /Standard /V 1 /R 2 /P -4 /O (%s) /U (%s) >>" % (b"o" * 32, b"u" * 32),
    ]
    kids = []
    for page in pages:
        if isinstance(page, str):
            lines = b" T* ".join(b"(%s) Tj" % line.encode("cp1252") for line in page.split("\n"))
            resources = b"/Font << /F 3 0 R >>"
            drawing = b"BT /F 12 Tf 14 TL 50 700 Td %s ET" % lines
        else:
            kind = b"/Subtype /Image /Width 900 /Height 200 /ColorSpace /DeviceRGB /BitsPerComponent 8"
            objects.append(pdf_stream(kind + b" /Filter /DCTDecode", picture(page[0], "JPEG")))
            resources = b"/XObject << /I %d 0 R >>" % len(objects)
            drawing = b"450 0 0 100 50 600 cm /I Do"
        objects.append(pdf_stream(b"", drawing))
        frame = b"/Type /Page /Parent 2 0 R /MediaBox [0 0 595 842]"
        if annotation:
            frame += f" /Annots [<< {annotation} >>]".encode()
        objects.append(b"<< %s /Resources << %s >> /Contents %d 0 R >>" % (frame, resources, len(objects)))
        kids.append(b"%d 0 R" % len(objects))
    objects[1] = b"<< /Type /Pages /Kids [%s] /Count %d >>" % (b" ".join(kids), len(kids))
    return pdf_of_objects(objects, locked=locked)


def pdf_of_objects(objects, locked=False):
    """The first object is the catalog, the fifth has the properties, and the sixth is the lock if there is one."""
    data = b"%PDF-1.4\n"
    table = b"xref\n0 %d\n0000000000 65535 f \n" % (len(objects) + 1)
    for number, body in enumerate(objects, start=1):
        table += b"%010d 00000 n \n" % len(data)
        data += b"%d 0 obj\n%s\nendobj\n" % (number, body)
    trailer = b"/Size %d /Root 1 0 R /Info 5 0 R" % (len(objects) + 1) + b" /Encrypt 6 0 R /ID [(a) (a)]" * locked
    return data + table + b"trailer\n<< %s >>\nstartxref\n%d\n%%%%EOF\n" % (trailer, len(data))


def pdf_stream(entries, data):
    return b"<< %s /Length %d >>\nstream\n%s\nendstream" % (entries, len(data), data)


def zipped(files):
    with zipfile.ZipFile(stream := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return stream.getvalue()


def saved(document):
    document.save(stream := io.BytesIO())
    return stream.getvalue()


def silence(seconds=2):
    with wave.open(stream := io.BytesIO(), "wb") as recording:
        recording.setparams((1, 2, 8000, 0, "NONE", ""))
        recording.writeframes(bytes(16_000 * seconds))
    return stream.getvalue()


def article(claim="The north channel silts up every spring."):
    filler = "The harbour board measured the depth each week, and wrote down what the pilots told it. " * 4
    return f"""<!doctype html><html><head><title>Dredging the harbour</title>
        <meta name="author" content="Harbour Board"><meta property="article:published_time" content="2026-03-04">
        <script>track("visitor")</script></head><body><nav><a href="/">Home</a> <a href="/shop">Subscribe</a></nav>
        <article><h1>Dredging the harbour</h1><p>{filler}</p>
        <h2>Findings</h2><p>{claim} See the <a href="/survey?utm_source=x">survey</a>. Café prices rose. {filler}</p>
        </article><footer>All rights reserved</footer></body></html>"""
