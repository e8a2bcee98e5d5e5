"""Writing a vault's files."""

from pathlib import Path

from lorewell.core.errors import ConflictError, NotFoundError, some_of
from lorewell.core.types import Item
from lorewell.ingest import originals
from lorewell.registry import Context
from lorewell.store import Store
from lorewell.store.backends.side_stores import blaming_destination
from lorewell.text import formats, markdown
from lorewell.text.languages import language_of
from lorewell.transfer.vaults.front_matter import front_matter
from lorewell.transfer.vaults.links import VaultLinks
from lorewell.transfer.vaults.paths import VaultPaths

_ITEMS_PER_QUERY = 500


def write_vault(context: Context, folder: Path) -> list[str]:
    """Write the store, as it is at one moment, into a new or empty folder. Returns warnings of what is left out."""
    with blaming_destination(str(folder)):
        if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
            raise ConflictError(f"{folder} is not an empty folder. Name a new one for the vault.")
        if context.dry_run:
            return []
        without_original = _write_items(context, folder)
    if not without_original:
        return []
    return [f"Only the text of {some_of(without_original)} was written, as the source has changed or gone."]


def _write_items(context: Context, folder: Path) -> list[str]:
    """Write the files of all items, and list the attachments whose original bytes could not be had."""
    store = context.store
    with store.snapshot():
        keys = store.integrity.item_keys()
        paths = _place_items(store, keys)
        vault = _VaultWriter(context, folder, paths)
        folder.mkdir(0o700, parents=True, exist_ok=True)
        for done, item in enumerate(store.items.iter_by_key(keys), start=1):
            if item.id in paths.by_id:
                vault.write(item)
            context.progress("Writing files", done, len(keys))
    return vault.without_original


def _place_items(store: Store, keys: list[int]) -> VaultPaths:
    """Give the items their paths before any is written, so that a link can lead to a later one."""
    paths = VaultPaths()
    for start in range(0, len(keys), _ITEMS_PER_QUERY):
        headers = store.items.by_key(keys[start : start + _ITEMS_PER_QUERY])
        for key in sorted(headers):
            paths.place(headers[key])
    return paths


class _VaultWriter:
    """Writes each item as a Markdown file, and beside it the original if that is an attachment."""

    def __init__(self, context: Context, folder: Path, paths: VaultPaths) -> None:
        self._context = context
        self._folder = folder
        self._paths = paths
        self._links = VaultLinks(context.store, paths)
        self.without_original: list[str] = []
        """The attachments whose source has changed or gone."""

    def write(self, item: Item) -> None:
        """Write an item's file: front matter, any attachment, its content, its notes and its explained edges."""
        path = self._paths.by_id[item.id]
        file = self._folder / path
        file.parent.mkdir(parents=True, exist_ok=True)
        own_front_matter, body = self._split_content(item)
        if path in self._paths.attachments and self._write_attachment(item, file):
            body = f"![[{path}]]\n\n{body}"
        body += _section("Notes", self._links.rewrite(item, item.notes))
        body += _section("Edges", self._explained_edges(item))
        opening = front_matter(item, own_front_matter, self._links, self._context.settings)
        file.with_name(f"{file.name}.md").write_bytes((opening + body).encode())

    def _split_content(self, item: Item) -> tuple[str, str]:
        """Return the front matter in an item's content, and the rest as Markdown. Code goes in a fenced block."""
        if formats.is_markdown(item.content_type):
            front, body = markdown.split_front_matter(item.content)
            return front or "", self._links.rewrite(item, body)
        language = language_of(item.content_type)
        if language is not None:
            return "", markdown.fenced(item.content, language) + "\n"
        return "", item.content

    def _write_attachment(self, item: Item, file: Path) -> bool:
        """Write an attachment's own bytes. If its source has changed or gone, note that and return False."""
        data = item.content.encode()
        if formats.is_media(item.content_type):
            try:
                data = originals.original_bytes(self._context, item)
            except NotFoundError:
                self.without_original.append(item.path or item.id)
                return False
        file.write_bytes(data)
        return True

    def _explained_edges(self, item: Item) -> str:
        """Return a Markdown list of the edges that someone gave an item together with an explanation."""
        lines = []
        for tag in item.tags:
            if tag.explanation and not tag.derived:
                explanation = " ".join(tag.explanation.split())
                lines.append(f"- {tag.key} {self._links.link_to(tag.value)}: {explanation}")
        return "\n".join(lines)


def _section(heading: str, text: str) -> str:
    """Return text under a heading, to append to a file, or nothing if there is no text."""
    if not text:
        return ""
    return f"\n\n## {heading}\n\n{text}\n"
