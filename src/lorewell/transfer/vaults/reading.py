"""Reading the notes of an exported vault back as items, with whatever has been edited in them since."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from lorewell.core.errors import InputError, one_line
from lorewell.core.settings import MB, Settings
from lorewell.core.types import KINDS, Data, Item, Tag, storable
from lorewell.ingest.report import SkippedSource
from lorewell.registry.arguments import item_id, tag_key, tag_values, writable_id
from lorewell.sources import decoding
from lorewell.sources.document import Original
from lorewell.sources.readers.notes import markdown as markdown_reader
from lorewell.store.items import content_hash
from lorewell.text import exported_notes, formats, links, shortening, times
from lorewell.text.exported_notes import Layer, WrittenEdge
from lorewell.text.languages import language_of
from lorewell.transfer.foreign import as_time
from lorewell.transfer.vaults.front_matter import as_read_back, written_metadata
from lorewell.transfer.vaults.links import respelt
from lorewell.transfer.vaults.manifest import ListedItem, Manifest
from lorewell.write import tag_specs
from lorewell.write.tagging import new_edge


@dataclass(frozen=True, kw_only=True)
class VaultItem:
    """An item as a vault has it."""

    item: Item
    listed: ListedItem
    attachment: Path | None

    @property
    def is_edited(self) -> bool:
        """Whether its text is not the one that was exported."""
        return content_hash(self.item.content) != self.listed.content_hash


@dataclass(frozen=True, kw_only=True)
class _Note:
    """A Markdown file of the vault."""

    path: str
    """In the vault, without `.md`."""
    layer: Layer


class VaultReader:
    """Reads one vault. What cannot be an item is listed in `skipped`."""

    def __init__(self, folder: Path, manifest: Manifest, settings: Settings) -> None:
        self._folder = folder
        self._manifest = manifest
        self._settings = settings
        self._ids_by_name: dict[str, str] = {}
        self.skipped: list[SkippedSource] = []

    def read(self) -> list[VaultItem]:
        """Read all the notes, and then make their items, whose edges may lead to any of them."""
        notes: dict[str, _Note] = {}
        for note in self._notes():
            id = self._id_of(note, taken=notes)
            if id:
                notes[id] = note
        for id, note in notes.items():
            self._ids_by_name[links.link_name(note.path)] = id
        for id, note in notes.items():
            self._ids_by_name.setdefault(links.link_name(note.path.rpartition("/")[2]), id)

        in_order = [id for id in self._manifest.items if id in notes]
        in_order += [id for id in notes if id not in self._manifest.items]
        return [self._item(id, notes[id]) for id in in_order]

    def _notes(self) -> Iterator[_Note]:
        """Yield the Markdown files that can be read, outside hidden folders."""
        for file in sorted(self._folder.rglob("*")):
            relative = file.relative_to(self._folder)
            if not file.is_file() or file.is_symlink() or any(part.startswith(".") for part in relative.parts):
                continue
            if file.suffix != ".md":
                if not Path(f"{file}.md").exists():
                    self._skip(relative.as_posix(), "it was put in the vault later; index it with `lorewell add`")
                continue
            try:
                self._settings.enforce("max_file_mb", file.stat().st_size / MB, "It")
                layer = self._layer_of(file)
            except (OSError, InputError) as error:
                self._skip(relative.as_posix(), one_line(error))
            else:
                yield _Note(path=relative.as_posix().removesuffix(".md"), layer=layer)

    def _layer_of(self, file: Path) -> Layer:
        """Read what the export added to a file. For a note that was written in the vault, take its title and tags."""
        data = file.read_bytes()
        try:
            text = storable(data.decode("utf-8-sig"))  # with its line ends as they are
        except UnicodeDecodeError:
            text = decoding.decode(data, "")
        layer = exported_notes.outer_layer(text, self._settings)
        if layer:
            return layer
        document = markdown_reader.read(Original(data=data, name=file.name, settings=self._settings))
        tags = {key: values for key, values in document.tags.items() if key not in tag_specs.NEVER_DERIVED}
        return Layer(inner=text, fields={"title": document.title, "created": document.created}, tags=tags)

    def _id_of(self, note: _Note, taken: dict[str, _Note]) -> str | None:
        """Return the id in a note's properties, or its path if it has none or is a copy of another note."""
        id = _text(note.layer, "id")
        if id in self._manifest.items and id not in taken:
            return id
        try:
            id = writable_id(item_id(note.path))
        except ValueError as error:
            self._skip(f"{note.path}.md", f"its path cannot be an id: {error}")
            return None
        if id in taken or id in self._manifest.items:
            self._skip(f"{note.path}.md", "another note has its path for an id")
            return None
        return id

    def _item(self, id: str, note: _Note) -> VaultItem:
        """Make a note's item."""
        layer = note.layer
        listed = self._manifest.items.get(id, ListedItem())
        attachment = self._folder / note.path
        has_attachment = attachment.is_file() and not attachment.is_symlink() and attachment.suffix != ".md"
        kind = _text(layer, "kind")
        created = as_time(_text(layer, "created")) or times.now()
        item = Item(
            id=id,
            kind=kind if kind in KINDS else "note",
            project=_text(layer, "project"),
            state=listed.state,
            title=_text(layer, "title"),
            link=_text(layer, "link") or (listed.file.uri if listed.file else ""),
            content_type=listed.content_type,
            author=listed.author,
            created=created,
            updated=as_time(_text(layer, "updated")) or created,
            tags=tuple(self._tags(id, note, listed)),
            content=_content(layer.inner, listed, has_attachment=has_attachment),
            notes=respelt(layer.notes, listed.spellings),
            metadata=self._metadata(layer, listed),
        )
        item = _with_summary(item, _text(layer, "summary"), listed)
        return VaultItem(item=item, listed=listed, attachment=attachment if has_attachment else None)

    def _metadata(self, layer: Layer, listed: ListedItem) -> Data:
        """Return an item's metadata. A value that has not been edited keeps its type, which a property does not."""
        in_note = layer.fields.get("metadata")
        if not isinstance(in_note, dict):
            in_note = {}
        written = written_metadata(listed.metadata, listed.content_type, listed.file.fields if listed.file else None)
        unedited = as_read_back(written, self._settings)
        metadata = {key: value for key, value in listed.metadata.items() if key not in written or key in in_note}
        for key, value in in_note.items():
            if unedited.get(key) != value:
                metadata[key] = value
        return metadata

    def _tags(self, id: str, note: _Note, listed: ListedItem) -> list[Tag]:
        """Return an item's tags and edges: those that were exported and are still there, and then any new ones."""
        in_note: dict[tuple[str, str], WrittenEdge | None] = {}
        for key, values in note.layer.tags.items():
            for value in values:
                in_note[key, value] = None
        for written in note.layer.edges:
            in_note[written.key, written.target] = written

        tags = []
        for each in listed.tags:
            if each.shown is None:
                tags.append(each.tag)
            elif (each.tag.key, each.shown) in in_note:
                edge = in_note[each.tag.key, each.shown]
                tags.append(replace(each.tag, explanation=edge.explanation) if edge else each.tag)
        exported = {(each.tag.key, each.shown) for each in listed.tags}
        for (key, value), edge in in_note.items():
            if (key, value) not in exported:
                tags.extend(self._new_tags(note, key, value, edge))
        distinct = {(tag.key, tag.value): tag for tag in tags if not (tag.edge_id and tag.value == id)}
        return list(distinct.values())

    def _new_tags(self, note: _Note, name: str, value: str, edge: WrittenEdge | None) -> list[Tag]:
        """Make the tag for a value that someone wrote in the vault. A link under any key is an edge."""
        link = links.whole_link(value)
        try:
            key = tag_key(name)
            if key in ("kind", "project", "pinned") or key.startswith("_"):
                raise ValueError("that key has a meaning of its own")
            if link is None or not (edge or link.wiki):
                return [Tag(key=key, value=each) for each in tag_values(key, [value])]
            target = self._ids_by_name.get(links.link_name(link.target), link.target)
            return [new_edge(tag_specs.predicate(key), target, "person", edge.explanation if edge else "")]
        except (ValueError, InputError) as error:
            self._skip(f"the property {name} of {note.path}.md", str(error))
            return []

    def _skip(self, source: str, reason: str) -> None:
        self.skipped.append(SkippedSource(source=source, reason=reason))


