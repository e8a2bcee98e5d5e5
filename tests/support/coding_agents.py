"""Stand-ins for the four clients, which do an agent's work for real and tell the hooks of it in each one's own form.

The forms are those that Claude Code 2.1.358, Codex 0.177.4 and Gemini CLI 0.72.0 were seen to send, less some fields
that nothing reads. Cursor's follow its documentation, and what others have recorded of it.
"""

import difflib
import json
import os
import re
import subprocess
import sys
import tempfile
import uuid
from datetime import UTC, datetime
from pathlib import Path

from tests.support import processes

HOOK_FILES = {
    "claude-code": ".claude/settings.json",
    "codex": ".codex/hooks.json",
    "cursor": ".cursor/hooks.json",
    "gemini": ".gemini/settings.json",
}


def run_hook(home, data, *arguments):
    """Run the hook program on some bytes, check that it exits with 0, and return its reply."""
    with tempfile.TemporaryDirectory() as folder:
        streams = {name: Path(folder, name) for name in ("stdin", "stdout", "stderr")}
        streams["stdin"].write_bytes(data)
        assert processes.start("lorewell.hooks", *arguments, home=home, **streams).wait(60) == 0
        return json.loads(streams["stdout"].read_bytes())


def hook_log(home):
    """The text of the hooks' log of failures."""
    path = home / ".local/state/lorewell/hooks.log"
    return path.read_text("utf-8") if path.exists() else ""


