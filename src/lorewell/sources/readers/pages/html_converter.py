"""The converter from HTML to Markdown. Its library is slow to import, so `html.py` loads this at first use."""

from typing import Any
from urllib.parse import urljoin

from markdownify import MarkdownConverter

_NOT_TEXT = ("head", "title", "script", "style", "noscript", "template", "svg")


class HtmlConverter(MarkdownConverter):
    """Converts all the text of a page, except that of the elements named in `without`. `url` is the page's address."""

    def __init__(self, url: str, without: tuple[str, ...]) -> None:
        super().__init__(
            bs4_options="lxml", heading_style="atx", bullets="-", escape_underscores=False, table_infer_header=True
        )
        self._url = url
        self._without = without

    def convert_soup(self, soup: Any) -> str:
        """Remove what is not text from a parsed page, put each image's description in its place, and convert it."""
        for element in soup.find_all([*_NOT_TEXT, *self._without]):
            element.extract()
        for image in soup.find_all("img"):
            image.replace_with(str(image.get("alt") or ""))
        for link in soup.find_all("a"):
            href = str(link.attrs.pop("href", ""))
            address = _web_address(href, self._url)
            if address:
                link["href"] = address
        text: str = super().convert_soup(soup)
        return text


def _web_address(href: str, base: str) -> str | None:
    """Return the absolute address of a link, unless it is malformed, stays on the page, or is not http(s)."""
    if href.startswith("#"):
        return None
    try:
        address = urljoin(base, href)
    except ValueError:
        return None
    return address if address.startswith(("http:", "https:")) else None
