"""Writing the store as a folder of Markdown files, with links that Obsidian follows."""

import posixpath
import re
import unicodedata
from collections import Counter, defaultdict
from contextlib import suppress
from pathlib import Path
from urllib.parse import quote, unquote

import yaml

from lorewell.core import addresses
from lorewell.core.errors import InputError, NotFoundError, some_of
from lorewell.core.types import MARKDOWN, PINNED, Data, Header, Item, State, fold
from lorewell.ingest import documents, originals
from lorewell.registry import Context
from lorewell.text import formats, markdown
from lorewell.text.languages import language_of
from lorewell.text.links import Link, link_name
from lorewell.text.user_yaml import load_text
from lorewell.write import linking

# Code is matched only so that what looks like a link inside it is left alone.
_CODE_OR_LINK = re.compile(
    r"^ {0,3}(?P<fence>`{3,}|~{3,})[^`\n]*\n.*?(?:^ {0,3}(?P=fence)|\Z)|`[^`\n]+`"
    r"|\[\[(?P<name>[^\[\]\n|#]+?)(?P<place>#[^\[\]\n|]*?)?(?P<label>\\?\|[^\[\]\n]*)?\]\]"
    r"|(?<=\]\()(?P<address>(?:[^()\s#<]|\([^()\s]*\))+|<[^<>\n#]+>)(?=[)#\s])"
    r"|(?<=\]: )(?P<definition>[^\s#<\[]+)(?=[#\s]|\Z)",
    re.DOTALL | re.MULTILINE,
)
_UNSAFE = re.compile(r'[<>:"/\\|?*#^\[\]\x00-\x1f\x7f]+')  # to Windows, or in a wiki-link
_DEVICE = re.compile(r"(?i)(con|prn|aux|nul|com\d|lpt\d)(?=\.|$)")
_LONGEST_NAME, _AT_ONCE = 120, 500


def write(context: Context, folder: Path) -> list[str]:
    """Returns what it has left out."""
    store = context.store
    with store.snapshot():
        keys, vault = store.integrity.item_keys(), _Vault(context, folder)
        for start in range(0, len(keys), _AT_ONCE):
            for _, item in sorted(store.items.by_key(keys[start : start + _AT_ONCE]).items()):
                vault.place(item)
        folder.mkdir(0o700, parents=True, exist_ok=True)
        for done, item in enumerate(store.items.iter_by_key(keys), start=1):
            if item.id in vault.paths:
                vault.write(item)
            context.progress("Writing files", done, len(keys))
    lost = vault.without_original
    return [f"Only the text of {some_of(lost)} was written, as the source has changed or gone."] * bool(lost)


