"""The title, authors and date that an office file gives itself."""

import re
from dataclasses import dataclass
from datetime import date

from lorewell.sources.document import as_title
from lorewell.sources.readers.office.packages import Package, PackagePart

# What programs and their templates fill in, and the names of files.
_JUNK_TITLE = re.compile(
    r"(?i)((powerpoint|word)[ -])?(presentation|document|präsentation|slide|untitled|title|no slide title) ?\d*"
    r"|(folie|diapositi(ve|va|vo)|dia|slajd|slayt|слайд|幻灯片|スライド) ?\d+"
    r"|(présentation|presentación de|presentazione (standard )?di|apresentação do|презентация) powerpoint"
    r"|powerpoint (演示文稿|プレゼンテーション|프레젠테이션)|untitled (document|presentation)"
    r"|microsoft (word|powerpoint) - .*|.*\.(docx?|dotx?|pptx?|rtf|od[tp]|tmp)|\W*"
)
_EARLIEST_YEAR = 1971  # a time that was never set is saved as 1601 or 1970
_DAY = re.compile(r"\s*(\d{4})-(\d\d)-(\d\d)")


@dataclass(frozen=True, kw_only=True)
class FileProperties:
    """What a file says about itself. Each is empty if it says nothing of use."""

    title: str
    authors: list[str]
    date: str

    @classmethod
    def of(cls, *, title: str | None, author: str | None, created: str | None) -> "FileProperties":
        """Take properties as they were saved. Several authors have semicolons between them."""
        title = as_title(title).replace("\xad", "")
        if _JUNK_TITLE.fullmatch(title):
            title = ""
        names = [as_title(name) for name in (author or "").split(";")]
        return cls(title=title, authors=[name for name in names if name], date=_day(created or ""))


def office_properties(package: Package) -> FileProperties:
    """Return the properties of a Word or PowerPoint file."""
    usual_part = PackagePart(package, "docProps/core.xml")
    root = next(PackagePart(package, "").related("core-properties"), usual_part).root
    return FileProperties.of(
        title=root.findtext("title"), author=root.findtext("creator"), created=root.findtext("created")
    )


def opendocument_properties(package: Package) -> FileProperties:
    """Return the properties of an OpenDocument file, whose `creator` is who saved it last."""
    root = package.xml("meta.xml" if package.has("meta.xml") else "content.xml")
    author = root.findtext("meta/initial-creator") or root.findtext("meta/creator")
    return FileProperties.of(
        title=root.findtext("meta/title"), author=author, created=root.findtext("meta/creation-date")
    )


def _day(timestamp: str) -> str:
    """Return the day of an ISO time, or nothing if it is no real one."""
    match = _DAY.match(timestamp)
    if match is None or int(match[1]) < _EARLIEST_YEAR:
        return ""
    try:
        return date(int(match[1]), int(match[2]), int(match[3])).isoformat()
    except ValueError:
        return ""
