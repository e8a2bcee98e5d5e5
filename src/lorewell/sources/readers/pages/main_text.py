"""Removing what surrounds a page's main text: menus, banners, advertisements, teasers and readers' comments."""

import re

from lxml.html import HtmlElement

from lorewell.sources.readers.pages import block_names, cleaning, trees
from lorewell.sources.readers.pages.measures import PageMeasures

_SHORTEST_MAIN_TEXT = 300  # letters, below which trafilatura's choice is a poor guess
_CORE_SHARE = 0.85
_FEWEST_SITE_LINKS = 20
_LONGEST_SYMBOL = 3  # characters, in the description of an initial or an emoji
_ARTICLE_SCHEMA = re.compile(r'"@type"\s*:\s*\[?\s*"(\w*NewsArticle|Article|BlogPosting)"')
# Manuals and reference works also call their pages articles.
_DOCUMENT_GENERATORS = re.compile(r"mediawiki|docutils|sphinx|mkdocs|docusaurus|pandoc|quarto|gitbook", re.IGNORECASE)
_SITE_MENU = "(.//nav | .//header | .//*[@role='navigation'])//a[@href][not(starts-with(@href, '#'))]"
_NAVIGATION_ROLES = frozenset({"navigation", "search", "menu", "menubar", "toolbar", "dialog", "alertdialog"})
_MARGIN_ROLES = frozenset({"banner", "contentinfo", "complementary"})
_NOTE_ROLES = frozenset({"footnote", "footnotes", "endnote", "endnotes", "rearnote", "note"})
_CONTENT_TAGS = ("table", "pre", "blockquote", "dl", "figcaption", "details")


def is_article(root: HtmlElement) -> bool:
    """Tell whether a page says that it is an article or a post. Ask before cleaning it, which removes scripts."""
    if _DOCUMENT_GENERATORS.search(" ".join(root.xpath("//meta[@name='generator']/@content"))):
        return False
    if root.xpath("boolean(//meta[@property='og:type'][contains(@content, 'article')])"):
        return True
    if root.xpath("boolean(//meta[@property='article:published_time'] | //*[@itemprop='articleBody'])"):
        return True
    return any(_ARTICLE_SCHEMA.search(script.text or "") for script in root.iter("script"))


def keep_main_text(root: HtmlElement, *, is_article: bool) -> None:
    """Remove all but the main text from a cleaned page.

    Of an article, only the part that holds the text stays. Any other page may be a manual or a report, and loses only
    the blocks that are known not to belong.
    """
    body = trees.body_of(root)
    for button in list(body.iter("button")):
        if not _is_part_of_text(button, is_article=is_article):
            trees.replace_with_text(button, " ")
    _PagePruner(root, is_article=is_article).prune()


def _is_part_of_text(button: HtmlElement, *, is_article: bool) -> bool:
    """Tell whether a button unfolds a section, fills a cell, is a word of a sentence, or states a price or the like."""
    if "aria-expanded" in button.attrib or trees.is_inside(button, "dt", "th", "td", *trees.HEADINGS):
        return True
    if trees.is_inside(button, "p") and (button.tail or "").strip():
        return True
    label = trees.text_of(button)
    return not is_article and not label.isdigit() and any(map(str.isdigit, label))


def _remove_picture_labels(body: HtmlElement) -> None:
    """Remove the descriptions of an article's pictures, which only repeat its captions, and a repeated caption."""
    for image in list(body.iter(cleaning.DESCRIPTION)):
        if len(trees.text_of(image)) > _LONGEST_SYMBOL and not trees.is_inside(image, "td", "th", "h1"):
            trees.replace_with_text(image, " ")
    seen: dict[str, HtmlElement] = {}
    for caption in body.xpath(".//figcaption | .//div[contains(@class, 'caption')]"):
        text = trees.text_of(caption)
        first = seen.setdefault(text, caption)
        if first is not caption and first not in caption.iterancestors():
            trees.remove(caption)


