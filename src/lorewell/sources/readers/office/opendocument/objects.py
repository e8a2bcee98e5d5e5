"""The objects in OpenDocument's frames: equations, charts, and other files."""

from lorewell.sources.readers.number_formats.number_format import NumberFormat
from lorewell.sources.readers.office.asides import Asides
from lorewell.sources.readers.office.elements import Element
from lorewell.sources.readers.office.embedded import object_content
from lorewell.sources.readers.office.equations import mathml_equation
from lorewell.sources.readers.office.packages import Package
from lorewell.sources.readers.office.spans import Span
from lorewell.sources.zip_packages import archive_of

OBJECTS = ("object", "object-ole")


def read_object(element: Element, package: Package, asides: Asides) -> Span | str | Element:
    """Return an equation as a span, a file as Markdown, or a chart as the element that has its titles and table."""
    name = element.get("href", "?")
    if element.tag == "object-ole":
        package.count_use(name)
        return object_content(package.parts.data(name) if name in package.parts else b"", "", package, asides)

    package.count_use(f"{name}/content.xml")
    is_inline = len(element) > 0 and not element.get("href")
    root = element[0] if is_inline else package.xml(f"{name}/content.xml")
    chart = root.find("body/chart")
    if chart is not None:
        _tidy(chart)
        return chart
    if root.find("body") is None:
        for formula in root.iter("math"):
            return mathml_equation(formula)
    program = "Excel" if root.find("body/spreadsheet") is not None else ""
    return object_content(_as_file(name, package), program, package, asides)


def _tidy(chart: Element) -> None:
    """Leave in a chart's table what the chart shows: no addresses of cells, nothing for a gap, and dates as dates."""
    for reference in list(chart.iter("g")):
        reference.clear()
    for cell in chart.iterfind(".//table-cell[@value='NaN']"):
        cell.clear()
    if chart.find(".//axis[@axis-type='date']") is not None:
        for cell in chart.iterfind(".//table-rows/table-row/table-cell[1][@value]"):
            for paragraph in cell.iterchildren("p"):
                paragraph.text = NumberFormat("yyyy-mm-dd", from_1904=False).saved_number(cell.get("value", ""))


def _as_file(folder: str, package: Package) -> bytes:
    """Return a document that is a folder within a package as a file of its own."""
    names = [name for name in ("content.xml", "styles.xml") if f"{folder}/{name}" in package.parts]
    return archive_of({name: package.parts.data(f"{folder}/{name}") for name in names})
