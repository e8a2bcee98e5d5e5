"""Ranking tests, examples, generated code, attachments and commits below the rest, unless a query asks for them."""

import math
import re
from collections.abc import Collection

from lorewell.core.types import Kind
from lorewell.index import roles
from lorewell.index.roles import Role
from lorewell.store.index.passages import Owner

_FACTORS: dict[Role, float] = {
    "test": 0.5,
    "example": 0.6,
    "generated": 0.4,
    "vendored": 0.4,
    "attachment": 0.65,
    "declaration": 0.75,
    "data": 0.8,
    "commit": 0.45,
}
_ASKING_WORDS: dict[Role, str] = {
    "test": r"(?:unit ?|py|doc)?tests?|tested|testcases?|specs?|fixtures?|benchmarks?|e2e",
    "example": r"examples?|samples?|demos?|tutorials?|stories",
    "generated": r"(?:auto)?generated|codegen|dist|bundled?|minified|compiled",
    "vendored": r"vendor(?:ed)?|third.party|bundled",
    "attachment": r"attach(?:ment|ments|ed)|images?|pictures?|photos?|screenshots?|icons?|logos?|diagrams?|figures?"
    r"|scans?|pdfs?|papers?|slides?|spreadsheets?|recordings?|svg|png|jpe?g",
    "declaration": r"declarations?|typings?|stubs?|signatures?",
    "data": r"config(?:uration)?s?|settings?|dependenc(?:y|ies)|workflows?|manifests?|schemas?|json|ya?ml|toml|xml",
    "commit": r"why|how come|reasons?|rationale|motivations?|(?:when|who|since when) (?:was|were|did|has|have)"
    r"|who (?:added|changed|wrote|made|removed|fixed|broke|introduced)|what (?:changed|broke|went wrong)"
    r"|(?:which|what) commits?|commits? (?:that|which|where|about|by|for)|commit messages?|history of|git history"
    r"|reverted|introduced|regressions?|originally|used to be",
}
_ASKING = {role: re.compile(rf"(?<![a-z])(?:{words})(?![a-z])") for role, words in _ASKING_WORDS.items()}


def asks_about_history(text: str) -> bool:
    """Say whether a query asks why or when something came to be, which a commit may answer."""
    return _ASKING["commit"].search(text.casefold()) is not None


class RoleFactors:
    """The factor for each passage's role, for one query's text. A query that nobody typed has none, and lowers none."""

    def __init__(self, text: str, kinds: Collection[Kind] = ()) -> None:
        self._text = text.casefold()
        self._lowered: set[Role] = set()
        if text:
            self._lowered = {role for role, asking in _ASKING.items() if not asking.search(self._text)}
        if "commits" in kinds:
            self._lowered.discard("commit")

    @property
    def asks_for_history(self) -> bool:
        """Whether commits are wanted as much as anything."""
        return "commit" not in self._lowered

    def is_unasked_commit(self, owner: Owner) -> bool:
        """Tell whether a passage is a commit's, and the query is not about history. It must not outdo the others."""
        return owner.kind == "commits" and not self.asks_for_history

    def lowering_role(self, owner: Owner) -> Role | None:
        """Return a passage's role if it ranks lower for it: if the query names neither that role nor the file."""
        if self.is_unasked_commit(owner):
            return "commit"
        if not owner.path:
            return None
        role = roles.role_of_passage(owner.path, owner.content_type, owner.heading, generated=owner.generated)
        if role not in self._lowered:
            return None
        file_name = owner.path.rpartition("/")[2].casefold()
        if "." in file_name and file_name in self._text:
            return None
        return role

    def boosts(self, owner: Owner, *, has_quotation: bool) -> dict[str, float]:
        """Return a passage's factor, named by its role. One that has what the query quotes is lowered less."""
        role = self.lowering_role(owner)
        if role is None:
            return {}
        if has_quotation:
            return {role: math.sqrt(_FACTORS[role])}
        return {role: _FACTORS[role]}
