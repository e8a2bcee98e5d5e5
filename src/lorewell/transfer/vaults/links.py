"""Pointing links at a vault's files. In the store a link may name an id, a title or an alias, but not in Obsidian."""

import posixpath
import re
from collections import defaultdict
from urllib.parse import quote, unquote

from lorewell.core import addresses
from lorewell.core.types import Item
from lorewell.store import Store
from lorewell.text.links import Link, link_name
from lorewell.transfer.vaults.paths import VaultPaths, safe_name
from lorewell.write import linking

# The lines match code, a wiki-link, an inline link's address, and the address in a link's definition.
# Code is matched only so that what looks like a link inside it is left alone.
_CODE_OR_LINK = re.compile(
    r"^ {0,3}(?P<fence>`{3,}|~{3,})[^`\n]*\n.*?(?:^ {0,3}(?P=fence)|\Z)|`[^`\n]+`"
    r"|\[\[(?P<name>[^\[\]\n|#]+?)(?P<place>#[^\[\]\n|]*?)?(?P<label>\\?\|[^\[\]\n]*)?\]\]"
    r"|(?<=\]\()(?P<address>(?:[^()\s#<]|\([^()\s]*\))+|<[^<>\n#]+>)(?=[)#\s])"
    r"|(?<=\]: )(?P<definition>[^\s#<\[]+)(?=[#\s]|\Z)",
    re.DOTALL | re.MULTILINE,
)
_PART_NUMBER = re.compile(r"@p\d+$")
_NOT_IN_A_WIKI_LINK = re.compile(r"[\[\]|#^]")
_TABLE_BAR_WITHIN = 8  # characters from the start of a line, which may first have the marks of a quotation


class VaultLinks:
    """Writes links to the files of a vault whose items have all been placed."""

    def __init__(self, store: Store, paths: VaultPaths) -> None:
        self._store = store
        self._paths = paths
        self.spellings: dict[str, dict[str, str]] = defaultdict(dict)
        """By an item's id, each link that was rewritten in its text, with how it was written."""

    def link_to(self, id: str) -> str:
        """Return a wiki-link to an item, or to a part's item. A web page that has no file gets its bare address."""
        path = self._paths.by_id.get(id) or self._paths.by_id.get(_PART_NUMBER.sub("", id))
        if path:
            return f"[[{path}]]"
        if addresses.is_web(id):
            return id
        name = safe_name(id) if _NOT_IN_A_WIKI_LINK.search(id) else id
        return f"[[{name}]]"

    def rewrite(self, item: Item, text: str) -> str:
        """Return some of an item's text with each link pointing at its target's file, if the vault has one."""
        links_by_start = {}
        for match in _CODE_OR_LINK.finditer(text):
            link = _link_in(match)
            if link:
                links_by_start[match.start()] = link
        if not links_by_start:
            return text
        target_paths = self._target_paths(item, list(links_by_start.values()))

        def rewritten(match: re.Match[str]) -> str:
            link = links_by_start.get(match.start())
            if link is None or link not in target_paths:
                return match[0]
            if link.wiki:
                new = self._wiki_link(match, link, target_paths[link])
            else:
                new = self._relative_address(item, target_paths[link])
            if new != match[0]:
                self.spellings[item.id][new] = match[0]
            return new

        return _CODE_OR_LINK.sub(rewritten, text)

    def _target_paths(self, item: Item, links: list[Link]) -> dict[Link, str]:
        """Return the path that each of an item's links leads to, for those whose target has a file."""
        paths = {}
        for link, (target_id, _) in linking.resolve(self._store, item, links).items():
            if target_id in self._paths.by_id:
                paths[link] = self._paths.by_id[target_id]
        return paths

    def _relative_address(self, item: Item, target_path: str) -> str:
        """Return the address of a file as a Markdown link in an item's own file must write it."""
        folder = posixpath.dirname(self._paths.by_id[item.id])
        relative = posixpath.relpath(target_path, folder)
        if target_path not in self._paths.attachments:
            relative += ".md"
        return quote(relative)

    def _wiki_link(self, match: re.Match[str], link: Link, target_path: str) -> str:
        """Return a matched wiki-link as it is if Obsidian would find its file, or else by path, showing the same."""
        if self._paths.is_only_file_named(target_path, link_name(link.target)):
            return match[0]
        label = match["label"]
        if not label:
            bar = "\\|" if _is_in_table(match) else "|"
            label = bar + match["name"]
        return f"[[{target_path}{match['place'] or ''}{label}]]"


def respelt(text: str, spellings: dict[str, str]) -> str:
    """Return a text with the links that were rewritten for a vault as they were written."""
    if not spellings:
        return text
    return _CODE_OR_LINK.sub(lambda match: spellings.get(match[0], match[0]), text)


def _link_in(match: re.Match[str]) -> Link | None:
    """Return the link that `_CODE_OR_LINK` matched, or None for code and for a link to the web."""
    if match["name"]:
        return Link(match["name"].strip(), wiki=True)
    address = (match["address"] or match["definition"] or "").strip("<>")
    if not address or addresses.is_web(address):
        return None
    return Link(unquote(address))


def _is_in_table(match: re.Match[str]) -> bool:
    """Tell whether a match is on a line of a Markdown table, where a bare bar would end the cell."""
    line_start = match.string.rfind("\n", 0, match.start()) + 1
    opening = match.string[line_start : line_start + _TABLE_BAR_WITHIN]
    return opening.lstrip("> ").startswith("|")
