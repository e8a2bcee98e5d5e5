"""The title, authors and date that an office file gives itself."""

from dataclasses import dataclass

from lorewell.sources.properties import iso_date, real_names, real_title
from lorewell.sources.readers.office.packages import Package, PackagePart


@dataclass(frozen=True, kw_only=True)
class FileProperties:
    """What a file says about itself. Each is empty if it says nothing of use."""

    title: str
    authors: list[str]
    date: str

    @classmethod
    def of(cls, *, title: str | None, author: str | None, created: str | None) -> "FileProperties":
        """Take properties as they were saved. Several authors have semicolons between them."""
        return cls(
            title=real_title([title or ""]),
            authors=real_names((author or "").split(";")),
            date=iso_date([created or ""]),
        )


def office_properties(package: Package) -> FileProperties:
    """Return the properties of a Word or PowerPoint file."""
    usual_part = PackagePart(package, "docProps/core.xml")
    root = next(PackagePart(package, "").related("core-properties"), usual_part).root
    return FileProperties.of(
        title=root.findtext("title"), author=root.findtext("creator"), created=root.findtext("created")
    )


def opendocument_properties(package: Package) -> FileProperties:
    """Return the properties of an OpenDocument file, whose `creator` is who saved it last."""
    root = package.xml("meta.xml" if "meta.xml" in package.parts else "content.xml")
    author = root.findtext("meta/initial-creator") or root.findtext("meta/creator")
    return FileProperties.of(
        title=root.findtext("meta/title"), author=author, created=root.findtext("meta/creation-date")
    )
