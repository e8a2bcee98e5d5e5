"""Any command that prints SARIF, as the setting `linter_commands` gives it."""

import os
from pathlib import Path
from urllib.request import url2pathname

from pathspec import GitIgnoreSpec

from lorewell.core.errors import quote
from lorewell.core.linter_settings import FILES, STDIN, STDIN_NAME, LinterCommand
from lorewell.standards.linters.launching import LinterProgram
from lorewell.standards.linters.records import Diagnostic, LintedFile, LinterFailedError, LinterOutcome
from lorewell.standards.linters.tools.base import Linter, not_on_disk
from lorewell.standards.linters.tools.sarif_reading import read_sarif

_NO_BYTECODE = {"PYTHONDONTWRITEBYTECODE": "1"}  # a script in the project would leave it there
_INTERPRETERS = ("sh", "bash", "node", "python", "python3", "ruby", "perl")


class SarifCommand(Linter):
    """Runs a command at the top of the checkout, on the files that match its patterns.

    The files' names stand in for `{files}`, or else come last. With `{stdin}` or `{stdin_name}`, the command is run for
    each file, and is given its text on standard input.
    """

    def __init__(self, command: LinterCommand) -> None:
        self.name = _name_of(command.words)
        self.program_name = command.words[0]
        self._arguments = list(command.words[1:])
        self._patterns = GitIgnoreSpec.from_lines(command.patterns)
        self._reads_input = any(STDIN_NAME in word or word == STDIN for word in self._arguments)

    def folder_for(self, path: Path, top: Path) -> Path | None:
        return top if self._patterns.match_file(path.relative_to(top)) else None

    def takes_alone(self, file: LintedFile) -> bool:
        return self._reads_input

    def check(self, program: LinterProgram, files: list[LintedFile]) -> list[LinterOutcome]:
        if self._reads_input:
            return [self._check_input(program, files[0])]
        outcomes = [not_on_disk(file) for file in files if not file.is_on_disk]
        saved = [file for file in files if file.is_on_disk]
        if saved:
            outcomes += self._check_saved(program, saved)
        return outcomes

    def _check_input(self, program: LinterProgram, file: LintedFile) -> LinterOutcome:
        name = program.argument_for(file.path)
        arguments = ["-" if word == STDIN else word.replace(STDIN_NAME, name) for word in self._arguments]
        results = read_sarif(program.run(arguments, given=file.content, environment=_NO_BYTECODE))
        return LinterOutcome(file=file, diagnostics=[result.diagnostic for result in results])

    def _check_saved(self, program: LinterProgram, files: list[LintedFile]) -> list[LinterOutcome]:
        names = [program.argument_for(file.path) for file in files]
        arguments = list(self._arguments)
        position = arguments.index(FILES) if FILES in arguments else len(arguments)
        arguments[position : position + 1] = names

        found: dict[Path, list[Diagnostic]] = {file.path: [] for file in files}
        for result in read_sarif(program.run(arguments, environment=_NO_BYTECODE)):
            if not result.uri and len(files) == 1:
                path = files[0].path
            else:
                path = _file_at(result.uri, program.folder)
            found.setdefault(path, []).append(result.diagnostic)
        return [LinterOutcome(file=file, diagnostics=found[file.path]) for file in files]


def _name_of(words: tuple[str, ...]) -> str:
    """Name a command for its program, or for the script or module that an interpreter is given."""
    program = Path(words[0]).stem
    if program in _INTERPRETERS:
        for word in words[1:]:
            if not word.startswith(("-", "{")):
                return Path(word).stem
    return program


def _file_at(uri: str, folder: Path) -> Path:
    """Return the file that a result names. If there is none, the result may be about any of the files under review."""
    address = uri.removeprefix("file://localhost").removeprefix("file://").removeprefix("file:")
    for name in (url2pathname(address), address):  # some linters do not escape a name
        if os.path.isfile(folder / name):  # noqa: PTH113 (it never raises)
            return (folder / name).resolve()
    raise LinterFailedError(f"its SARIF has a result for {quote(uri)}, which is no file here")
