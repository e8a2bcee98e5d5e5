"""A style's element for dates, with ranges, seasons and the letter that tells 2004a from 2004b."""

from copy import deepcopy
from typing import Any

from lorewell.manuscripts.csl.elements import StyleElement, ordinal
from lorewell.manuscripts.csl.marked_text import glued, joined
from lorewell.manuscripts.csl.rendering import Rendering
from lorewell.manuscripts.csl.variables import CitedDate, CitedDay

PARTS = ("year", "month", "day")
_YEARS_BEFORE_ERA = 10_000
_FIRST_YEAR_WITHOUT_ERA = 1_000


class DatePartElement(StyleElement):
    """`date-part`: a year, a month or a day."""

    def value(self, day: CitedDay) -> str:
        """Write this part of a date, without formats or affixes."""
        name = self.get("name")
        form = self.get("form", "numeric" if name == "day" else "long")
        if name == "year":
            return self._year(day.year, form)
        number = day.month if name == "month" else day.day
        if not number:
            return self.term(f"season-{day.season:02}") if name == "month" and day.season else ""
        if form in ("long", "short"):
            return self.term(f"month-{number:02}", form)
        if form == "ordinal" and (number == 1 or self.get_locale_option("limit-day-ordinals-to-day-1") != "true"):
            return ordinal(number, self)
        return f"{number:02}" if form == "numeric-leading-zeros" else str(number)

    def _year(self, year: int, form: str) -> str:
        if not year:  # the end of a range that is still open
            return ""
        if form == "short":
            return f"{year % 100:02}"
        if year < _FIRST_YEAR_WITHOUT_ERA:
            return str(abs(year)) + self.term("bc" if year < 0 else "ad")
        return str(year)


class DateElement(StyleElement):
    """`date`: a variable in the style's own parts, or in those of its language."""

    def localise(self) -> None:
        """Take in the parts of the language's form of date, with the changes that this element makes to them."""
        local = self.get_date(self.get("form"))
        changes = {part.get("name"): dict(part.attrib) for part in self}
        wanted = self.get("date-parts", "year-month-day").split("-")
        self[:] = [deepcopy(part) for part in local if part.get("name") in wanted]
        for part in self:
            part.attrib.update(changes.get(part.get("name"), {}))
        self.set("delimiter", local.get("delimiter", ""))

    def render(self, item: Rendering, **_: Any) -> str:
        variable = self.get("variable")
        if not item.use(variable):
            return ""
        date = item.work.variables.dates[variable]
        if item.sort_options is not None:
            return sort_key(date, [part.get("name") for part in self])
        if date.literal:
            return self.finished(date.literal + self._year_suffix(item), item)
        text = self._range(date.days[0], date.days[-1], item)
        if not text:  # it has none of the parts that were asked for
            item.variables_filled -= 1
        return self.finished(text, item)

    def _range(self, first: CitedDay, last: CitedDay, item: Rendering) -> str:
        """Write a date, or two with the parts that they share written once."""
        parts = [part for part in self if part.value(first) or part.value(last)]
        delimiter = self.get("delimiter", "")
        changed = [part for part in parts if part.value(first) != part.value(last)]
        if not changed:
            return joined(self._pieces(parts, first, item), delimiter)

        largest = min(changed, key=lambda part: PARTS.index(part.get("name")))
        ranged_names = PARTS[PARTS.index(largest.get("name")) :]
        ranged = [index for index, part in enumerate(parts) if part.get("name") in ranged_names]
        start = ranged[0]
        end = ranged[-1] + 1
        opening = joined(self._pieces(parts[:end], first, item, has_suffix=False), delimiter)
        closing = joined(self._pieces(parts[start:], last, item), delimiter)
        opening = opening.removesuffix(parts[end - 1].get("suffix", ""))
        return glued(opening, largest.get("range-delimiter", "–"), closing.removeprefix(parts[start].get("prefix", "")))

    def _pieces(self, parts: list[Any], day: CitedDay, item: Rendering, *, has_suffix: bool = True) -> list[str]:
        pieces = []
        for part in parts:
            value = part.value(day)
            if has_suffix and part.get("name") == "year":
                value += self._year_suffix(item)
            pieces.append(part.finished(value, item))
        return pieces

    def _year_suffix(self, item: Rendering) -> str:
        """Return the work's letter for the first year that is shown, unless the style places it itself."""
        if item.has_year_suffix or self.get_root().places_year_suffix or self.get("variable") == "accessed":
            return ""
        item.has_year_suffix = True
        return item.work.year_suffix


def sort_key(date: CitedDate, parts: list[str]) -> str:
    """Write some parts of a date so that dates sort as texts."""
    keys = []
    for day in date.days:
        year = day.year + _YEARS_BEFORE_ERA if "year" in parts else 0
        month = day.month if "month" in parts else 0
        keys.append(f"{year:05}{month:02}{day.day if 'day' in parts else 0:02}")
    return " ".join(keys) or date.literal
