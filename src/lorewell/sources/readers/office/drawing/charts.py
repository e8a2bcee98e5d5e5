"""A chart as its titles, and a table of the values that it was last drawn from."""

from contextlib import suppress
from dataclasses import dataclass, replace

from lorewell.sources.markdown_tables import markdown_table
from lorewell.sources.readers.number_formats.number_format import NumberFormat
from lorewell.sources.readers.office.blocks import Block, Paragraph, single_line
from lorewell.sources.readers.office.drawing.text import paragraphs_of
from lorewell.sources.readers.office.elements import Element, integer, is_on, value_at
from lorewell.sources.readers.office.packages import PackagePart

_PIES = ("pieChart", "pie3DChart", "doughnutChart", "ofPieChart")


@dataclass(frozen=True, kw_only=True)
class _Series:
    """One line or set of bars. Its categories and values are by the index of their point, since there may be gaps."""

    name: str
    axis_name: str
    categories: dict[int, str]
    values: dict[int, str]


def chart_blocks(chart: PackagePart) -> list[Block]:
    """Return the titles of a chart and of its axes, its tables, and any words that were written on it."""
    blocks: list[Block] = []
    for title in chart.root.iter("title"):
        text = single_line(paragraphs_of(title.find("tx/rich"), chart))
        blocks.append(Paragraph(text=text or _name(title)))

    from_1904 = is_on(chart.root.find("date1904"))
    groups: dict[tuple[tuple[int, str], ...], list[_Series]] = {}
    for series in [*_usual_series(chart, from_1904), *_newer_series(chart.root, from_1904)]:
        groups.setdefault(tuple(series.categories.items()), []).append(series)
    blocks.extend(_table(group) for group in groups.values())

    for shapes in chart.related("chartUserShapes"):
        for body in shapes.root.iter("txBody"):
            blocks.extend(paragraphs_of(body, shapes))
    return blocks


def _usual_series(chart: PackagePart, from_1904: bool) -> list[_Series]:
    """Return each series, and after it as further ones its bubbles' sizes and what its labels add."""
    found = []
    for element in chart.root.iterfind("chart/plotArea/*/ser"):
        labels = next(iter(element.findall("dLbls") + element.findall("../dLbls")), None)
        label_format = value_at(labels, "numFmt[@sourceLinked='0']", "formatCode")
        shows_values = labels is not None and is_on(labels.find("showVal"))
        shows_shares = labels is not None and is_on(labels.find("showPercent"))
        sources = [*element.iterchildren("val", "yVal")]
        series = _Series(
            name=_name(element),
            axis_name="Category" if element.find("xVal") is None else "X",
            categories=_points([*element.iterchildren("cat", "xVal")], from_1904),
            values=_points(sources, from_1904, label_format if shows_values and not shows_shares else ""),
        )
        found.append(series)

        is_pie = next(element.iterancestors(*_PIES), None) is not None
        additions = {
            "size": _points(element.findall("bubbleSize"), from_1904),
            "share": _shares(sources, label_format) if is_pie and shows_shares else {},
            "label": _written_labels(element, chart),
        }
        for name, values in additions.items():
            if values:
                found.append(replace(series, name=f"{series.name} {name}".strip(), values=values))
    return found


def _shares(sources: list[Element], code: str) -> dict[int, str]:
    """Return the percentage of each slice of a pie. It is shown, but not saved."""
    sizes = {}
    for index, text in _points(sources, from_1904=False, own_code="General").items():
        with suppress(ValueError):
            sizes[index] = abs(float(text))
    total = sum(sizes.values()) or 1
    share_format = NumberFormat(code if "%" in code else "0%", from_1904=False)
    return {index: share_format.number(size / total) for index, size in sizes.items()}


def _written_labels(series: Element, chart: PackagePart) -> dict[int, str]:
    """Return the labels that were typed beside points, or taken from cells."""
    texts = _points(series.findall(".//datalabelsRange"), from_1904=False)
    for label in series.iterfind("dLbls/dLbl"):
        text = single_line(paragraphs_of(label.find("tx/rich"), chart))
        if any(character.isalnum() for character in text):
            texts[integer(value_at(label, "idx"))] = text
    return texts


def _newer_series(root: Element, from_1904: bool) -> list[_Series]:
    """Return the series of a waterfall, a funnel or another kind of chart that came with Office 2016."""
    data_by_id = {data.get("id"): data for data in root.iterfind("chartData/data")}
    found = []
    for element in root.iter("series"):
        data = data_by_id.get(value_at(element, "dataId"))
        if data is not None:
            categories = _points(data.findall("strDim"), from_1904)
            values = _points(data.findall("numDim"), from_1904)
            found.append(_Series(name=_name(element), axis_name="Category", categories=categories, values=values))
    return found


def _name(element: Element) -> str:
    return " ".join(value.text or "" for value in element.iterfind("tx//v"))


def _points(sources: list[Element], from_1904: bool, own_code: str = "") -> dict[int, str]:
    """Return the text of each point. `own_code` is a number format that overrules the saved ones.

    Categories of several levels are joined, the outermost first. An outer one is saved only where it begins.
    """
    texts: dict[int, str] = {}
    for source in sources:
        is_numeric = source.tag == "numDim" or next(source.iter("numRef", "numLit"), None) is not None
        for level in list(source.iter("lvl")) or [source]:
            code = level.get("formatCode") or source.findtext("*/formatCode") or source.findtext("*/*/formatCode")
            of_level = {}
            for point in level.iter("pt"):
                text = point.findtext("v") or (point.text or "").strip()
                if is_numeric:
                    text = _as_displayed(text, own_code or point.get("formatCode") or code or "General", from_1904)
                of_level[integer(point.get("idx"))] = text
            outer = ""
            for index in sorted(texts.keys() | of_level.keys()):
                outer = of_level.get(index, outer)
                texts[index] = f"{outer} {texts.get(index, '')}".strip()
    return texts


def _as_displayed(value: str, code: str, from_1904: bool) -> str:
    try:
        number = float(value)
    except ValueError:
        return value
    return NumberFormat(code, from_1904=from_1904).number(number)


def _table(group: list[_Series]) -> str:
    """Write series that have the same categories as one table, with a column for each."""
    categories = group[0].categories
    indexes = set(categories)
    for series in group:
        indexes.update(series.values)
    rows = [[group[0].axis_name, *(series.name or "Value" for series in group)]]
    for index in sorted(indexes):
        category = categories.get(index, "") if categories else str(index + 1)
        rows.append([category, *(series.values.get(index, "") for series in group)])
    return markdown_table(rows)
