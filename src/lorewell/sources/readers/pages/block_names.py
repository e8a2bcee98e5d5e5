"""What the class and id of a page's block say that it is."""

import re

from lxml.html import HtmlElement

from lorewell.sources.readers.pages import trees

BANNERS = frozenset({"gdpr", "advert", "advertisement", "outbrain", "taboola"})
"""Words in the name of a block that is no part of any text."""

INTRUSIONS = frozenset(
    {"ad", "ads", "advertising", "sponsored", "promo", "dfp", "consent", "newsletter", "subscribe"}
    | {"signup", "paywall", "comments", "disqus", "respond", "popup", "modal", "sharing", "sharedaddy"}
    | {"recirc", "recirculation"}
)
"""Words that say so only on a site."""

FURNITURE = frozenset(
    {"nav", "navbar", "navigation", "navbox", "menu", "sidebar", "footer", "masthead", "pagination", "pager", "toolbar"}
    | {"share", "social", "related", "recommended", "popular", "trending", "latest", "teaser", "widget", "tags"}
    | {"comment", "byline", "author", "bio", "meta", "skip", "catlinks", "printfooter", "breadcrumb", "breadcrumbs"}
)
"""Words that say so only in an article, around the text of a site, or of a block of links."""

TOPICS_OF_NOTICES = frozenset({"cookie", "cookies", "subscription"})
"""Words that name a site's notice, but also a recipe or a price."""

_NOTICE_NAMES = frozenset(
    {"notice", "banner", "bar", "consent", "law", "policy", "popup", "message", "warning", "notification", "form"}
)
_NOTICE_TEXT = re.compile(r"\b(us(es?|ing) (of )?cookies|consent|privacy|accept|subscribe)\b", re.IGNORECASE)
_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+")
_INFOBOX = re.compile(r"(info|fact)[-_]?box", re.IGNORECASE)
_COMMENT_LIST = re.compile(r"\bcomments\b|\bcomment-?list\b", re.IGNORECASE)


def words_of(element: HtmlElement, *, with_id: bool) -> set[str]:
    """Return the words in an element's class, and perhaps in its id, in lower case."""
    names = element.get("class", "")
    if with_id:
        names += " " + element.get("id", "")
    return {word.lower() for word in _WORD.findall(names)}


def is_notice(element: HtmlElement, words: set[str]) -> bool:
    """Tell whether a block that is named for cookies or a subscription asks the reader about them."""
    if not words & TOPICS_OF_NOTICES:
        return False
    return bool(words & _NOTICE_NAMES or _NOTICE_TEXT.search(trees.text_of(element)))


def is_infobox(element: HtmlElement) -> bool:
    """Tell whether an element is a box of facts about the page's subject."""
    return _INFOBOX.search(element.get("class", "")) is not None


def is_comment_list(element: HtmlElement) -> bool:
    """Tell whether an element lists readers' comments. A manual's section on comments has none as its blocks."""
    if not _COMMENT_LIST.search(f"{element.get('class', '')} {element.get('id', '')}"):
        return False
    return any("comment" in trees.classes_of(block) for block in element.iterdescendants("div", "li", "article"))
