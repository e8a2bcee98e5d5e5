"""A style's elements for names: their order, particles, initials and `et al.`, and what stands in for them."""

import re
from typing import Any

from lorewell.manuscripts.csl.elements import StyleElement
from lorewell.manuscripts.csl.marked_text import glued, joined, unmarked
from lorewell.manuscripts.csl.rendering import Rendering
from lorewell.manuscripts.csl.variables import OTHERS, CitedName

_INHERITED_AS = {"form": "name-form", "delimiter": "name-delimiter"}
_GIVEN_WORD = re.compile(r"(-?)([^\s.-]+)(\.?)")
_FAMILY_FIRST_SCRIPT = re.compile("[\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af]")
_SORTED_DIGITS = 4


class NamesElement(StyleElement):
    """`names`: the people in one role or several, with their labels."""

    def render(self, item: Rendering, **_: Any) -> str:
        is_author = item.author is None and not item.substituting
        text = self._people(item) or self._substitute(item)
        if is_author and text:
            item.author = text
            if item.omits_author:
                return ""
        return self.finished(text, item)

    def _form(self, item: Rendering) -> "NamesElement":
        """Return the element that says how to write these names. A bare stand-in goes by what it stands in for."""
        if item.substituting and self.name is None and self.label is None:
            outer: NamesElement = item.substituting[-1]
            return outer
        return self

    def _people(self, item: Rendering) -> str:
        """Render each role that has people."""
        form = self._form(item)
        people = item.work.variables.names
        roles = {role: people[role] for role in self.get("variable").split() if item.use(role) and role in people}
        if "editor" in roles and roles["editor"] == roles.get("translator") and self.term("editortranslator"):
            del roles["translator"]
            roles = {"editortranslator" if role == "editor" else role: names for role, names in roles.items()}

        writer = NameWriter(form, item)
        if writer.option("form") == "count":
            count = sum(len(writer.shown(names)) for names in roles.values())
            return str(count).zfill(_SORTED_DIGITS if item.sort_options is not None else 0) if count else ""
        texts = [form.labelled(writer.list_of(names), role, len(names), item) for role, names in roles.items()]
        return joined(texts, self.get("delimiter", writer.inherited("names-delimiter", "")))

    def labelled(self, names: str, role: str, count: int, item: Rendering) -> str:
        """Put a role's label before or after its names, which a dash replaces if the entry above has the same."""
        if item.author is None and not item.first_names:
            item.first_names = names
            dash = item.section.get("subsequent-author-substitute")
            if dash is not None and names == item.previous_names:
                names = dash
        if self.label is None or item.sort_options is not None:
            return names
        label = self.label.render_term(role, item, is_several=count > 1)
        if self.name is not None and self.index(self.label) < self.index(self.name):
            return glued(label, names)
        return glued(names, label)

    def _substitute(self, item: Rendering) -> str:
        item.substituting.append(self._form(item))
        text = ""
        for child in [] if self.substitute is None else self.substitute:
            text = child.render(item) or ""
            if text:
                item.variables_filled += 1
                break
        item.substituting.pop()
        return text


