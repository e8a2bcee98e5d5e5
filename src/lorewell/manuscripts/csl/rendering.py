"""What a style's elements know while they format one work, in a citation or in the bibliography."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from lorewell.manuscripts.csl.variables import CitedName, WorkVariables
from lorewell.text.locators import Locator


@dataclass(kw_only=True, eq=False)
class StyledWork:
    """A work that a text cites, and what tells it from the others."""

    key: str
    variables: WorkVariables
    number: int = 0
    first_note: int = 0
    year_suffix: str = ""
    least_names: int = 0
    """How many names its citations show before `et al.`, if the style's number is too few."""
    fuller_names: dict[CitedName, int] = field(default_factory=dict)
    """1 for a name that needs its initials, and 2 for one that needs its given name."""
    is_ambiguous: bool = False


@dataclass(kw_only=True)
class Rendering:
    """One pass of a style over one work. citeproc-py's elements hand it on as their `item`."""

    work: StyledWork
    section: Any
    """The style's `citation` or `bibliography`, whose options its names inherit."""
    locator: Locator | None = None
    positions: frozenset[str] = frozenset()
    sort_options: Mapping[str, str] | None = None
    """Given only when the text is a key to sort by."""
    omits_author: bool = False
    previous_names: str = ""
    """The names of the entry above, which the style may replace by a dash."""

    author: str | None = None
    """The first names that were formatted, or what stood in for them."""
    first_names: str = ""
    """Those names without their label; empty if a title stood in for them."""
    shown_names: list[CitedName] = field(default_factory=list)
    variables_called: int = 0
    variables_filled: int = 0
    substituted: set[str] = field(default_factory=set)
    """The variables that have stood in for an author, and are not shown again."""
    substituting: list[Any] = field(default_factory=list)
    """The `names` elements for which a stand-in is being sought, the innermost last."""
    has_year_suffix: bool = False

    @property
    def is_citation(self) -> bool:
        return bool(self.section.tag.endswith("citation"))

    def text(self, variable: str) -> str:
        """Return a variable that is a text or a number; empty if the work has none."""
        if variable == "locator":
            return self.locator.value if self.locator else ""
        if variable == "citation-number":
            return str(self.work.number)
        if variable == "first-reference-note-number":
            return str(self.work.first_note or "") if "subsequent" in self.positions else ""
        if variable == "year-suffix":
            return self.work.year_suffix
        if variable == "citation-label":
            return self._citation_label() + self.work.year_suffix
        return self.work.variables.texts.get(variable, "")

    def has(self, variable: str) -> bool:
        """Say whether the work has a variable of any kind."""
        variables = self.work.variables
        return bool(variable in variables.names or variable in variables.dates or self.text(variable))

    def use(self, variable: str) -> bool:
        """Count a variable as called, and say whether there is anything to show for it."""
        self.variables_called += 1
        if variable in self.substituted or not self.has(variable):
            return False
        self.variables_filled += 1
        if self.substituting:
            self.substituted.add(variable)
        return True

    def _citation_label(self) -> str:
        """Return the record's label, or make one such as `Smit04` or `SmCh04`."""
        variables = self.work.variables
        if "citation-label" in variables.texts:
            return variables.texts["citation-label"]
        people = (variables.names.get("author") or variables.names.get("editor") or [])[:4]
        lengths = {1: [4], 2: [2, 2], 3: [2, 1, 1]}.get(len(people), [1] * len(people))
        letters = "".join(person.family[:length] for person, length in zip(people, lengths, strict=True))
        issued = variables.dates.get("issued")
        year = f"{issued.days[0].year % 100:02}" if issued and issued.days else ""
        return (letters or "Anon") + year
