"""HTML: a web page's main text, or a whole document, as Markdown."""

import logging
import re
import warnings
from contextlib import suppress
from urllib.parse import urljoin

from lorewell.sources.document import Document, Original, UnreadableError, known, title_of
from lorewell.text import formats

# Their warnings are about pages that they then handle, or that we refuse with a reason of our own.
for _name in ("trafilatura", "htmldate", "courlan"):
    logging.getLogger(_name).addHandler(logging.NullHandler())

_SHORT = 500  # characters of main text, below which the choice of it is a poor guess
_SHELL = 80  # below which a page with scripts only says that it is loading
_NOT_TEXT = ("head", "title", "script", "style", "noscript", "template", "svg")
_NOT_MAIN = ("nav", "footer", "aside", "button")


def read(original: Original) -> Document:
    with warnings.catch_warnings(action="ignore"):  # that its downloader, which is not used, lacks SOCKS
        import trafilatura

    html, url = original.text, original.url or None
    found = trafilatura.extract_metadata(html, url, extensive=False)
    text = trafilatura.extract(html, url, output_format="markdown", include_comments=False, include_links=True) or ""
    if len(text) < _SHORT:
        text = to_markdown(html, original.url, _NOT_MAIN)
    if not re.search(r"\w", text) or (url and len(text) < _SHELL and "<script" in html.lower()):
        raise UnreadableError("it has no text; if scripts draw it, save it from a browser and add that file")
    about = known(
        authors=found.author and [name.strip() for name in found.author.split(";")],
        date=found.date,
        site=found.sitename,
        description=found.description,
    )
    title = title_of(found.title) or original.stem
    return Document(title, text, formats.HTML, metadata=about)


def to_markdown(html: str, url: str = "", without: tuple[str, ...] = ()) -> str:
    """All of its text. Links stay if they lead to the web, and an image leaves its description."""
    from bs4 import BeautifulSoup
    from markdownify import MarkdownConverter

    with warnings.catch_warnings(action="ignore"):  # about XHTML, and about text that looks like a URL
        soup = BeautifulSoup(html, "lxml")
    for element in soup.find_all([*_NOT_TEXT, *without]):
        element.extract()
    for image in soup.find_all("img"):
        image.replace_with(str(image.get("alt") or ""))
    for link in soup.find_all("a"):
        address = str(link.attrs.pop("href", ""))
        with suppress(ValueError):
            if not address.startswith("#") and (address := urljoin(url, address)).startswith(("http:", "https:")):
                link["href"] = address
    converter = MarkdownConverter(heading_style="atx", bullets="-", escape_underscores=False, table_infer_header=True)
    text: str = converter.convert_soup(soup)
    return re.sub(r"\n\s*\n\s*\n", "\n\n", text).strip()
