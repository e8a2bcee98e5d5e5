"""HTML: a web page's main text, or a whole document, as Markdown.

The steps are in the modules beside this one. They need lxml, so they are imported at first use.
"""

import logging
import re
import warnings
from collections.abc import Callable
from copy import deepcopy

from lorewell.sources.document import Document, Original, UnreadableError, as_title, without_empty
from lorewell.text import formats

# Their warnings are about pages that they then handle, or that we refuse with a reason of our own.
for _library in ("trafilatura", "htmldate", "courlan"):
    logging.getLogger(_library).addHandler(logging.NullHandler())

_SHORTEST_SCRIPTED_PAGE = 80  # characters, below which a page with scripts only says that it is loading
_TEMPLATE_TAG = re.compile(r"\{%|<%|<\?php")
_QUOTED_CODE = re.compile(r"<(script|style|code|pre|textarea)\b.*?(?:</\1>|\Z)", re.DOTALL | re.IGNORECASE)
# trafilatura takes any class with "author" in it for a byline, such as that of Wikipedia's "Authority control".
_NOT_AUTHORS = "//body//*[contains(@class, 'authorit') or contains(@class, 'authoriz') or contains(@class, 'authoris')]"


def read(original: Original) -> Document:
    """Read a page's main text. A local file that is a template is kept as it is, as code."""
    html = original.text
    if not original.url and _is_template(html):
        return Document(title=original.name, content=html, content_type="text/x-html", kind="code")
    return read_page(original, html, original.url)


def _is_template(html: str) -> bool:
    """Tell whether HTML has the tags of Jinja, ERB, PHP or the like, other than in the code that it shows or runs."""
    unquoted = _QUOTED_CODE.sub("", html)
    return _TEMPLATE_TAG.search(unquoted) is not None


def read_page(original: Original, html: str, url: str, find_part: Callable[[str], str] | None = None) -> Document:
    """Extract a page's main text and its metadata.

    `url` is where the page came from, if that is known. `find_part` gives the style sheets and frames saved with it.
    """
    with warnings.catch_warnings(action="ignore"):  # it warns that its downloader, which is not used, lacks SOCKS
        import trafilatura

    from lorewell.bibliography import names
    from lorewell.sources.readers.pages import citation_tags, cleaning, html_converter, linked_parts, main_text, trees

    root = trees.parse(html)
    record = citation_tags.record_in(root)
    described = deepcopy(root)
    for element in described.xpath(_NOT_AUTHORS):
        trees.remove(element)
    page = trafilatura.extract_metadata(described, url or None, extensive=False)
    is_article = main_text.is_article(root)
    if find_part:
        linked_parts.include(root, find_part)
    cleaning.clean(root)
    main_text.keep_main_text(root, is_article=is_article)
    text = html_converter.convert(root, url)

    is_drawn_by_scripts = original.url and len(text) < _SHORTEST_SCRIPTED_PAGE and "<script" in html.lower()
    if is_drawn_by_scripts or not re.search(r"\w", text):
        if "abstract" not in record:
            raise UnreadableError("it has no text; if scripts draw it, save it from a browser and add that file")
        text = record["abstract"]

    authors = [names.full_name(name) for name in names.authors_of(record)]
    if page.author and not authors:
        authors = [name.strip() for name in page.author.split(";")]
    return Document(
        title=as_title(record.get("title") or page.title) or original.stem,
        content=text,
        content_type=formats.HTML,
        metadata=without_empty(
            authors=authors, date=page.date, site=page.sitename, description=page.description, citation=record
        ),
    )


def to_markdown(html: str, url: str = "", without: tuple[str, ...] = ()) -> str:
    """Convert all the text that some HTML shows to Markdown, except that of the elements named in `without`.

    Links stay if they lead to the web, with `url` as the base of relative ones. An image leaves its description.
    """
    from lorewell.sources.readers.pages import cleaning, html_converter, trees

    root = trees.parse(html)
    cleaning.clean(root)
    if without:
        for element in list(trees.body_of(root).iterdescendants(*without)):
            trees.remove(element)
    return html_converter.convert(root, url)


def chapter_to_markdown(html: str, find_part: Callable[[str], str]) -> str:
    """Convert all the text that a book's chapter shows. `find_part` gives the style sheets that it links to."""
    from lorewell.sources.readers.pages import cleaning, html_converter, linked_parts, trees

    root = trees.parse(html)
    linked_parts.include(root, find_part)
    cleaning.clean(root)
    return html_converter.convert(root, "")
