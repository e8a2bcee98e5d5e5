"""Who is calling, and what they may do. Everyone reads; writes need a grant that depends on the item."""

from dataclasses import dataclass, fields
from enum import Enum, StrEnum, auto
from pathlib import Path

from lorewell.core.addresses import is_web
from lorewell.core.errors import DeniedError, InputError, quote, suggest
from lorewell.core.types import NOW, Data, Header


class Grant(StrEnum):
    """A permission. Each value completes the sentence "this caller may ..."."""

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
    """Whoever calls an operation: their name, what they may see and what they may change."""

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
        """Return a direct caller with a role's grants. Refuse an unknown role, or a malformed project or projects."""
        if role not in ROLES:
            raise InputError(f"Unknown role {quote(role)}. {suggest(role, ROLES)}")
        if project == "*" or isinstance(projects, str):
            raise InputError('project is one name, not "*", and projects is a list of names. Correct them.')
        grants = ROLES[role]
        visible = None
        if projects is not None:
            visible = frozenset(projects)
            # Whoever can edit a flow or a prompt can have it read any project, once someone else runs it.
            grants -= {Grant.SYSTEM}
        return cls(actor=actor, role=role, grants=grants, project=project or None, projects=visible, direct=True)

    @classmethod
    def from_data(cls, data: Data) -> "Caller":
        """Read a caller from what `to_data` wrote."""
        values = dict(data)
        values["grants"] = frozenset(Grant[name] for name in data["grants"])
        if data["projects"] is not None:
            values["projects"] = frozenset(data["projects"])
        if data["roots"] is not None:
            values["roots"] = tuple(data["roots"])
        return cls(**values)

    def to_data(self) -> Data:
        """Return the caller in a form fit for JSON, to be stored with work that is done later on its behalf."""
        data = {field.name: getattr(self, field.name) for field in fields(self)}
        data["grants"] = sorted(grant.name for grant in self.grants)
        if self.projects is not None:
            data["projects"] = sorted(self.projects)
        return data

    def require(self, *any_of: Grant) -> None:
        """Refuse unless this caller has one of these grants. The refusal names the first, and the roles with it."""
        if not self.grants.isdisjoint(any_of):
            return
        lacking = any_of[0]
        if self.projects is not None and lacking is Grant.SYSTEM:
            raise DeniedError(f"A caller limited to projects may not {Grant.SYSTEM}. Ask an owner who sees all.")
        who = f"role {self.role}" if self.agent in ("", MCP) else f"agent {self.agent}"
        able_roles = [role for role, grants in ROLES.items() if lacking in grants]
        raise DeniedError(f"The {who} may not {lacking}. Ask someone who may: {', '.join(able_roles)}.")

    def require_files(self) -> None:
        """Refuse a caller who may read no folder at all.

        Call it before the disk is looked at, so that not even a refusal tells what is on it.
        """
        if self.roots == ():
            raise DeniedError(
                "This caller may not read the files of the machine that Lorewell runs on. "
                "Send yours with `lorewell add --server URL`; on your own machine, set roots."
            )

    def require_path(self, path: Path) -> None:
        """Refuse a path outside the folders that this caller may read. Its links must have been resolved."""
        if self.roots is None:
            return
        if not any(path.is_relative_to(root) for root in self.roots):
            raise DeniedError(
                f"{quote(str(path))} is outside the folders that this caller may read "
                f"({', '.join(self.roots)}). Name a path inside them, or add a folder to the setting roots."
            )

    def authorise(self, item: Header, access: Access) -> None:
        """Refuse unless this caller may change `item` in this way."""
        if self.projects is not None and item.project and item.project.casefold() not in self.folded_projects:
            allowed = ", ".join(sorted(self.projects)) or "no project"
            raise DeniedError(f"This caller may not write to the project {quote(item.project)}. Use: {allowed}.")
        if self._is_anothers_now(item.id):
            raise DeniedError(f"{quote(item.id)} is the id of someone else's now. Choose another id.")
        if item.hidden:
            self.require(Grant.SYSTEM)
        self.require(*_sufficient_grants(item, access))

    def may(self, item: Header, access: Access) -> bool:
        """Say whether this caller may change `item` in this way."""
        try:
            self.authorise(item, access)
        except DeniedError:
            return False
        return True

    @property
    def folded_projects(self) -> set[str]:
        """The projects that it is limited to, without case. Empty if it has no such limit."""
        return {project.casefold() for project in self.projects or ()}

    def _is_anothers_now(self, id: str) -> bool:
        """Say whether this caller is an account, and the id is that of someone else's `now` or of a part of it."""
        if not self.account or not id.startswith(f"{NOW}:"):
            return False
        parent_id = id.rpartition("@p")[0]
        return self.now not in (id, parent_id)


def _sufficient_grants(item: Header, access: Access) -> list[Grant]:
    """List the grants of which any one is enough to change an item in this way."""
    is_code = item.kind in ("code", "commits")
    is_docs = item.kind in ("docs", "standards")
    write = Grant.DOCS if is_docs else Grant.NOTES
    append = Grant.APPEND_DOCS if is_docs else Grant.APPEND_NOTES
    match access:
        case Access.WRITE if is_code:
            return [Grant.INDEX_CODE]
        case Access.WRITE | Access.ANNOTATE:
            return [write]
        case Access.APPEND if is_code and item.has_own_text:
            return [Grant.INDEX_CODE]
        case Access.APPEND:
            return [append]
        case Access.LINK:
            return [Grant.NOTES]
        case Access.MIRROR:
            return [_grant_to_mirror(item)]
        case Access.DERIVE:
            return [write, append, _grant_to_mirror(item)]
        case Access.DELETE:
            return [Grant.DELETE]


def _grant_to_mirror(item: Header) -> Grant:
    """Return the grant that it takes to read an item from its URL or its file."""
    if is_web(item.id):
        return Grant.FETCH
    if item.kind in ("code", "commits"):
        return Grant.INDEX_CODE
    return Grant.INDEX_DOCS
