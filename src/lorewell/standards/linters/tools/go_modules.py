"""What the two linters for Go share: finding a file's module, and keeping Go from downloading or changing anything."""

import re
from dataclasses import dataclass
from pathlib import Path

from pydantic import BaseModel, ConfigDict, Field
from pydantic.alias_generators import to_pascal

from lorewell.standards.linters import locating
from lorewell.standards.linters.launching import LinterProgram
from lorewell.standards.linters.records import LintedFile, LinterOutcome
from lorewell.standards.linters.tools.base import ignored

OFFLINE = {"GOPROXY": "off", "GONOPROXY": "none", "GOSUMDB": "off", "GOVCS": "*:off", "GOTOOLCHAIN": "local"}
"""The variables that forbid every download. Private modules would bypass GOPROXY, but for GONOPROXY."""

_JSON_OBJECT = re.compile(r"(?ms)^\{\r?$.*?^\}")


class PascalCased(BaseModel):
    """A part of a JSON report whose keys are Go's field names."""

    model_config = ConfigDict(alias_generator=to_pascal)


class _GoListError(PascalCased):
    err: str


class _GoPackage(PascalCased):
    dir: str = ""
    import_path: str = ""
    go_files: list[str] = []
    cgo_files: list[str] = []
    test_go_files: list[str] = []
    external_test_files: list[str] = Field(default=[], alias="XTestGoFiles")
    deps_errors: list[_GoListError] = []


@dataclass(frozen=True, kw_only=True)
class GoFiles:
    """Some Go files, divided by whether they can be built here."""

    buildable: list[LintedFile]
    others: list[LinterOutcome]
    import_paths: dict[Path, str]
    """The name of the package in each folder."""


def module_folder(path: Path, top: Path) -> Path | None:
    """Return the folder of the module that a Go file is in. Returns None for any other file."""
    if path.suffix != ".go":
        return None
    module = locating.nearest(["go.mod"], path.parent, top)
    return module.parent if module else None


def module_mode(program: LinterProgram) -> str:
    """Return the value for `-mod` that Go would choose, so that no setting lets it rewrite go.mod."""
    workspace = locating.nearest(["go.work"], program.folder, program.top)
    folder = workspace.parent if workspace else program.folder
    return "vendor" if (folder / "vendor" / "modules.txt").exists() else "readonly"


def packages_of(program: LinterProgram, files: list[LintedFile]) -> list[str]:
    """List the packages that files are in, as arguments."""
    return sorted({program.argument_for(file.path.parent) for file in files})


def json_objects(text: str) -> list[str]:
    """List the indented JSON objects that Go prints one after another, with or without other lines between."""
    return _JSON_OBJECT.findall(text)


def sort_out(go: LinterProgram, files: list[LintedFile], flags: list[str]) -> GoFiles:
    """Ask Go which files it builds. A linter that is given a package passes over the others in silence."""
    command = ["list", "-e", "-json", f"-mod={module_mode(go)}", "-buildvcs=false", *flags]
    printed = go.run([*command, *packages_of(go, files)], environment=OFFLINE)
    if printed.status:
        raise printed.failure()
    packages = {}
    for text in json_objects(printed.output):
        listed = printed.parsed(_GoPackage, text)
        packages[Path(listed.dir)] = listed

    import_paths = {folder: package.import_path for folder, package in packages.items()}
    sorted_out = GoFiles(buildable=[], others=[], import_paths=import_paths)
    for file in files:
        package = packages.get(file.path.parent, _GoPackage())
        built = package.go_files + package.cgo_files + package.test_go_files + package.external_test_files
        if package.deps_errors:
            reason = f"an import is missing, and nothing is downloaded: {package.deps_errors[0].err}"
            sorted_out.others.append(LinterOutcome(file=file, status="failed", reason=reason))
        elif file.path.name in built:
            sorted_out.buildable.append(file)
        else:
            sorted_out.others.append(ignored(file, "Go does not build this file here"))
    return sorted_out
