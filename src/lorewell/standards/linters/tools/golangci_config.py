"""Reading from golangci-lint's configuration what its report does not tell: which files it leaves out."""

import re
import tomllib
from dataclasses import dataclass
from pathlib import Path

from pydantic import BaseModel, ConfigDict, ValidationError

from lorewell.core.errors import InputError, one_line
from lorewell.core.settings import Settings
from lorewell.standards.linters import locating
from lorewell.standards.linters.records import LintedFile, LinterFailedError
from lorewell.text import user_yaml

NAMES = [f".golangci.{suffix}" for suffix in ("yml", "yaml", "toml", "json")]

_GENERATED_MARK = re.compile(r"(?m)^// Code generated .* DO NOT EDIT\.$")
_FIRST_VERSION_FOLDERS = r"(^|/)(vendor|third_party|testdata|examples|Godeps|builtin)/"


class _Hyphenated(BaseModel):
    """A table whose keys have hyphens."""

    model_config = ConfigDict(alias_generator=lambda name: name.replace("_", "-"), coerce_numbers_to_str=True)


class _RunTable(_Hyphenated):
    build_tags: list[str] = []
    tests: bool = True


class _ExclusionsTable(_Hyphenated):
    paths: list[str] = []
    generated: str = ""


class _LintersTable(_Hyphenated):
    exclusions: _ExclusionsTable = _ExclusionsTable()


class _IssuesTable(_Hyphenated):
    """Where the first version keeps its exclusions."""

    exclude_dirs: list[str] = []
    exclude_files: list[str] = []
    exclude_dirs_use_default: bool = True
    exclude_generated: str = ""


class _GolangciTables(_Hyphenated):
    version: str = "1"
    run: _RunTable = _RunTable()
    linters: _LintersTable = _LintersTable()
    issues: _IssuesTable = _IssuesTable()


@dataclass(frozen=True, kw_only=True)
class GolangciConfig:
    """The parts of a configuration that say how golangci-lint is called, and on what."""

    path: Path
    is_first_version: bool
    build_tags: list[str]
    excluded_paths: list[str]
    """Regular expressions."""
    checks_generated: bool

    @classmethod
    def read(cls, path: Path, settings: Settings) -> "GolangciConfig":
        """Read a configuration file of either version."""
        tables = _read_tables(path, settings)
        is_first_version = tables.version == "1"
        excluded_paths = tables.linters.exclusions.paths + tables.issues.exclude_dirs + tables.issues.exclude_files
        if is_first_version and tables.issues.exclude_dirs_use_default:
            excluded_paths.append(_FIRST_VERSION_FOLDERS)
        if not tables.run.tests:
            excluded_paths.append(r"_test\.go$")
        return cls(
            path=path,
            is_first_version=is_first_version,
            build_tags=tables.run.build_tags,
            excluded_paths=excluded_paths,
            checks_generated="disable" in (tables.linters.exclusions.generated, tables.issues.exclude_generated),
        )

    def leaves_out(self, file: LintedFile) -> bool:
        """Say whether golangci-lint drops all that it finds in a file."""
        if not self.checks_generated and _GENERATED_MARK.search(file.text):
            return True
        path = file.path.relative_to(self.path.parent).as_posix()
        try:
            return any(re.search(pattern, path) for pattern in self.excluded_paths)
        except re.error as error:
            raise LinterFailedError(f"a path in {self.path.name} cannot be read: {one_line(error)}") from error


def _read_tables(path: Path, settings: Settings) -> _GolangciTables:
    text = locating.text_of(path)
    try:
        document = tomllib.loads(text) if path.suffix == ".toml" else user_yaml.load_text(text, settings, "it")
        return _GolangciTables.model_validate(_without_blanks(document or {}))
    except (InputError, tomllib.TOMLDecodeError, ValidationError) as error:
        raise LinterFailedError(f"{path.name} cannot be read: {one_line(error)}") from error


def _without_blanks(value: object) -> object:
    """Drop the keys that have no value, as a table does whose lines are all commented out."""
    if not isinstance(value, dict):
        return value
    return {key: _without_blanks(inner) for key, inner in value.items() if inner not in ("", None)}
