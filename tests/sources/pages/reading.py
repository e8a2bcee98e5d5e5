"""Reading bytes without a store, and putting the same HTML in each place where it may stand."""

from email.message import EmailMessage

from lorewell.core.settings import Settings
from lorewell.sources import reading
from lorewell.sources.document import Original
from tests.support.samples import zipped

PARAGRAPHS = [
    f"The {body} measured the depth of the channel each week, wrote down what the pilots told it about the banks, "
    "and compared those figures with the soundings of the year before, which had been taken by hand from a rowing boat."
    for body in ("harbour board", "ferry company", "fishing club")
]
PROSE = "".join(f"<p>{paragraph}</p>" for paragraph in PARAGRAPHS)
MENU = "<nav>" + "".join(f'<a href="/{number}">Department {number}</a>' for number in range(25)) + "</nav>"


def document(name, data, **settings):
    if isinstance(data, str):
        data = data.encode()
    return reading.read(Original(data=data, name=name, settings=Settings(**settings)))


def book(files, spine=None):
    """An EPUB of these files. Its spine is their XHTML, or the paths given."""
    paths = spine or [path for path in files if path.endswith(".xhtml")]
    entries = "".join(f'<item id="{path}" href="{path}" media-type="application/xhtml+xml"/>' for path in paths)
    references = "".join(f'<itemref idref="{path}"/>' for path in paths)
    package = f"<package><manifest>{entries}</manifest><spine>{references}</spine></package>"
    container = '<container><rootfile full-path="content.opf"/></container>'
    return zipped({"META-INF/container.xml": container, "content.opf": package, **files})


def on_short_page(html):
    return document("page.html", f"<html><body>{html}</body></html>").content


def in_article(html):
    head = '<head><meta property="og:type" content="article"></head>'
    page = f"<html>{head}<body>{MENU}<article>{PROSE}{html}<p>The end.</p></article><footer>Imprint</footer></body>"
    content = document("article.html", page).content
    return content.removeprefix("\n\n".join(PARAGRAPHS) + "\n\n").removesuffix("\n\nThe end.")


def in_book(html):
    chapter = f'<?xml version="1.0"?><html><head><title/></head><body>{html}</body></html>'
    return document("book.epub", book({"one.xhtml": chapter})).content


def in_mail(html):
    message = EmailMessage()
    message["Subject"] = "Notes"
    message.set_content(html, "html")
    return document("notes.eml", message.as_bytes()).content.removeprefix("Subject: Notes\n\n")
