"""ESLint, for JavaScript and TypeScript."""

from pathlib import Path

from lorewell.standards.linters import locating, weaknesses
from lorewell.standards.linters.launching import LinterProgram
from lorewell.standards.linters.records import Diagnostic, LintedFile, LinterOutcome
from lorewell.standards.linters.tools.base import CamelCased, Linter, ignored

_SUFFIXES = (".js", ".jsx", ".mjs", ".cjs", ".ts", ".tsx", ".mts", ".cts", ".vue", ".svelte", ".astro")
_FLAT_CONFIGS = [f"eslint.config.{suffix}" for suffix in ("js", "mjs", "cjs", "ts", "mts", "cts")]
_OLD_CONFIGS = [".eslintrc", *(f".eslintrc.{suffix}" for suffix in ("js", "cjs", "yaml", "yml", "json"))]
_ERROR = 2


class _EslintMessage(CamelCased):
    rule_id: str | None = None
    message: str
    severity: int
    fatal: bool = False
    line: int | None = None
    end_line: int | None = None


class _EslintFile(CamelCased):
    file_path: str
    messages: list[_EslintMessage]


class Eslint(Linter):
    """Runs ESLint where there is an eslint.config file, or a configuration in the older form."""

    name = "eslint"
    program_name = "eslint"

    def folder_for(self, path: Path, top: Path) -> Path | None:
        if path.suffix not in _SUFFIXES:
            return None
        config = locating.nearest(_FLAT_CONFIGS, path.parent, top)
        if config:
            return config.parent
        for folder in locating.folders_up(path.parent, top):
            has_own_file = locating.nearest(_OLD_CONFIGS, folder, top=folder)
            if has_own_file or '"eslintConfig"' in locating.text_of(folder / "package.json"):
                package = locating.nearest([".eslintignore", "package.json"], folder, top)
                return package.parent if package else folder
        return None

    def takes_alone(self, file: LintedFile) -> bool:
        return not file.is_on_disk

    def check(self, program: LinterProgram, files: list[LintedFile]) -> list[LinterOutcome]:
        # Run without --cache, ESLint deletes the cache, so it is told of one that is not the project's.
        arguments = ["--format", "json", "--cache-location", str(program.scratch / "cache")]
        names = [program.argument_for(file.path) for file in files]
        is_flat = locating.nearest(_FLAT_CONFIGS, program.folder, top=program.folder) is not None
        environment = {"ESLINT_USE_FLAT_CONFIG": "true" if is_flat else "false", "TIMING": None}
        if files[0].is_on_disk:
            printed = program.run([*arguments, *names], environment=environment)
        else:
            arguments += ["--stdin", "--stdin-filename", *names]
            printed = program.run(arguments, given=files[0].content, environment=environment)

        # A configuration or a plugin may print lines of its own before the report, which is one line.
        report = printed.output.strip().rpartition("\n")[2]
        messages = {Path(entry.file_path): entry.messages for entry in printed.parsed(list[_EslintFile], report)}
        return [_outcome(file, messages.get(file.path)) for file in files]


def _outcome(file: LintedFile, messages: list[_EslintMessage] | None) -> LinterOutcome:
    if messages is None:
        return LinterOutcome(file=file, status="failed", reason="its report does not mention this file")
    for message in messages:
        if message.rule_id is None and message.message.startswith("File ignored"):
            return ignored(file)
        if message.fatal and not message.line:  # the parser is set up wrongly, and has not read the code
            return LinterOutcome(file=file, status="failed", reason=message.message)
    return LinterOutcome(file=file, diagnostics=[_diagnostic(message) for message in messages])


def _diagnostic(message: _EslintMessage) -> Diagnostic:
    rule = message.rule_id or ("syntax" if message.fatal else "directive")
    return Diagnostic(
        rule=rule,
        message=message.message,
        severity="error" if message.severity == _ERROR else "warning",
        line=message.line,
        last_line=message.end_line,
        cwe=weaknesses.of_rule(rule),
        is_syntax_error=message.fatal,
    )
