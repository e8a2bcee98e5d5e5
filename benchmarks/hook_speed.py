"""Time the hooks beside a bare `python -c pass`, and the prompt hook beside a cold `lorewell find`.

python benchmarks/hook_speed.py REPOSITORY [--store URL] [--runs 21]

REPOSITORY is a git checkout, which is only read. Its store gets 200 decisions and 200 errors besides its files and its
history. The hooks keep their state in a scratch folder.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from pathlib import Path
from statistics import median

from lorewell import Lorewell
from lorewell.core import git

PROMPT = "why are redirects not followed by default"
BARE = "python -c pass"
ENTRIES = 200


class Timer:
    """Runs commands in a repository, and keeps each one's times under a name."""

    def __init__(self, top: Path, store: str, state: str) -> None:
        self.times: dict[str, list[float]] = defaultdict(list)
        self.session = ""
        self._top = top
        self._environment = os.environ | {"XDG_STATE_HOME": state, "LOREWELL_STORE": store}

    def python(self, name: str, *arguments: str, data: bytes = b"") -> subprocess.CompletedProcess[bytes]:
        command = [sys.executable, *arguments]
        start = time.perf_counter()
        done = subprocess.run(
            command, input=data, cwd=self._top, env=self._environment, capture_output=True, check=True
        )
        self.times[name].append(1000 * (time.perf_counter() - start))
        return done

    def hook(self, name: str, event: str, *, speaks: bool | None = None, **fields: object) -> None:
        """Time one of Claude Code's events. A hook that fails, or is not as silent as it should be, spoils the run."""
        payload = {"hook_event_name": event, "session_id": self.session, "cwd": str(self._top)} | fields
        done = self.python(name, "-P", "-m", "lorewell.hooks", "claude-code", data=json.dumps(payload).encode())
        if done.stderr or speaks not in (None, bool(json.loads(done.stdout))):
            sys.exit(f"{name}: {done.stdout!r} {done.stderr!r}")

    def tool(self, name: str, tool: str, *, speaks: bool = False, **arguments: str) -> None:
        self.hook(name, "PostToolUse", speaks=speaks, tool_name=tool, tool_input=arguments, tool_response={})

    def failure(self, name: str, command: str, output: str, *, speaks: bool) -> None:
        call = {"tool_name": "Bash", "tool_input": {"command": command}}
        self.hook(name, "PostToolUseFailure", speaks=speaks, error=f"Exit code 1\n{output}", **call)


def fill(store: str, top: Path, cited: str) -> None:
    """Index the repository, and record decisions and errors. One decision cites a file."""
    with Lorewell(store, project=top.name, model="none", ocr="none") as kb:
        kb.add(top)
        kb.call("record_decision", topic="The first file", decision="It stays as it is", evidence=[cited])
        subjects = git.text("log", "--no-merges", f"-{ENTRIES}", "--format=%s", within=top).splitlines()
        for number, subject in enumerate(subjects):
            kb.call("record_decision", topic=f"Change {number}", decision=subject)
            kb.call("record_error_solution", error_message=f"BuildError: {subject}", solution="Build it again")
        kb.call("record_error_solution", error_message="ModuleNotFoundError: No module named 'h2'", solution="Add it")
        kb.wait()


def run_session(timer: Timer, number: int, cited: str, other: str) -> None:
    """Time one of each event, and the two commands that they are compared with."""
    timer.session = f"session-{number}"
    timer.python(BARE, "-c", "pass")
    timer.python("cold find", "-m", "lorewell", "find", PROMPT)
    timer.hook("session start", "SessionStart", source="startup")
    timer.hook("prompt", "UserPromptSubmit", prompt=PROMPT)
    timer.hook("prompt that names a file", "UserPromptSubmit", prompt=f"Add a retries option to {other}")
    timer.tool("nothing to say: read", "Read", file_path=other)
    timer.tool("nothing to say: edit", "Edit", file_path=other, old_string="a", new_string="b")
    timer.tool("nothing to say: command", "Bash", command="cd . && python -m pytest -q tests 2>&1 | tail -5")
    timer.tool("recall: read", "Read", speaks=True, file_path=cited)
    timer.failure("nothing to say: failure, captured", "make lint", "make: *** [lint] Error 2", speaks=False)
    timer.failure("recall: failure", "python app.py", "ModuleNotFoundError: No module named 'h2'", speaks=True)
    timer.tool("capture: edit while debugging", "Edit", file_path=cited, old_string="a = 1", new_string=f"a = {number}")
    timer.tool("capture: the command passes", "Bash", command="python app.py")
    timer.hook("capture: end of a turn", "Stop", last_assistant_message="It starts again.")


def main(repository: Path, store: str | None, runs: int) -> None:
    top = repository.resolve()
    cited, other = git.text("ls-files", "*.py", within=top).splitlines()[:2]
    with tempfile.TemporaryDirectory() as scratch:
        store = store or str(Path(scratch, "kb.db"))
        fill(store, top, cited)
        timer = Timer(top, store, scratch)
        for number in range(runs):
            run_session(timer, number, cited, other)
    medians = {name: median(times) for name, times in timer.times.items()}
    for name, spent in medians.items():
        print(
            f"{name:<36} {spent:5.0f} ms {spent / medians[BARE]:6.1f} x bare {spent / medians['cold find']:5.2f} x find"
        )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("repository", type=Path)
    parser.add_argument("--store", help="An empty PostgreSQL database. The default is a new SQLite file.")
    parser.add_argument("--runs", type=int, default=21)
    main(**vars(parser.parse_args()))
