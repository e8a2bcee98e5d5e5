"""The tree of groups that JabRef and Better BibTeX write in a comment at the end of a file."""

import re
from collections import defaultdict
from collections.abc import Mapping

from lorewell.bibliography import tex
from lorewell.bibliography.bibtex.vocabulary import GROUP_FIELDS

_TREE = re.compile(r"jabref-meta: ?(?:groupstree|grouping):")
_GROUP = re.compile(r"(\d{1,3}) (\w+)Group:(.*)")
_END_OF_GROUP = re.compile(r"(?<!\\);")
_END_OF_PART = re.compile(r"(?<!\\)\\;")
_FILE_DIRECTORY = re.compile(r"jabref-meta: ?fileDirectory:([^;]+);")
_NAME = re.compile(r"(?:\\.|\{[^{}]*\}|[^,;])+")


class GroupTree:
    """A file's groups, each known by its path, such as `Thesis/Methods`."""

    def __init__(self, comments: list[str]) -> None:
        self._paths_by_name: dict[str, str] = {}
        self._paths_by_key: dict[str, list[str]] = defaultdict(list)
        self._keyword_groups: list[tuple[str, str, str]] = []  # the field, the word in it, and the path
        for comment in comments:
            start = _TREE.match(comment)
            if start:
                self._read(comment[start.end() :])

    def collections(self, key: str, fields: Mapping[str, str]) -> list[str]:
        """List the groups that an entry is in, whether it names them or they name it."""
        paths = list(self._paths_by_key.get(key, ()))
        for name in _names_in(fields):
            paths.append(self._paths_by_name.get(name, name))
        for field, word, path in self._keyword_groups:
            if re.search(rf"(?<!\w){re.escape(word)}(?!\w)", fields.get(field, ""), re.IGNORECASE):
                paths.append(path)
        return [path for path in dict.fromkeys(paths) if path]

    def _read(self, tree: str) -> None:
        """Read lines such as `2 ExplicitGroup:Methods\\;0\\;smith2004\\;;`, which old versions wrap anywhere."""
        around: list[str] = []
        for line in _END_OF_GROUP.split(tree.replace("\n", "")):
            group = _GROUP.match(line.strip())
            if not group or int(group[1]) == 0:
                continue
            name, *details = _END_OF_PART.split(group[3])
            name = tex.to_text(re.sub(r"\\+;", ";", name))
            around = [*around[: int(group[1]) - 1], name]
            path = "/".join(around)
            self._paths_by_name.setdefault(name, path)
            if group[2] == "Explicit":
                for key in filter(None, details[1:]):
                    self._paths_by_key[key].append(path)
            elif group[2] == "Keyword" and len(details) > 2 and details[2]:
                self._keyword_groups.append((details[1].lower(), details[2], path))


class GroupTreeWriter:
    """Puts entries in their groups, and gathers the tree that says where the groups that they name are."""

    def __init__(self) -> None:
        self._paths: set[tuple[str, ...]] = set()

    def add(self, fields: dict[str, str], collections: list[str]) -> None:
        """Add to an entry's `groups` each collection that its fields do not name yet."""
        named = _names_in(fields)
        for path in collections:
            parts = tuple(path.split("/"))
            if path in named:
                continue
            if parts[-1] in named:
                self._paths.update(parts[:length] for length in range(1, len(parts) + 1))
                continue
            name = re.sub("[,;]", r"{\g<0>}", tex.escape(path))
            fields["groups"] = f"{fields['groups']}, {name}" if fields.get("groups") else name

    def comments(self) -> list[str]:
        """Return the comment with the tree, or none if no group is inside another."""
        if not self._paths:
            return []
        lines = ["@Comment{jabref-meta: grouping:", "0 AllEntriesGroup:;"]
        for parts in sorted(self._paths):
            name = tex.escape(parts[-1]).replace(";", "\\\\\\;")
            lines.append(f"{len(parts)} StaticGroup:{name}\\;0\\;1\\;\\;\\;\\;;")
        return ["\n".join([*lines, "}\n"])]


def file_directory(comments: list[str]) -> str:
    """Return the folder in which JabRef was told to look for a library's files, or an empty path."""
    for comment in comments:
        match = _FILE_DIRECTORY.match(comment)
        if match:
            return re.sub(r"\\+", "/", match[1].replace("\\:", ":")).strip().rstrip("/")
    return ""


def _names_in(fields: Mapping[str, str]) -> list[str]:
    """List the groups that an entry's own fields name."""
    names: list[str] = []
    for field in GROUP_FIELDS:
        if field in fields:
            names += map(tex.to_text, _NAME.findall(fields[field]))
    return names
