"""HTML: a web page's main text, or a whole document, as Markdown."""

import logging
import re
import warnings

from lorewell.sources.document import Document, Original, UnreadableError, as_title, without_empty
from lorewell.text import formats

# Their warnings are about pages that they then handle, or that we refuse with a reason of our own.
for _library in ("trafilatura", "htmldate", "courlan"):
    logging.getLogger(_library).addHandler(logging.NullHandler())

_SHORTEST_MAIN_TEXT = 500  # characters, below which trafilatura's choice of the main text is a poor guess
_SHORTEST_SCRIPTED_PAGE = 80  # characters, below which a page with scripts only says that it is loading
_NOT_MAIN_TEXT = ("nav", "footer", "aside", "button")
_TEMPLATE_TAG = re.compile(r"\{%|<%|<\?php")
_QUOTED_CODE = re.compile(r"<(script|style|code|pre|textarea)\b.*?(?:</\1>|\Z)", re.DOTALL | re.IGNORECASE)


def read(original: Original) -> Document:
    """Read a page's main text. A local file that is a template is kept as it is, as code."""
    html = original.text
    if not original.url and _is_template(html):
        return Document(title=original.name, content=html, content_type="text/x-html", kind="code")
    return _read_page(original, html)


def _is_template(html: str) -> bool:
    """Tell whether HTML has the tags of Jinja, ERB, PHP or the like, other than in the code that it shows or runs."""
    unquoted = _QUOTED_CODE.sub("", html)
    return _TEMPLATE_TAG.search(unquoted) is not None


def _read_page(original: Original, html: str) -> Document:
    """Extract a page's main text and its metadata, or all of its text if the main part is short."""
    with warnings.catch_warnings(action="ignore"):  # it warns that its downloader, which is not used, lacks SOCKS
        import trafilatura

    url = original.url or None
    page = trafilatura.extract_metadata(html, url, extensive=False)
    text = trafilatura.extract(html, url, output_format="markdown", include_comments=False, include_links=True) or ""
    if len(text) < _SHORTEST_MAIN_TEXT:
        text = to_markdown(html, original.url, without=_NOT_MAIN_TEXT)

    is_drawn_by_scripts = url and len(text) < _SHORTEST_SCRIPTED_PAGE and "<script" in html.lower()
    if is_drawn_by_scripts or not re.search(r"\w", text):
        raise UnreadableError("it has no text; if scripts draw it, save it from a browser and add that file")

    authors = []
    if page.author:
        authors = [name.strip() for name in page.author.split(";")]
    return Document(
        title=as_title(page.title) or original.stem,
        content=text,
        content_type=formats.HTML,
        metadata=without_empty(authors=authors, date=page.date, site=page.sitename, description=page.description),
    )


def to_markdown(html: str, url: str = "", without: tuple[str, ...] = ()) -> str:
    """Convert all the text of some HTML to Markdown, except that of the elements named in `without`.

    Links stay if they lead to the web, with `url` as the base of relative ones. An image leaves its description.
    """
    from lorewell.sources.readers.pages.html_converter import HtmlConverter

    with warnings.catch_warnings(action="ignore"):  # it warns about XHTML, and about text that looks like a URL
        text = HtmlConverter(url, without).convert(html)
    return re.sub(r"\n\s*\n\s*\n", "\n\n", text).strip()
