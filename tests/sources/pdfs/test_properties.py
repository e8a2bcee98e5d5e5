import zlib

import pytest

from lorewell.sources import properties
from tests.sources.pdfs.built import document
from tests.support.samples import pdf_stream


def packet(title):
    return f"""<?xpacket begin="\ufeff"?><x:xmpmeta xmlns:x="adobe:ns:meta/">
        <rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns:dc="http://purl.org/dc/elements/1.1/">
        <rdf:Description xmlns:xmp="http://ns.adobe.com/xap/1.0/" xmp:CreateDate="2031-03-01T09:00:00Z"><dc:title>
        <rdf:Alt><rdf:li xml:lang="de">Gezeiten</rdf:li><rdf:li xml:lang="x-default">{title}</rdf:li></rdf:Alt>
        </dc:title><dc:creator><rdf:Seq><rdf:li>Harbour Board</rdf:li><rdf:li>River Trust</rdf:li></rdf:Seq>
        </dc:creator></rdf:Description></rdf:RDF></x:xmpmeta><?xpacket end="w"?>""".encode()


@pytest.mark.parametrize("is_compressed", [False, True])
def test_the_documents_own_xmp_gives_what_its_properties_lack(is_compressed):
    kind = b"/Type /Metadata /Subtype /XML"
    own = pdf_stream(kind, packet("Tides &amp; silt"))
    if is_compressed:
        own = pdf_stream(kind + b" /Filter /FlateDecode", zlib.compress(packet("Tides &amp; silt")))
    of_an_image = pdf_stream(kind, packet("Stock photo"))
    read = document(catalog="/Metadata 8 0 R", info="/Title (Microsoft Word - draft3)", extra=[of_an_image, own])
    assert read.title == "Tides & silt"
    assert read.metadata == {"pages": 1, "authors": ["Harbour Board", "River Trust"], "date": "2031-03-01"}


def test_an_older_xmp_packet_gives_its_title():
    older = b"""<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">
        <rdf:Description xmlns:pdf="http://ns.adobe.com/pdf/1.3/" pdf:Title="Tides"/></rdf:RDF>"""
    assert document(catalog="/Metadata 7 0 R", extra=[pdf_stream(b"/Type /Metadata", older)]).title == "Tides"


def test_damaged_xmp_costs_only_itself():
    read = document(catalog="/Metadata 7 0 R", extra=[pdf_stream(b"/Type /Metadata", b"\x00not xml")])
    assert read.title == "survey"


@pytest.mark.parametrize(
    "title",
    [
        "Microsoft Word - draft3",
        "Microsoft PowerPoint - talk [Compatibility Mode]",
        "final report.docx",
        "Final report.DOC",
        "README.md",
        "logo.ai",
        "C:\\Users\\clerk\\report",
        "/home/clerk/report",
        "untitled",
        "Untitled-1",
        "Untitled document",
        "(anonymous)",
        "Document1",
        "PowerPoint Presentation",
        "Présentation PowerPoint",
        "Slide 1",
        "Folie 1",
        "Layout 1",
        "Job 48213",
        "8841207",
        "SKM_C224e31030109",
        "tides-2031-0042 1..12",
        "doi:10.1000/182",
        " ",
    ],
)
def test_a_title_that_a_program_made_is_refused(title):
    assert properties.real_title([title]) == ""


@pytest.mark.parametrize(
    "title",
    [
        "Microsoft Azure - an overview",
        "Microsoft Word for beginners",
        "Document retention policy",
        "Untitled works of the harbour school",
        "Slide rules",
        "Learning Node.js",
        "Understanding README.md",
        "Introduction to Character.AI",
        "Character.AI",
        "A guide to robots.txt",
        "TCP/IP",
        "ISO 27001",
        "COVID-19",
        "1984",
        "2030-2031",
        "潮汐",
    ],
)
def test_a_real_title_stays(title):
    assert properties.real_title([title]) == title


@pytest.mark.parametrize(
    ("authors", "names"),
    [
        ("Clerk, Town; Master, Harbour", ["Clerk, Town", "Master, Harbour"]),
        ("Clerk, Deputy Town; Master, Harbour", ["Clerk, Deputy Town", "Master, Harbour"]),
        ("Town Clerk, Harbour Master, and Lock Keeper", ["Town Clerk", "Harbour Master", "Lock Keeper"]),
        ("Clerk, T., Master, H. & Keeper, L.", ["Clerk, T.", "Master, H.", "Keeper, L."]),
        ("Tides and Rivers Office", ["Tides and Rivers Office"]),
        ("Harbour Works, Inc.", ["Harbour Works, Inc."]),
        ("anonymous", []),
    ],
)
def test_authors_are_told_apart(authors, names):
    assert properties.author_names([authors]) == names


def test_xmp_gives_the_doi():
    stated = b"""<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#"><rdf:Description
        xmlns:prism="http://prismstandard.org/namespaces/basic/3.0/" prism:doi="10.5555/tides.7"/></rdf:RDF>"""
    read = document(catalog="/Metadata 7 0 R", extra=[pdf_stream(b"/Type /Metadata", stated)])
    assert read.metadata["doi"] == "10.5555/tides.7"