class _Vault:
    def __init__(self, context: Context, folder: Path) -> None:
        self._context, self._folder = context, folder
        self.paths: dict[str, str] = {}
        """For each id, without `.md`. An image, PDF or recording is itself at that path."""
        self._taken, self._names = Counter[str](), Counter[str]()
        self._attachments: set[str] = set()
        self.without_original: list[str] = []

    def place(self, item: Header) -> None:
        """An indexed file keeps its place in its folder. Any other item goes by its kind and its title."""
        if item.hidden or item.parent_key or item.state is State.STUB:
            return
        if item.mirror and item.path:
            root = re.split("[/:]", unquote(item.mirror.root or item.mirror.uri.removesuffix(item.path)).rstrip("/"))[
                -1
            ]
            parts = [root, *item.path.removesuffix(".md").split("/")]
        else:
            named = item.id.rpartition("/")[2] if item.mirror and formats.is_media(item.content_type) else item.title
            parts = [item.kind, named or (item.summary[:60] if item.id.startswith("%") else item.id)]
        path = wanted = "/".join(map(_safe, filter(None, [item.project, *parts[:-1], parts[-1] or item.id])))
        while self._taken[fold(path)]:  # many disks ignore case
            self._taken[fold(wanted)] += 1
            stem, ending = posixpath.splitext(wanted) if _is_attachment(item) else (wanted, "")
            path = f"{stem} {self._taken[fold(wanted)]}{ending}"
        self._taken[fold(path)] += 1
        self._names[fold(posixpath.basename(path))] += 1
        self.paths[item.id] = path
        if _is_attachment(item):
            self._attachments.add(path)

    def write(self, item: Item) -> None:
        front, body = None, item.content
        if formats.is_markdown(item.content_type):
            front, body = markdown.split_front_matter(body)
            body = self._relinked(item, body)
        elif (language := language_of(item.content_type)) is not None:
            body = markdown.fenced(body, language) + "\n"
        (file := self._folder / self.paths[item.id]).parent.mkdir(parents=True, exist_ok=True)
        if self.paths[item.id] in self._attachments:
            try:
                is_media = formats.is_media(item.content_type)
                file.write_bytes(originals.original_bytes(self._context, item) if is_media else item.content.encode())
                body = f"![[{self.paths[item.id]}]]\n\n{body}"
            except NotFoundError:
                self.without_original.append(item.path or item.id)
        explained = [
            f"- {tag.key} {self._link(tag.value)}: {' '.join(tag.explanation.split())}"
            for tag in item.tags
            if tag.explanation and not tag.derived
        ]
        sections = {"Notes": self._relinked(item, item.notes), "Edges": "\n".join(explained)}
        body += "".join(f"\n\n## {name}\n\n{text}\n" for name, text in sections.items() if text)
        file.with_name(f"{file.name}.md").write_bytes((self._head(item, front or "") + body).encode())

    def _head(self, item: Item, front: str) -> str:
        """Its own front matter stays as it was written, if that is still YAML with ours after it."""
        if front.strip() and (own := self._loaded(front)):
            ours = self._properties(item, own)
            if (
                joined := self._loaded(text := self._relinked(item, front) + _dumped(ours))
            ) and ours.keys() <= joined.keys():
                return f"---\n{text}---\n"
            return f"---\n{_dumped({key: self._within(item, value) for key, value in own.items()} | ours)}---\n"
        rest = f"{markdown.fenced(front, 'yaml')}\n\n" if front.strip() else ""
        return f"---\n{_dumped(self._properties(item, {}))}---\n{rest}"

    def _loaded(self, text: str) -> Data | None:
        with suppress(InputError):
            if isinstance(loaded := load_text(text, self._context.settings, "Front matter"), dict):
                return loaded
        return None

    def _within(self, item: Item, value: object) -> object:
        if isinstance(value, list):
            return [self._within(item, inner) for inner in value]
        return self._relinked(item, value) if isinstance(value, str) else value

    def _properties(self, item: Item, front: Data) -> Data:
        """What its own front matter does not say. Where that has the key, ours gets a prefix."""
        values = defaultdict(list)
        for tag in item.tags:
            in_text = tag.origin.startswith("links:") or (tag.origin == documents.ORIGIN and front)
            if not (in_text or tag.key == PINNED):
                value = self._link(tag.value) if tag.edge_id else tag.value
                values["tags" if tag.key == "tag" else tag.key].append(
                    "-".join(value.split()) if tag.key == "tag" else value
                )
        fields: Data = {"id": item.id, "title": item.title, "kind": item.kind, "project": item.project}
        fields |= {"created": item.created, "updated": item.updated, "link": item.link * (item.link != item.id)}
        fields["summary"] = item.summary * (item.summary_method == "given")
        fields["metadata"] = {} if item.mirror and item.content_type == MARKDOWN else item.metadata
        found = {key: value for key, value in fields.items() if value}
        for key, own in values.items():
            found[f"tag_{key}" if key in found else key] = (
                own[0] if len(own) == 1 and key not in ("tags", "aliases") else own
            )
        theirs = {*map(fold, front)}
        return {f"lorewell_{key}" if key in theirs else key: value for key, value in found.items()}

    def _link(self, id: str) -> str:
        return id if id not in self.paths and addresses.is_web(id) else f"[[{self.paths.get(id) or _safe(id)}]]"

    def _relinked(self, item: Item, text: str) -> str:
        """Here a link may name an id, a title or an alias. Obsidian knows only the names of files."""
        links = {match.start(): link for match in _CODE_OR_LINK.finditer(text) if (link := _link_in(match))}
        targets = linking.resolve(self._context.store, item, list(links.values())) if links else {}

        def changed(match: re.Match[str]) -> str:
            link = links.get(match.start())
            if not (link and link in targets and (path := self.paths.get(targets[link][0]))):
                return match[0]
            if not link.wiki:
                relative = posixpath.relpath(path, posixpath.dirname(self.paths[item.id]))
                return quote(relative if path in self._attachments else f"{relative}.md")
            if (name := link_name(link.target)) == fold(posixpath.basename(path)) and self._names[name] == 1:
                return match[0]
            in_table = text[text.rfind("\n", 0, match.start()) + 1 :][:8].lstrip("> ").startswith("|")
            label = match["label"] or "\\" * in_table + f"|{match['name']}"
            return f"[[{path}{match['place'] or ''}{label}]]"

        return _CODE_OR_LINK.sub(changed, text)


def _is_attachment(item: Header) -> bool:
    """Whether Obsidian opens its file as it is."""
    return bool(item.mirror) and (formats.is_media(item.content_type) or item.id.endswith((".base", ".canvas")))


def _dumped(fields: Data) -> str:
    return yaml.safe_dump(fields, allow_unicode=True, sort_keys=False, width=10_000)


def _link_in(match: re.Match[str]) -> Link | None:
    if match["name"]:
        return Link(match["name"].strip(), wiki=True)
    address = (match["address"] or match["definition"] or "").strip("<>")
    return Link(unquote(address)) if address and not addresses.is_web(address) else None


def _safe(name: str) -> str:
    name = " ".join(_UNSAFE.sub(" ", unicodedata.normalize("NFC", name)).split())
    if len(name.encode()) > _LONGEST_NAME:
        stem, ending = posixpath.splitext(name)
        name = stem.encode()[: _LONGEST_NAME - 10].decode(errors="ignore") + ending[:8]
    name = name.strip(". ") or "untitled"
    return f"_{name}" if _DEVICE.match(name) else name
