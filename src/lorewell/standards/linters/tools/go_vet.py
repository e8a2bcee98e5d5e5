"""`go vet`, for Go that golangci-lint has not checked."""

import json
import re
from dataclasses import dataclass
from pathlib import Path

from pydantic import BaseModel

from lorewell.standards.linters.launching import LinterProgram, Printed
from lorewell.standards.linters.records import Diagnostic, LintedFile, LinterOutcome
from lorewell.standards.linters.tools import go_modules
from lorewell.standards.linters.tools.base import Linter

_POSITION = re.compile(r":(?P<line>\d+)(:\d+)?$")


class _VetMessage(BaseModel):
    posn: str
    message: str


@dataclass(frozen=True, kw_only=True)
class _VetRemark:
    """A diagnostic, placed by package and file name.

    Its full path is of no use: Go may repeat a report from its cache, with the path of an earlier overlay.
    """

    package: str
    file_name: str
    diagnostic: Diagnostic

    @classmethod
    def of(cls, package: str, analyser: str, message: _VetMessage) -> "_VetRemark":
        position = _POSITION.search(message.posn)
        line = int(position["line"]) if position else None
        return cls(
            package=package.partition(" ")[0],
            file_name=Path(_POSITION.sub("", message.posn)).name,
            diagnostic=Diagnostic(rule=analyser, message=message.message, severity="warning", line=line),
        )

    def is_about(self, package: str, file_name: str) -> bool:
        """Say whether it is about a file of a package, or of that package's external tests."""
        return self.file_name == file_name and self.package in (package, f"{package}_test")


class GoVet(Linter):
    """Runs `go vet` on the packages of any Go module. Text that is not on disk is given to it as an overlay."""

    name = "go-vet"
    program_name = "go"
    stands_in_for = "golangci-lint"

    def folder_for(self, path: Path, top: Path) -> Path | None:
        return go_modules.module_folder(path, top)

    def check(self, program: LinterProgram, files: list[LintedFile]) -> list[LinterOutcome]:
        outcomes = []
        placed = []
        for file in files:
            if file.path.parent.is_dir():
                placed.append(file)
            else:
                outcomes.append(
                    LinterOutcome(file=file, status="not_run", reason="the file's folder does not exist yet")
                )
        if not placed:
            return outcomes

        _write_overlay(program, placed)
        sorted_out = go_modules.sort_out(program, placed, [_overlay_flag(program)])
        outcomes += sorted_out.others
        if sorted_out.buildable:
            outcomes += _vet(program, sorted_out.buildable, sorted_out.import_paths)
        return outcomes


def _overlay_flag(program: LinterProgram) -> str:
    return f"-overlay={program.scratch / 'overlay.json'}"


def _write_overlay(program: LinterProgram, files: list[LintedFile]) -> None:
    """Save each text that differs from the disk, for Go to read instead."""
    replacements = {}
    for file in files:
        if not file.is_on_disk:
            copy = program.scratch / "copies" / file.path.relative_to(program.folder)
            copy.parent.mkdir(parents=True, exist_ok=True)
            copy.write_bytes(file.content)
            replacements[str(file.path)] = str(copy)
    (program.scratch / "overlay.json").write_text(json.dumps({"Replace": replacements}), "utf-8")


def _vet(program: LinterProgram, files: list[LintedFile], import_paths: dict[Path, str]) -> list[LinterOutcome]:
    """Vet the packages of some files. If one does not compile, each is vetted alone, to tell which."""
    packages = go_modules.packages_of(program, files)
    command = ["vet", "-json", f"-mod={go_modules.module_mode(program)}", _overlay_flag(program)]
    printed = program.run([*command, *packages], environment=go_modules.OFFLINE)
    outcomes = []
    if printed.status and len(packages) > 1:
        for folder in sorted({file.path.parent for file in files}):
            outcomes += _vet(program, [file for file in files if file.path.parent == folder], import_paths)
        return outcomes
    if printed.status:
        reason = str(printed.failure()).replace(str(program.scratch / "copies"), ".")
        return [LinterOutcome(file=file, status="failed", reason=reason) for file in files]

    remarks = _remarks(printed)
    for file in files:
        package = import_paths[file.path.parent]
        own = [remark for remark in remarks if remark.is_about(package, file.path.name)]
        outcomes.append(LinterOutcome(file=file, diagnostics=[remark.diagnostic for remark in own]))
    return outcomes


def _remarks(printed: Printed) -> list[_VetRemark]:
    """List what a run has found. Before Go 1.26, its report is on standard error."""
    remarks = []
    for text in go_modules.json_objects(f"{printed.output}\n{printed.errors}"):
        for package, analysers in printed.parsed(dict[str, dict[str, list[_VetMessage]]], text).items():
            for analyser, messages in analysers.items():
                remarks += [_VetRemark.of(package, analyser, message) for message in messages]
    return remarks