class _PagePruner:
    """Finds the element that holds a page's text, and removes the blocks in and around it that are not part of that."""

    def __init__(self, root: HtmlElement, *, is_article: bool) -> None:
        body = trees.body_of(root)
        self._body = body
        measures = PageMeasures(root)
        self._length = measures.length
        self._linked = measures.linked
        self._chosen = measures.chosen
        self._core = self._find_core()
        self._around_core = {self._core, *self._core.iterancestors()}
        is_article = is_article or self._is_among_links()
        self._is_article = is_article and self._chosen[body] >= _SHORTEST_MAIN_TEXT
        self._is_site = is_article or bool(body.xpath(_SITE_MENU))
        self._has_margins = self._is_site or trees.holds(body, "nav", "main", "article")
        self._marks_its_text = any(element.tag in ("article", "main") for element in self._around_core)
        self._headline = self._find_headline()
        self._scope = self._find_scope()

    def prune(self) -> None:
        """Remove the blocks that do not belong, unless nothing else would be left."""
        protected = set(self._around_core)
        if self._headline is not None:
            protected.update([self._headline, *self._headline.iterancestors()])
        unwanted = []
        pending = [(self._body, False, False)]
        while pending:
            element, is_in_scope, is_in_core = pending.pop()
            is_in_scope = is_in_scope or element is self._scope
            is_in_core = is_in_core or (element is self._core and element is not self._body)
            if element not in protected and self._is_unwanted(element, is_in_scope, is_in_core):
                unwanted.append(element)
            elif element in self._around_core or not self._is_kept_whole(element):
                pending.extend((child, is_in_scope, is_in_core) for child in self._separable_children(element))
        if sum(self._length[element] for element in unwanted) < self._length[self._body]:
            for element in unwanted:
                trees.remove(element)
        if self._is_article:
            _remove_picture_labels(self._body)

    def _find_core(self) -> HtmlElement:
        """Return the innermost element that holds nearly all of the chosen text, in more than one paragraph."""
        core = self._body
        needed = max(self._chosen[core] * _CORE_SHARE, 1)
        while True:
            inner = next((child for child in core if self._chosen[child] >= needed), None)
            if inner is None or inner.tag in ("p", "pre", "blockquote", "dl", *trees.LISTS):
                return core
            if inner.tag == "table" and trees.holds(inner, "th"):
                return core
            core = inner

    def _is_among_links(self) -> bool:
        """Tell whether the text stands among many links to other pages, with nothing to mark the page's main part."""
        if self._body.xpath("boolean(.//main | .//*[@role='main'])"):
            return False
        inside = set(self._core.iter("a"))
        links = [link for link in self._body.iter("a") if link not in inside and link.get("href", "#")[:1] != "#"]
        linked = sum(self._length[link] for link in links)
        return len(links) >= _FEWEST_SITE_LINKS and 3 * linked > self._length[self._body] - self._length[self._core]

    def _find_scope(self) -> HtmlElement:
        """Return the element outside which only chosen text stays."""
        outwards = [self._core, *self._core.iterancestors()]
        if self._is_article:
            for element in outwards:
                if element.tag == "article" and self._adds_little_or_prose(element):
                    return element
            if self._stands_beside_headline(self._core):
                return outwards[1]
            if len(self._body.findall(".//a")) >= _FEWEST_SITE_LINKS:
                return self._core
        for element in outwards:
            if self._is_site and (element.tag == "main" or element.get("role") == "main"):
                return element
        return self._body

    def _stands_beside_headline(self, element: HtmlElement) -> bool:
        """Tell whether an element and the headline are in one box, which has the rest of the text between them."""
        box = element.getparent()
        if box is None or box is self._body or self._headline is None:
            return False
        return self._headline.getparent() is box and self._adds_little_or_prose(box)

    def _adds_little_or_prose(self, ancestor: HtmlElement) -> bool:
        """Tell whether an ancestor may be the whole text, of which trafilatura sometimes finds only the first box."""
        added = self._length[ancestor] - self._length[self._core]
        added_in_links = self._linked[ancestor] - self._linked[self._core]
        return added < self._length[self._core] or added_in_links * 10 < added

    def _find_headline(self) -> HtmlElement | None:
        """Return the last top heading before the main text, or the first in it."""
        inside = self._core.find(".//h1")
        if inside is not None:
            return inside
        before = self._core.xpath("preceding::h1[normalize-space()][not(ancestor::nav)][1]")
        return before[0] if before else None

    def _separable_children(self, element: HtmlElement) -> list[HtmlElement]:
        """List the children that may be removed. Beside text of an element's own, only its blocks may."""
        has_own_text = self._length[element] > sum(self._length[child] for child in element)
        return [child for child in element if child.tag in trees.BLOCKS or not has_own_text]

    def _is_kept_whole(self, element: HtmlElement) -> bool:
        if element is self._headline or block_names.is_infobox(element):
            return True
        return element.tag in ("table", "pre", "p", "dl", *trees.LISTS)

    def _is_unwanted(self, element: HtmlElement, is_in_scope: bool, is_in_core: bool) -> bool:
        """Judge a block by what it says it is, then by its place, then by its name, and last by its links."""
        roles = trees.roles_of(element)
        if self._length[element] == 0 or roles & _NOTE_ROLES:
            return False
        if element.tag == "nav" or roles & _NAVIGATION_ROLES or block_names.is_comment_list(element):
            return True
        if not is_in_scope and not self._belongs_to_text(element):
            return True
        if block_names.is_infobox(element):
            return False
        if self._is_margin(element, is_in_core):
            return True
        if self._is_chosen(element) or element.tag in _CONTENT_TAGS:  # names and links are the weakest evidence
            return False
        return self._is_named_as_furniture(element, is_in_core) or self._is_box_of_teasers(element, is_in_core)

    def _is_chosen(self, element: HtmlElement) -> bool:
        return self._chosen[element] * 2 > self._length[element]

    def _is_links(self, element: HtmlElement) -> bool:
        return self._linked[element] * 2 > self._length[element]

    def _is_margin(self, element: HtmlElement, is_in_core: bool) -> bool:
        """Tell whether an element is the page's header, footer or side column. A text may have such parts too."""
        if element.tag not in ("header", "footer", "aside") and not trees.roles_of(element) & _MARGIN_ROLES:
            return False
        if is_in_core or trees.is_inside(element, "article", "main", "section", "blockquote", "figure"):
            return False
        if element.getparent() is self._scope and self._scope is not self._body:
            return False
        return self._is_links(element) or (self._has_margins and not self._is_chosen(element))

    def _is_box_of_teasers(self, element: HtmlElement, is_in_core: bool) -> bool:
        """Tell whether a block only leads to a site's other pages."""
        if not self._is_links(element) or self._chosen[element] or trees.holds(element, *_CONTENT_TAGS):
            return False
        if element.tag == "aside":
            return self._is_site
        if is_in_core and trees.holds(element, *trees.LISTS):  # such as the text's own sources
            return False
        is_box = element.tag in ("div", "section", "footer", "header", "form")
        return is_box and (self._is_article or (self._is_site and not is_in_core and self._scope is self._body))

    def _belongs_to_text(self, element: HtmlElement) -> bool:
        """Tell whether an element outside the scope has chosen text, heads some, or is a box of facts beside it."""
        if self._chosen[element]:
            return True
        following = element.getnext()
        if element.tag in trees.HEADINGS:
            return following is not None and self._chosen[following] > 0
        if element.getparent() is not self._scope.getparent():
            return False
        return block_names.is_infobox(element) or (element.tag == "table" and trees.holds(element, "th"))

    def _is_quotation(self, element: HtmlElement) -> bool:
        """Tell whether a box only holds a quotation, such as a post from elsewhere."""
        quoted = sum(self._length[quotation] for quotation in trees.nearest(element, "blockquote"))
        return quoted * 2 > self._length[element]

    def _is_named_as_furniture(self, element: HtmlElement, is_in_core: bool) -> bool:
        """Judge by an element's class and id. In a document, a section's id is only made from its heading."""
        if element.tag not in trees.BLOCKS and not self._is_article:
            return False
        if trees.holds(element, "th", "pre") or self._is_quotation(element):
            return False
        is_section = element.tag in trees.HEADINGS or any(child.tag in trees.HEADINGS for child in element[:2])
        words = block_names.words_of(element, with_id=self._is_article or not is_section)
        is_in_marked_text = trees.is_inside(element, "article", "main")
        is_beside_article = self._marks_its_text and not is_in_marked_text
        is_around_text = is_beside_article or (self._is_site and not is_in_core)
        if words & block_names.BANNERS or block_names.is_notice(element, words):
            return True
        if words & block_names.TOPICS_OF_NOTICES and is_around_text and not is_in_marked_text:
            return True
        if words & block_names.INTRUSIONS and (self._is_site or is_beside_article):
            return True
        return bool(words & block_names.FURNITURE) and (self._is_links(element) or self._is_article or is_around_text)
