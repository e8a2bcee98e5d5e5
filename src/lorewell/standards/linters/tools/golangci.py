"""golangci-lint, for Go."""

import re
from dataclasses import replace
from pathlib import Path

from lorewell.standards.linters import locating, weaknesses
from lorewell.standards.linters.launching import LinterProgram
from lorewell.standards.linters.records import Diagnostic, LintedFile, LinterFailedError, LinterOutcome
from lorewell.standards.linters.tools import go_modules, golangci_config
from lorewell.standards.linters.tools.base import Linter, ignored, not_on_disk
from lorewell.standards.linters.tools.go_modules import PascalCased
from lorewell.standards.linters.tools.golangci_config import GolangciConfig

# These override a configuration that would rewrite files, or report only some of what is found.
_RUN = (
    "run",
    "--fix=false",
    "--new=false",
    "--new-from-rev=",
    "--new-from-patch=",
    "--max-issues-per-linter=0",
    "--max-same-issues=0",
    "--issues-exit-code=0",
    "--path-prefix=",
    "--allow-parallel-runners",
)
_FORMATS = ("json", "text", "tab", "html", "checkstyle", "code-climate", "junit-xml", "teamcity", "sarif")
_CODED_TEXT = re.compile(r"(?s)(?P<code>[A-Z]{1,3}\d{3,4}): (?P<message>.+)")


class _GolangciPosition(PascalCased):
    filename: str
    line: int


class _GolangciIssue(PascalCased):
    from_linter: str
    text: str
    severity: str = ""
    pos: _GolangciPosition


class _GolangciReport(PascalCased):
    issues: list[_GolangciIssue] | None


class GolangciLint(Linter):
    """Runs golangci-lint on the packages of a Go module that has a configuration for it. It reads only the disk."""

    name = "golangci-lint"
    program_name = "golangci-lint"

    def folder_for(self, path: Path, top: Path) -> Path | None:
        module = go_modules.module_folder(path, top)
        if module and locating.nearest(golangci_config.NAMES, module, top):
            return module
        return None

    def check(self, program: LinterProgram, files: list[LintedFile]) -> list[LinterOutcome]:
        config_path = locating.nearest(golangci_config.NAMES, program.folder, program.top)
        go = locating.find_program("go", program.folder, program.top)
        if config_path is None or go is None:
            raise LinterFailedError("it needs go, which is not installed")
        config = GolangciConfig.read(config_path, program.settings)

        outcomes = []
        wanted = []
        for file in files:
            if config.leaves_out(file):
                outcomes.append(ignored(file))
            elif not file.is_on_disk:
                outcomes.append(not_on_disk(file))
            else:
                wanted.append(file)
        if not wanted:
            return outcomes

        sorted_out = go_modules.sort_out(replace(program, path=go), wanted, [f"-tags={','.join(config.build_tags)}"])
        outcomes += sorted_out.others
        if sorted_out.buildable:
            issues = _issues(program, config, sorted_out.buildable)
            outcomes += [_outcome(program, config, file, issues) for file in sorted_out.buildable]
        return outcomes


def _issues(program: LinterProgram, config: GolangciConfig, files: list[LintedFile]) -> list[_GolangciIssue]:
    """Run golangci-lint on the packages of some files."""
    arguments = [*_RUN, f"--config={config.path}", f"--modules-download-mode={go_modules.module_mode(program)}"]
    if config.is_first_version:
        arguments.append(f"--out-format=json:{program.scratch / 'json'}")
    else:
        arguments += ["--path-mode=abs", "--new-from-merge-base="]
        # The configuration may ask for reports in the project's folder, and a flag can only send one elsewhere.
        arguments += [f"--output.{name}.path={program.scratch / name}" for name in _FORMATS]
    printed = program.run([*arguments, *go_modules.packages_of(program, files)], environment=go_modules.OFFLINE)
    if printed.status and "unknown flag" in printed.errors:
        wanted = "1" if config.is_first_version else "2.1 or later"
        raise LinterFailedError(f"{config.path.name} needs its version {wanted}, and another is installed")
    if printed.status:
        raise printed.failure()
    return printed.parsed(_GolangciReport, locating.text_of(program.scratch / "json")).issues or []


def _outcome(
    program: LinterProgram, config: GolangciConfig, file: LintedFile, issues: list[_GolangciIssue]
) -> LinterOutcome:
    diagnostics = []
    for issue in issues:
        if issue.from_linter == "typecheck":  # one of these keeps everything else out of the report
            reason = f"the code does not compile: {issue.text.lstrip(': ')}"
            return LinterOutcome(file=file, status="failed", reason=reason)
        # The first version writes a path from where it runs, or if so configured, from its configuration.
        if file.path in (program.folder / issue.pos.filename, config.path.parent / issue.pos.filename):
            diagnostics.append(_diagnostic(issue))
    return LinterOutcome(file=file, diagnostics=diagnostics)


def _diagnostic(issue: _GolangciIssue) -> Diagnostic:
    rule = issue.from_linter
    message = issue.text
    coded = _CODED_TEXT.fullmatch(issue.text)
    if coded:
        rule = f"{rule}/{coded['code']}"
        message = coded["message"]
    return Diagnostic(
        rule=rule,
        message=message,
        severity=weaknesses.severity_named(issue.severity),
        line=issue.pos.line or None,
        cwe=weaknesses.of_rule(rule),
    )
