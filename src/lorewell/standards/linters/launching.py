"""Starting a linter's program: without a shell, within a time limit, and leaving no process behind."""

import os
import re
import subprocess
import tempfile
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import IO, TypeVar

from pydantic import TypeAdapter, ValidationError

from lorewell.core.errors import one_line
from lorewell.core.process_groups import end_group
from lorewell.core.settings import MB, Settings
from lorewell.standards.linters.records import LinterFailedError

T = TypeVar("T")

_COMPLAINT_WIDTH = 300
_COLOUR_CODE = re.compile(r"\x1b\[[0-9;]*m")
_BATCH_FILE_SYNTAX = re.compile(r'[&|<>^%!"\r\n]')


@dataclass(frozen=True, kw_only=True)
class Printed:
    """What a program printed, and its exit status."""

    status: int
    output: str
    errors: str

    def failure(self) -> LinterFailedError:
        """Return the error to raise if the program has not done its work."""
        ending = f"it ended with status {self.status}"
        complaint = _COLOUR_CODE.sub("", self.errors.strip() or self.output.strip())
        if not complaint:
            return LinterFailedError(f"{ending}, and printed nothing")
        return LinterFailedError(f"{ending}: {one_line(complaint, _COMPLAINT_WIDTH)}")

    def parsed(self, shape: type[T], text: str | None = None) -> T:
        """Read the output, or another text that the program wrote, as JSON of a certain shape."""
        text = self.output if text is None else text
        try:
            return TypeAdapter(shape).validate_json(text.removeprefix("\ufeff"))
        except ValidationError as error:
            if self.status or not text.strip():
                raise self.failure() from error
            raise LinterFailedError(f"it printed something other than its report: {one_line(text)}") from error


@dataclass(frozen=True, kw_only=True)
class LinterProgram:
    """A linter's program, ready to be run for one part of a project."""

    path: Path
    folder: Path
    """Where it runs."""
    top: Path
    """The top of the checkout."""
    scratch: Path
    """An empty folder outside the project, for copies, caches and reports."""
    settings: Settings
    deadline: float
    """By the monotonic clock. All the runs of one linter in a review share it."""

    def argument_for(self, path: Path) -> str:
        """Write a path under the program's folder so that it cannot be taken for an option."""
        return f"./{path.relative_to(self.folder).as_posix()}"

    def run(
        self, arguments: Sequence[str], *, given: bytes = b"", environment: Mapping[str, str | None] | None = None
    ) -> Printed:
        """Run the program with `given` as its input. In `environment`, None removes a variable."""
        if time.monotonic() >= self.deadline:
            raise self._out_of_time()
        is_batch_file = self.path.suffix.lower() in (".bat", ".cmd")  # which Windows always hands to its shell
        if is_batch_file and any(_BATCH_FILE_SYNTAX.search(argument) for argument in arguments):
            raise LinterFailedError("it is a batch file, which would read part of a file's name as a command")

        # With pipes, a child that outlived the program could keep the review waiting.
        with tempfile.TemporaryFile() as source, tempfile.TemporaryFile() as output, tempfile.TemporaryFile() as errors:
            source.write(given)
            source.seek(0)
            try:
                process = subprocess.Popen(
                    [self.path, *arguments],
                    cwd=self.folder,
                    env=self._environment(environment or {}),
                    stdin=source,
                    stdout=output,
                    stderr=errors,
                    start_new_session=True,
                )
            except OSError as error:
                raise LinterFailedError(f"it could not be started: {one_line(error)}") from error
            status = self._wait(process)
            return Printed(status=status, output=self._read(output), errors=self._read(errors))

    def _wait(self, process: subprocess.Popen[bytes]) -> int:
        """Return a process's exit status, and end whatever it has started."""
        try:
            return process.wait(self.deadline - time.monotonic())
        except subprocess.TimeoutExpired as error:
            raise self._out_of_time() from error
        finally:
            end_group(process)

    def _environment(self, changes: Mapping[str, str | None]) -> dict[str, str]:
        """Return this process's variables, without Lorewell's own, which may hold keys."""
        variables: dict[str, str | None] = {**os.environ, "NO_COLOR": "1", **changes}
        variables["PWD"] = str(self.folder)
        variables["PATH"] = os.pathsep.join([*os.get_exec_path(), str(self.path.parent)])
        kept = {}
        for name, value in variables.items():
            if value is not None and not name.startswith("LOREWELL_"):
                kept[name] = value
        return kept

    def _read(self, stream: IO[bytes]) -> str:
        if stream.seek(0, os.SEEK_END) > self.settings.max_file_mb * MB:
            raise LinterFailedError("it printed more than the setting max_file_mb allows")
        stream.seek(0)
        return stream.read().decode(errors="replace")

    def _out_of_time(self) -> LinterFailedError:
        seconds = self.settings.linter_timeout
        return LinterFailedError(f"it was stopped after {seconds:g} s. Raise the setting linter_timeout")
