"""Who is calling, and what they may do. Everyone reads; writes need a grant that depends on the item."""

from dataclasses import dataclass, replace
from enum import Enum, StrEnum, auto
from pathlib import Path

from lorewell.core.addresses import is_web
from lorewell.core.errors import DeniedError, InputError, quote, suggest
from lorewell.core.types import NOW, Data, Header


class Grant(StrEnum):
    """Each value completes the sentence "this caller may ..."."""

    NOTES = "write notes"
    APPEND_NOTES = "append to notes"
    DOCS = "write docs"
    APPEND_DOCS = "append to docs"
    INDEX_CODE = "index code"
    INDEX_DOCS = "index docs"
    FETCH = "fetch URLs"
    DELETE = "delete items"
    SYSTEM = "change dot-prefixed items"


class Access(Enum):
    """The ways to change an item."""

    WRITE = auto()
    APPEND = auto()
    ANNOTATE = auto()  # tags and notes, leaving the content alone
    LINK = auto()  # edges only
    MIRROR = auto()  # from its file or URL
    DERIVE = auto()  # enrichment, which makes no version
    DELETE = auto()


MCP = "mcp"
"""The agent behind any MCP client."""

_NOTES = frozenset({Grant.NOTES, Grant.APPEND_NOTES})
_DOCS = frozenset({Grant.DOCS, Grant.APPEND_DOCS})

ROLES: dict[str, frozenset[Grant]] = {
    "owner": frozenset(Grant),
    "pm": _NOTES | _DOCS | {Grant.INDEX_CODE, Grant.INDEX_DOCS, Grant.FETCH},
    "developer": _NOTES | {Grant.INDEX_CODE, Grant.FETCH},
    "documenter": _NOTES | _DOCS | {Grant.INDEX_DOCS, Grant.FETCH},
    "qa": _NOTES,
    "reader": frozenset(),
}


@dataclass(frozen=True, kw_only=True)
class Caller:
    actor: str
    role: str
    grants: frozenset[Grant]
    projects: frozenset[str] | None = None
    """The projects it may see besides items that have none. None means all."""
    project: str | None = None
    """The default for its writes and searches."""
    run: str = ""
    direct: bool = False
    """Whether it is a person or a program on this machine, and not an agent or a remote caller."""
    agent: str = ""
    """The agent that acts for the actor, if one does."""
    team: str = ""
    roots: tuple[str, ...] | None = None
    """The folders under which it may index. None means anywhere."""
    account: bool = False
    """Whether it came with an account's token."""
    now: str = NOW
    """The item that the id `now` means to it."""

    @classmethod
    def of(
        cls, actor: str, role: str = "owner", project: str | None = None, projects: list[str] | None = None
    ) -> "Caller":
        if role not in ROLES:
            raise InputError(f"Unknown role {quote(role)}. {suggest(role, ROLES)}")
        if project == "*" or isinstance(projects, str):
            raise InputError('project is one name, not "*", and projects is a list of names. Correct them.')
        visible = None if projects is None else frozenset(projects)
        # Whoever can edit a flow or a prompt can have it read any project, once someone else runs it.
        grants = ROLES[role] if visible is None else ROLES[role] - {Grant.SYSTEM}
        return cls(actor=actor, role=role, grants=grants, project=project or None, projects=visible, direct=True)

    @classmethod
    def from_data(cls, data: Data) -> "Caller":
        projects = None if data["projects"] is None else frozenset(data["projects"])
        grants, roots = frozenset(Grant[name] for name in data["grants"]), data["roots"]
        return replace(cls(**data), grants=grants, projects=projects, roots=None if roots is None else tuple(roots))

    def to_data(self) -> Data:
        """For work that is done later on its behalf."""
        projects = None if self.projects is None else sorted(self.projects)
        return vars(self) | {"grants": sorted(grant.name for grant in self.grants), "projects": projects}

    def require(self, *any_of: Grant) -> None:
        if self.grants.isdisjoint(any_of):
            able = [role for role, grants in ROLES.items() if any_of[0] in grants]
            if self.projects is not None and any_of[0] is Grant.SYSTEM:
                raise DeniedError(f"A caller limited to projects may not {Grant.SYSTEM}. Ask an owner who sees all.")
            who = f"agent {self.agent}" if self.agent not in ("", MCP) else f"role {self.role}"
            raise DeniedError(f"The {who} may not {any_of[0]}. Ask someone who may: {', '.join(able)}.")

    def require_files(self) -> None:
        """Asked before the disk is looked at, so that not even a refusal tells what is on it."""
        if self.roots == ():
            raise DeniedError(
                "This caller may not read the files of the machine that Lorewell runs on. "
                "Send yours with `lorewell add --server URL`; on your own machine, set roots."
            )

    def require_path(self, path: Path) -> None:
        """`path` has had its links resolved."""
        if self.roots is not None and not any(map(path.is_relative_to, self.roots)):
            raise DeniedError(
                f"{quote(str(path))} is outside the folders that this caller may read "
                f"({', '.join(self.roots)}). Name a path inside them, or add a folder to the setting roots."
            )

    def authorise(self, item: Header, access: Access) -> None:
        """Refuse unless this caller may change `item` in this way."""
        if self.projects is not None and item.project and item.project.casefold() not in self.folded_projects:
            allowed = ", ".join(sorted(self.projects)) or "no project"
            raise DeniedError(f"This caller may not write to the project {quote(item.project)}. Use: {allowed}.")
        if self.account and item.id.startswith(f"{NOW}:") and self.now not in (item.id, item.id.rpartition("@p")[0]):
            raise DeniedError(f"{quote(item.id)} is the id of someone else's now. Choose another id.")
        if item.hidden:
            self.require(Grant.SYSTEM)
        self.require(*_needed(item, access))

    def may(self, item: Header, access: Access) -> bool:
        try:
            self.authorise(item, access)
        except DeniedError:
            return False
        return True

    @property
    def folded_projects(self) -> set[str]:
        return {project.casefold() for project in self.projects or ()}


def _needed(item: Header, access: Access) -> tuple[Grant, ...]:
    """The grants of which any one is enough."""
    docs = item.kind in ("docs", "standards")
    write, append = (Grant.DOCS, Grant.APPEND_DOCS) if docs else (Grant.NOTES, Grant.APPEND_NOTES)
    index = Grant.INDEX_CODE if item.kind == "code" else Grant.INDEX_DOCS
    source = Grant.FETCH if is_web(item.id) else index
    match access:
        case Access.WRITE:
            return (index if item.kind == "code" else write,)
        case Access.APPEND:
            return (index if item.kind == "code" and not item.mirror else append,)
        case Access.ANNOTATE:
            return (write,)
        case Access.LINK:
            return (Grant.NOTES,)
        case Access.MIRROR:
            return (source,)
        case Access.DERIVE:
            return (write, append, source)
        case Access.DELETE:
            return (Grant.DELETE,)
