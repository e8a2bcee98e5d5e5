"""The flags and arguments that several commands share. A command's own are in its module under `commands`."""

from typing import Annotated, TypeAlias

from typer import Argument, Option

Store: TypeAlias = Annotated[
    str | None,
    Option("--store", metavar="STORE", help="A file or a postgresql:// URL; also LOREWELL_STORE.", show_default=False),
]
Json: TypeAlias = Annotated[bool, Option("--json", help="Print JSON.")]
NoWait: TypeAlias = Annotated[bool, Option("--no-wait", help="Leave the background work queued.")]
Id: TypeAlias = Annotated[str, Argument(metavar="ID", help="An item's id, or the path of an indexed file.")]
Limit: TypeAlias = Annotated[int, Option("--limit", "-n", metavar="N", help="The most results.")]
Offset: TypeAlias = Annotated[int, Option(metavar="N", help="Skip this many results.", show_default=False)]
Project: TypeAlias = Annotated[str | None, Option(metavar="NAME", help="The project.")]
Tags: TypeAlias = Annotated[
    list[str] | None, Option("--tag", "-t", metavar="KEY=VALUE", help="A tag, or a bare one. May be repeated.")
]
TagFilters: TypeAlias = Annotated[
    list[str] | None,
    Option(
        "--tag", "-t", metavar="KEY=VALUE", help="Only this tag, or year>=2003, or year=2003..2010. May be repeated."
    ),
]
SourceIds: TypeAlias = Annotated[
    list[str] | None, Option("--id", metavar="ID", help="Only this source: an id, a path or @KEY. May be repeated.")
]
Folders: TypeAlias = Annotated[
    list[str] | None, Option("--folder", metavar="PATH", help="Only the files under this folder. May be repeated.")
]
Collections: TypeAlias = Annotated[
    list[str] | None,
    Option(
        "--collection",
        metavar="NAME",
        help="Only the works in this collection, or in those inside it. May be repeated.",
    ),
]
Kinds: TypeAlias = Annotated[
    list[str] | None, Option("--kind", metavar="KIND", help="Only this kind: note, docs, code, ... May be repeated.")
]
Prefix: TypeAlias = Annotated[str | None, Option(metavar="TEXT", help="Only ids that start with this.")]
Paths: TypeAlias = Annotated[
    list[str] | None, Option("--path", metavar="GLOB", help="Only these files; !GLOB leaves out. May be repeated.")
]
CodeLanguages: TypeAlias = Annotated[
    list[str] | None, Option("--language", metavar="NAME", help="Only this language. May be repeated.")
]
FileTypes: TypeAlias = Annotated[
    list[str] | None, Option("--type", metavar="SUFFIX", help="Only this type of file, such as pdf. May be repeated.")
]
Since: TypeAlias = Annotated[str | None, Option(metavar="WHEN", help="Updated since 2026-03-15, or within P7D.")]
Until: TypeAlias = Annotated[str | None, Option(metavar="WHEN", help="Updated before a date, or a duration ago.")]
Hidden: TypeAlias = Annotated[bool, Option("--include-hidden", help="Include items whose id starts with a dot.")]
OrderBy: TypeAlias = Annotated[
    str,
    Option(
        "--order-by", "--sort", metavar="FIELD", help="updated, created, accessed, author, year, title, venue or read."
    ),
]
Descending: TypeAlias = Annotated[
    bool | None,
    Option(
        "--descending/--ascending",
        help="Left out, names go from A to Z, and dates from the latest.",
        show_default=False,
    ),
]
Text: TypeAlias = Annotated[str, Argument(metavar="TEXT", help="The text, or - to read standard input.")]
ReplaceFile: TypeAlias = Annotated[bool, Option("--force", help="Replace the file if there is one.")]
RepositoryProject: TypeAlias = Annotated[
    str | None, Option(metavar="NAME", help="Left out, the git repository's name.")
]
Role: TypeAlias = Annotated[str, Option(metavar="NAME", help="owner, pm, developer, documenter, qa or reader.")]
AgentClientName: TypeAlias = Annotated[
    str | None, Argument(metavar="CLIENT", help="claude-code, codex, cursor or gemini. Left out, all that are found.")
]
Scope: TypeAlias = Annotated[
    str, Option(metavar="WHOSE", help="user for your own settings, or project for this repository's.")
]
OnlyShow: TypeAlias = Annotated[bool, Option("--dry-run", help="Only show what would be changed.")]
Yes: TypeAlias = Annotated[bool, Option("--yes", "-y", help="Do not ask first.")]