class CodingAgent:
    """One session of a client. Each method returns the text that the hooks gave the agent, or "".

    With `installed`, it runs the lines in the client's settings, as their events and matchers say.
    """

    client = ""
    events = ("SessionStart", "UserPromptSubmit", "Stop", "SessionEnd")

    def __init__(self, home, folder, *, installed=False, session_id=None):
        self.home = home
        self.folder = folder
        self.installed = installed
        self.id = session_id or str(uuid.uuid4())
        self.record_id = f"session:{self.client}/{self.id}"
        self.extra_fields = {}
        self.log = home / f"{self.client}-{self.id}.jsonl"

    def start(self, source="startup"):
        return self.send(self.events[0], source=source)

    def prompt(self, text):
        return self.send(self.events[1], prompt=text)

    def reply(self, text):
        return self.send(self.events[2], last_assistant_message=text, stop_hook_active=False)

    def end(self):
        return self.send(self.events[3], reason="other")

    def edit(self, name, old, new):
        path = self.folder / name
        text = path.read_text() if path.exists() else ""
        assert old in text
        path.write_text(text.replace(old, new, 1))
        return self.edited(path, old, new, text)

    def run(self, command):
        """Run a command, with the tests' own Python first on the path."""
        environment = os.environ | {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
        environment["PYTHONDONTWRITEBYTECODE"] = "1"
        done = subprocess.run(f"( {command} ) 2>&1", shell=True, cwd=self.folder, env=environment, capture_output=True)
        return self.ran(command, done.stdout.decode(), done.returncode)

    def send(self, event, **fields):
        payload = {"hook_event_name": event, "transcript_path": str(self.log)} | self.identity()
        data = json.dumps(payload | self.extra_fields | fields).encode()
        if self.installed:
            replies = [self._run_line(line, data) for line in self._installed_lines(event, fields.get("tool_name"))]
        else:
            replies = [run_hook(self.home, data, self.client)]
        return "".join(self.context_in(reply, event) for reply in replies)

    def write_log(self, **record):
        """Add a record to the client's own log of the session."""
        with self.log.open("a") as file:
            print(json.dumps({"timestamp": datetime.now(UTC).isoformat()} | record), file=file)

    def identity(self):
        return {"session_id": self.id, "cwd": str(self.folder)}

    def context_in(self, reply, event):
        if not reply:
            return ""
        text = reply["hookSpecificOutput"]["additionalContext"]
        assert reply == {"hookSpecificOutput": {"hookEventName": event, "additionalContext": text}}
        return text

    def _installed_lines(self, event, tool):
        groups = json.loads((self.home / HOOK_FILES[self.client]).read_text())["hooks"].get(event, [])
        matching = [group for group in groups if not tool or re.search(group.get("matcher", ""), tool)]
        return [hook["command"] for group in matching for hook in group.get("hooks", [group])]

    def _run_line(self, line, data):
        environment = os.environ | {"HOME": str(self.home), "XDG_STATE_HOME": str(self.home / ".local/state")}
        done = subprocess.run(line, shell=True, input=data, cwd=self.home, env=environment, capture_output=True)
        assert done.returncode == 0
        return json.loads(done.stdout)


class ClaudeCode(CodingAgent):
    client = "claude-code"

    def read(self, name):
        return self._tool("Read", {"file_path": str(self.folder / name)}, tool_response={"type": "text"})

    def edited(self, path, old, new, original=""):
        arguments = {"file_path": str(path), "old_string": old, "new_string": new, "replace_all": False}
        response = {"filePath": str(path), "oldString": old, "newString": new, "originalFile": original}
        return self._tool("Edit", arguments, tool_response=response)

    def ran(self, command, output, code):
        if code:
            error = f"Exit code {code}\n{output}"
            return self._tool("Bash", {"command": command}, "PostToolUseFailure", error=error, is_interrupt=False)
        response = {"stdout": output, "stderr": "", "interrupted": False, "isImage": False}
        return self._tool("Bash", {"command": command}, tool_response=response)

    def _tool(self, name, arguments, event="PostToolUse", **fields):
        return self.send(event, tool_name=name, tool_input=arguments, tool_use_id=uuid.uuid4().hex, **fields)


class Codex(CodingAgent):
    client = "codex"

    def read(self, name):
        return self.run(f"sed -n '1,200p' {name}")

    def edited(self, path, old, new, original=""):
        lines = [f"-{line}" for line in old.splitlines()] + [f"+{line}" for line in new.splitlines()]
        name = path.relative_to(self.folder)
        patch = "\n".join(["*** Begin Patch", f"*** Update File: {name}", "@@", *lines, "*** End Patch\n"])
        diff = difflib.unified_diff(original.splitlines(keepends=True), path.read_text().splitlines(keepends=True), n=1)
        change = {"type": "update", "unified_diff": "".join(list(diff)[2:]), "move_path": None}
        told = f"Exit code: 0\nWall time: 0 seconds\nOutput:\nSuccess. Updated the following files:\nM {name}\n"
        return self._tool("apply_patch", patch, told, {"type": "FileChange", "changes": {str(path): change}})

    def ran(self, command, output, code, already_shown=""):
        """The exit code is only in the session's log, as is what a slow command printed before its last poll."""
        words = ["/bin/bash", "-lc", command]
        item = {"type": "CommandExecution", "command": words, "aggregated_output": output, "exit_code": code}
        return self._tool("Bash", command, output.removeprefix(already_shown), item)

    def _tool(self, name, command, told, item):
        id = f"exec-{uuid.uuid4()}"
        status = "failed" if item.get("exit_code") else "completed"
        self.write_log(
            type="event_msg", payload={"type": "item_completed", "item": item | {"id": id, "status": status}}
        )
        return self.send(
            "PostToolUse", tool_name=name, tool_input={"command": command}, tool_response=told, tool_use_id=id
        )


class Cursor(CodingAgent):
    client = "cursor"
    events = ("sessionStart", "beforeSubmitPrompt", "afterAgentResponse", "sessionEnd")

    def reply(self, text):
        return self.send("afterAgentResponse", text=text)

    def read(self, name):
        arguments = {"file_path": str(self.folder / name)}
        return self.send("postToolUse", tool_name="Read", tool_input=arguments, tool_output="{}")

    def edited(self, path, old, new, original=""):
        return self.send("afterFileEdit", file_path=str(path), edits=[{"old_string": old, "new_string": new}])

    def ran(self, command, output, code):
        call = {"tool_name": "Shell", "tool_input": {"command": command, "cwd": "", "timeout": 30000}}
        if code:
            return self.send("postToolUseFailure", **call, error_message=output, failure_type="error")
        return self.send("postToolUse", **call, tool_output=json.dumps({"output": output, "exitCode": 0}))

    def identity(self):
        roots = [str(self.folder)]
        email = "someone@example.org"
        return {
            "conversation_id": self.id,
            "workspace_roots": roots,
            "cwd": "",
            "cursor_version": "3.1",
            "user_email": email,
        }

    def context_in(self, reply, event):
        if event == "beforeSubmitPrompt":
            assert reply == {"continue": True}
            return ""
        assert set(reply) <= {"additional_context"}
        return reply.get("additional_context", "")


class Gemini(CodingAgent):
    client = "gemini"
    events = ("SessionStart", "BeforeAgent", "AfterAgent", "SessionEnd")

    def start(self, source="startup"):
        """The briefing waits for the first prompt, so an empty one follows."""
        assert super().start(source) == ""
        return self.prompt("")

    def reply(self, *texts):
        """The hook is given all that was said in the turn, and the log has each message."""
        for text in texts:
            self.write_log(id=str(uuid.uuid4()), type="gemini", content=text)
        return self.send("AfterAgent", prompt="", prompt_response="\n".join(texts), stop_hook_active=False)

    def read(self, name):
        return self._tool("read_file", {"file_path": name}, (self.folder / name).read_text())

    def edited(self, path, old, new, original=""):
        """The whole file is written, and not only the part."""
        shown = {"filePath": str(path), "originalContent": original, "newContent": path.read_text()}
        arguments = {"file_path": path.relative_to(self.folder).as_posix(), "content": path.read_text()}
        return self._tool("write_file", arguments, f"Successfully overwrote file: {path}.", shown)

    def ran(self, command, output, code, **arguments):
        lines = [f"Output: {output.strip() or '(empty)'}", *([f"Exit Code: {code}"] if code else [])]
        told = "\n".join(["<untrusted_context>", *lines, "Process Group PGID: 4242", "</untrusted_context>"])
        return self._tool("run_shell_command", {"command": command} | arguments, told, output)

    def _tool(self, name, arguments, told, shown=""):
        response = {"llmContent": told, "returnDisplay": shown}
        return self.send("AfterTool", tool_name=name, tool_input=arguments, tool_response=response)


ALL_CLIENTS = [ClaudeCode, Codex, Cursor, Gemini]