def _content(text: str, listed: ListedItem, *, has_attachment: bool) -> str:
    """Undo what made an item's content a note: an embedded attachment, rewritten links, or a fence around code."""
    if has_attachment and text.startswith("![["):
        text = text.partition("]]\n\n")[2]
    if formats.is_markdown(listed.content_type):
        if not text.startswith(listed.front_matter_in_note):  # it has been edited
            return respelt(text, listed.spellings)
        return listed.front_matter + respelt(text.removeprefix(listed.front_matter_in_note), listed.spellings)
    lines = text.strip().split("\n")
    is_fenced = len(lines) > 1 and lines[0].startswith("```") and lines[-1].startswith("```")
    if language_of(listed.content_type) is not None and is_fenced:
        return "\n".join(lines[1:-1]) + listed.ending
    return text


def _with_summary(item: Item, given: str, listed: ListedItem) -> Item:
    """Give an item the summary in its properties, or the derived one of a text that is unchanged, or its opening."""
    if given:
        return replace(item, summary=given, summary_method="given")
    if listed.summary_method != "given" and content_hash(item.content) == listed.content_hash:
        return replace(item, summary=listed.summary, summary_method=listed.summary_method)
    return replace(item, summary=shortening.opening(item.content) or item.title)


def _text(layer: Layer, name: str) -> str:
    """Return one of an item's fields, or nothing if it is absent or not a text."""
    value = layer.fields.get(name)
    return value if isinstance(value, str) else ""