class NameWriter:
    """Writes lists of names by the options of one `names` element, and those that it inherits."""

    def __init__(self, names_element: StyleElement, item: Rendering) -> None:
        self._names = names_element
        self._name = names_element.name
        self._item = item

    def option(self, name: str, default: Any = None) -> Any:
        if self._item.sort_options and name in self._item.sort_options:
            return self._item.sort_options[name]
        if self._name is not None and name in self._name.attrib:
            return self._name.get(name)
        return self.inherited(_INHERITED_AS.get(name, name), default)

    def inherited(self, name: str, default: Any) -> Any:
        return self._item.section.get(name, self._names.get_root().get(name, default))

    def shown(self, people: list[CitedName]) -> list[CitedName]:
        """Return the people who are named before any `et al.`."""
        if len(people) > 1 and people[-1] == OTHERS:
            people = people[:-1]
        least = self.option("et-al-min")
        first = self.option("et-al-use-first")
        if "subsequent" in self._item.positions:
            least = self.option("et-al-subsequent-min", least)
            first = self.option("et-al-subsequent-use-first", first)
        if least is None or first is None or len(people) < int(least):
            return people
        return people[: max(int(first), self._item.work.least_names if self._item.is_citation else 0)]

    def list_of(self, people: list[CitedName]) -> str:
        """Write a list of names, shortened if it is too long."""
        shown = self.shown(people)
        self._item.shown_names += shown
        texts = [self._one(person, index) for index, person in enumerate(shown)]
        delimiter = self.option("delimiter", ", ")
        conjunction = {"text": self._names.term("and"), "symbol": "&"}.get(self.option("and"))
        if self._item.sort_options is not None or not shown:
            text = joined(texts, ", ")
        elif self.option("et-al-use-last") == "true" and len(people) >= len(shown) + 2 and people[-1] != OTHERS:
            text = glued(joined(texts, delimiter), delimiter, "… ", self._one(people[-1], len(shown)))
        elif len(shown) < len(people):
            text = self._with_et_al(joined(texts, delimiter), shown)
        elif conjunction and len(texts) > 1:
            gap = self._gap("delimiter-precedes-last", shown[:-1])
            text = glued(joined(texts[:-1], delimiter), gap, conjunction, " ", texts[-1])
        else:
            text = joined(texts, delimiter)
        return text if self._name is None else str(self._name.finished(text, self._item))

    def _with_et_al(self, text: str, shown: list[CitedName]) -> str:
        element = getattr(self._names, "et-al")
        et_al = self._names.term("et-al" if element is None else element.get("term", "et-al"))
        if not et_al:
            return text
        if element is not None:
            et_al = element.finished(et_al, self._item)
        return glued(text, self._gap("delimiter-precedes-et-al", shown), et_al)

    def _gap(self, option: str, before: list[CitedName]) -> str:
        """Return what parts the names before it from `and` or `et al.`: the delimiter, or a space."""
        has_delimiter = {
            "contextual": len(before) > 1,
            "after-inverted-name": self._is_inverted(len(before) - 1) and not before[-1].is_literal,
            "always": True,
        }.get(self.option(option, "contextual"), False)
        return str(self.option("delimiter", ", ")) if has_delimiter else " "

    def _is_inverted(self, index: int) -> bool:
        order = self.option("name-as-sort-order")
        return bool(order == "all" or (order == "first" and index == 0))

    def _one(self, person: CitedName, index: int) -> str:
        """Write one name, as full as the style has it or as it needs to be told from another."""
        if person.is_literal:
            return self._part("family", person.family)
        fullness = self._item.work.fuller_names.get(person, 0) if self._item.is_citation else 0
        is_short = self.option("form", "long") == "short"
        demotion = self._names.get_root().get("demote-non-dropping-particle", "display-and-sort")
        is_sort_key = self._item.sort_options is not None
        demotes = demotion == "display-and-sort" or (is_sort_key and demotion == "sort-only")
        if is_short and not fullness:
            if is_sort_key and demotes:
                return _spaced(person.family, person.particle)
            return self._part("family", _spaced(person.particle, person.family))
        if _FAMILY_FIRST_SCRIPT.match(person.family):
            return self._part("family", person.family) + self._part("given", person.given)

        given = person.given
        if fullness < 2 and self.option("initialize-with") is not None:
            given = self._initials(given, shortens=fullness == 1 or self.option("initialize") != "false")
        if not self._is_inverted(index):
            family = _spaced(person.dropping_particle, person.particle, person.family)
            name = joined([self._part("given", given), self._part("family", family)], " ")
            return joined([name, person.suffix], ", " if person.has_comma_before_suffix else " ")
        family = person.family if demotes else _spaced(person.particle, person.family)
        given = _spaced(given, person.dropping_particle, person.particle if demotes else "")
        parts = [self._part("family", family), self._part("given", given), person.suffix]
        return joined(parts, self.option("sort-separator", ", "))

    def _part(self, name: str, text: str) -> str:
        for part in [] if self._name is None else self._name:
            if part.get("name") == name:
                return str(part.finished(text, self._item))
        return text

    def _initials(self, given: str, *, shortens: bool) -> str:
        """Write given names as initials. Unless it `shortens`, only those that are initials already are rewritten."""
        mark = self.option("initialize-with")
        keeps_hyphen = self._names.get_root().get("initialize-with-hyphen") != "false"
        text = ""
        for hyphen, word, full_stop in _GIVEN_WORD.findall(unmarked(given)):
            is_initial = len(word) == 1 or bool(full_stop)
            if word[0].islower() and hyphen and shortens:  # as in Ji-won
                continue
            if hyphen and (keeps_hyphen or not shortens):
                text = text.rstrip() + "-"
            if word[0].islower() or not word[0].isalpha() or not (shortens or is_initial):
                text += ("" if text.endswith(("-", " ")) else " ") + f"{word} "
            elif word.isupper() and len(word) <= 3:  # initials without stops, as PubMed gives them
                text += "".join(letter + mark for letter in word)
            else:
                text += (word if full_stop and (len(word) <= 2 or not shortens) else word[0]) + mark
        return text.strip()


def _spaced(*words: str) -> str:
    """Join the parts of a name with spaces, except after a particle such as d' or al-."""
    text = ""
    for word in filter(None, words):
        text += word if not text or text.endswith(("’", "-")) else f" {word}"
    return text
