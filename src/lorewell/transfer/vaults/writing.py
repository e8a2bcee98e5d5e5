"""Writing a vault's files."""

from collections import defaultdict
from pathlib import Path

from lorewell.core.errors import ConflictError, NotFoundError, some_of
from lorewell.core.types import Item, Mirror
from lorewell.ingest import originals
from lorewell.registry import Context
from lorewell.store import Store, row_export
from lorewell.store.backends.side_stores import blaming_destination
from lorewell.store.items import content_hash
from lorewell.text import exported_notes, formats, markdown_writing
from lorewell.text.exported_notes import WrittenEdge
from lorewell.text.front_matter import split_yaml
from lorewell.text.languages import language_of
from lorewell.transfer import drafts
from lorewell.transfer.vaults.evidence import evidence_links, listed_citations
from lorewell.transfer.vaults.front_matter import front_matter, listed_tags
from lorewell.transfer.vaults.links import VaultLinks
from lorewell.transfer.vaults.manifest import ListedFile, ListedItem, ListedTag, Manifest, write_manifest
from lorewell.transfer.vaults.omissions import Omissions
from lorewell.transfer.vaults.paths import VaultPaths
from lorewell.write.names import names_of

_ITEMS_PER_QUERY = 500


def write_vault(context: Context, folder: Path) -> list[str]:
    """Write the store, as it is at one moment, into a new or empty folder. Returns warnings of what is left out.

    The files are written in a hidden folder, and moved to their place once all are whole.
    """
    with blaming_destination(str(folder)):
        is_new = not folder.exists()
        if not is_new and (not folder.is_dir() or any(folder.iterdir())):
            raise ConflictError(f"{folder} is not an empty folder. Name a new one for the vault.")
    if context.dry_run:
        return []

    # A folder that exists may be the current one, or where a disk is mounted, so it is filled and not replaced.
    with drafts.scratch_folder(folder.parent if is_new else folder, str(folder)) as scratch:
        draft = scratch / "vault"
        draft.mkdir(0o700)
        with context.store.snapshot(), blaming_destination(str(folder)):
            warnings = _write_items(context, draft)
        if is_new:
            draft.rename(folder)
        else:
            for entry in list(draft.iterdir()):
                entry.rename(folder / entry.name)
    return warnings


def _write_items(context: Context, folder: Path) -> list[str]:
    """Write the files of all items and the manifest, and return warnings of what is left out."""
    store = context.store
    keys = store.integrity.item_keys()
    omissions = Omissions()
    paths = _place_items(store, keys, omissions)
    vault = _VaultWriter(context, folder, paths)
    listed = {}
    for done, item in enumerate(store.items.iter_by_key(keys), start=1):
        if item.id in paths.by_id:
            listed[item.id] = vault.write(item)
        context.progress("Writing files", done, len(keys))
    write_manifest(folder, Manifest(now=context.caller.now, items=listed))

    omissions.count_tables(store)
    warnings = omissions.warnings()
    if vault.without_original:
        names = some_of(vault.without_original)
        warnings.insert(0, f"Only the text of {names} was written, as the source has changed or gone.")
    return warnings


def _place_items(store: Store, keys: list[int], omissions: Omissions) -> VaultPaths:
    """Give the items their paths before any is written, so that a link can lead to a later one."""
    paths = VaultPaths()
    for start in range(0, len(keys), _ITEMS_PER_QUERY):
        headers = store.items.by_key(keys[start : start + _ITEMS_PER_QUERY])
        omissions.count_items(headers.values())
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
        self._names: dict[int, set[str]] = defaultdict(set)
        self._former_ids: dict[int, dict[str, str]] = defaultdict(dict)
        other_tables = set(row_export.TABLES) - {"names", "former_ids"}
        for table, row in row_export.rows(context.db, without=other_tables):
            if table == "names":
                self._names[row["item_key"]].add(row["name"])
            else:
                self._former_ids[row["item_key"]][row["id"]] = row["until"]

    def write(self, item: Item) -> ListedItem:
        """Write an item's file, and return its entry in the manifest.

        The file has front matter, any attachment, the content, the notes and the explained edges.
        """
        store = self._context.store
        settings = self._context.settings
        path = self._paths.by_id[item.id]
        file = self._folder / path
        file.parent.mkdir(parents=True, exist_ok=True)
        own_front_matter, body = self._split_content(item)
        if path in self._paths.attachments and self._write_attachment(item, file):
            body = f"![[{path}]]\n\n{body}"
        tags = listed_tags(item, own_front_matter, self._links, settings)
        prefix = exported_notes.next_prefix(own_front_matter)
        body += exported_notes.section(prefix, "Notes", self._links.rewrite(item, item.notes))
        body += exported_notes.section(prefix, "Edges", _explained_edges(tags))
        evidence = evidence_links(store, item, self._paths)
        opening = front_matter(item, own_front_matter, tags, evidence, self._links, settings)
        file.with_name(f"{file.name}.md").write_bytes((opening + body).encode())
        layer = exported_notes.outer_layer(opening, settings)
        return ListedItem(
            state=item.state,
            author=item.author,
            content_type=item.content_type,
            content_hash=content_hash(item.content),
            front_matter=_front_matter_with_rules(item),
            front_matter_in_note=layer.inner if layer else "",
            ending=item.content[len(item.content.rstrip()) :],
            summary=item.summary,
            summary_method=item.summary_method,
            metadata=item.metadata,
            file=_listed_file(item.mirror) if item.mirror else None,
            spellings=self._links.spellings.pop(item.id, {}),
            former_names=sorted(self._names[item.key] - names_of(item)),
            former_ids=self._former_ids[item.key],
            tags=tags,
            citations=listed_citations(store, item),
        )

    def _split_content(self, item: Item) -> tuple[str, str]:
        """Return the front matter in an item's content, and the rest as Markdown. Code goes in a fenced block."""
        if formats.is_markdown(item.content_type):
            front = split_yaml(item.content)
            return front.text, self._links.rewrite(item, front.body)
        language = language_of(item.content_type)
        if language is not None:
            return "", markdown_writing.fenced(item.content, language) + "\n"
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


def _explained_edges(tags: list[ListedTag]) -> str:
    """Return a Markdown list of those edges among an item's properties that have an explanation."""
    lines = []
    for each in tags:
        if each.shown and each.tag.explanation:
            edge = WrittenEdge(key=each.tag.key, target=each.shown, explanation=each.tag.explanation)
            lines.append(exported_notes.edge_line(edge))
    return "\n".join(lines)


def _front_matter_with_rules(item: Item) -> str:
    """Return all that comes before the body of an item's content."""
    if not formats.is_markdown(item.content_type):
        return ""
    body = split_yaml(item.content).body
    return item.content.removesuffix(body)


def _listed_file(mirror: Mirror) -> ListedFile:
    return ListedFile(
        uri=mirror.uri,
        root=mirror.root,
        path=mirror.path,
        digest=mirror.digest,
        named=mirror.named,
        fields=mirror.fields,
    )
