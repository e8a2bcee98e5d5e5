"""Importing the logs that the four clients keep."""

import json
import re

import pytest

from tests.support.coding_agents import ClaudeCode
from tests.support.credentials import PLANTED

PROMPT = "Make the rates load"
ERROR = "FileNotFoundError: [Errno 2] No such file or directory: 'rates.json'"
OLD = 'open("rates.json")'
NEW = 'open(HERE / "rates.json")'
REPLY = "They are read from beside the module now."
RECORD = f"Asked: {PROMPT}\n\nEdited: rates.py\n\nFixed: {ERROR}\n\nOutcome: {REPLY}\n\n"


def timed(records):
    return [{"timestamp": f"2026-03-02T10:00:{second:02}.000Z"} | record for second, record in enumerate(records)]


def claude_log(top, prompt=PROMPT):
    def said(role, content, **marks):
        about = {"sessionId": "s1", "cwd": str(top), "gitBranch": "main"}
        return {"type": role, "message": {"role": role, "content": content}} | about | marks

    def call(id, name, arguments, result, failed=False):
        use = {"type": "tool_use", "id": id, "name": name, "input": arguments}
        outcome = {"type": "tool_result", "tool_use_id": id, "is_error": failed, "content": result}
        return [said("assistant", [use]), said("user", [outcome])]

    edit = {"file_path": str(top / "rates.py"), "old_string": OLD, "new_string": NEW}
    records = [
        {"type": "file-history-snapshot"},
        said("user", "<command-name>/model</command-name>"),
        said("user", "A caveat from the client", isMeta=True),
        said("user", [{"type": "text", "text": f"{prompt}<system-reminder>A hook's words</system-reminder>"}]),
        *call("t1", "Bash", {"command": "python rates.py"}, f"Exit code 1\n{ERROR}", failed=True),
        *call("t2", "Bash", {"command": "rm -r /"}, "The user refused", failed=True),
        *call("t3", "Edit", edit, "Updated"),
        *call("t4", "Bash", {"command": "python rates.py"}, [{"type": "text", "text": "ok"}]),
        said("assistant", [{"type": "thinking", "thinking": "Hm"}, {"type": "text", "text": REPLY}]),
    ]
    return {".claude/projects/-shop/s1.jsonl": timed(records)}


def forked_claude_log(top):
    """It starts with another session's records under its own id."""
    ((name, own),) = claude_log(top).items()
    copies = claude_log(top, prompt="What the other session was asked")[name]
    marked = [each | {"requestSessionId": "s0"} if each["type"] == "assistant" else each for each in copies]
    return {name: marked + own}


def codex_file(top, payloads, id="s1", **about):
    about |= {"id": id, "cwd": str(top), "git": {"branch": "main"}}
    records = [{"type": "session_meta", "payload": about}]
    injected = {"type": "message", "role": "user", "content": [{"type": "input_text", "text": "# AGENTS.md"}]}
    records += [{"type": "event_msg", "payload": payload} for payload in [injected, *payloads]]
    return {f".codex/sessions/2026/03/02/rollout-2026-03-02T10-00-00-{id}.jsonl": timed(records)}


def codex_command(id, code, output):
    arguments = json.dumps({"cmd": "python rates.py"})
    told = f"Chunk ID: 1\nWall time: 0.1 seconds\nProcess exited with code {code}\nOutput:\n{output}"
    return [
        {"type": "function_call", "call_id": id, "name": "exec_command", "arguments": arguments},
        {"type": "function_call_output", "call_id": id, "output": told},
    ]


def older_codex_log(top):
    patch = f"*** Begin Patch\n*** Update File: rates.py\n@@\n-{OLD}\n+{NEW}\n*** End Patch"
    applied = json.dumps({"output": "Success. Updated the following files", "metadata": {"exit_code": 0}})
    payloads = [
        {"type": "user_message", "message": PROMPT},
        *codex_command("c1", 1, ERROR),
        {"type": "custom_tool_call", "call_id": "c2", "name": "apply_patch", "input": patch},
        {"type": "custom_tool_call_output", "call_id": "c2", "output": applied},
        *codex_command("c3", 0, ""),
        {"type": "agent_message", "message": REPLY},
    ]
    return codex_file(top, payloads)


def item(kind, id, /, **fields):
    return {"type": "item_completed", "item": {"type": kind, "id": id} | fields}


def codex_work(top):
    command = ["/bin/bash", "-lc", "python rates.py"]
    change = {"type": "update", "unified_diff": f"@@ -1 +1 @@\n-{OLD}\n+{NEW}\n"}
    return [
        item("CommandExecution", "c1", command=command, aggregated_output=ERROR, exit_code=1),
        *codex_command("c1", 1, ERROR),
        item("FileChange", "c2", changes={str(top / "rates.py"): change}),
        item("CommandExecution", "c3", command=command, aggregated_output="", exit_code=0),
    ]


def newer_codex_log(top):
    payloads = [
        item("UserMessage", "m1", content=[{"type": "text", "text": PROMPT}]),
        *codex_work(top),
        item("AgentMessage", "m2", content=[{"type": "Text", "text": REPLY}]),
        item("CommandExecution", "c4", command=["npm", "start"], aggregated_output="", status="failed", exit_code=-1),
    ]
    return codex_file(top, payloads)


def codex_log_with_subagent(top):
    payloads = [
        item("UserMessage", "m1", content=[{"type": "text", "text": PROMPT}]),
        item("SubAgentActivity", "a1", kind="started", agent_thread_id="s2"),
        item("AgentMessage", "m2", content=[{"type": "Text", "text": REPLY}]),
    ]
    copied = codex_command("c0", 1, "ValueError: an earlier one")
    report = item("AgentMessage", "m3", content=[{"type": "Text", "text": "The subagent's report"}])
    subagents = codex_file(top, [*copied, *codex_work(top), report], id="s2", parent_thread_id="s1")
    return codex_file(top, payloads) | subagents


def gemini_messages():
    def call(name, arguments, output):
        result = [{"functionResponse": {"response": {"output": output}}}]
        return {"name": name, "args": arguments, "status": "success", "result": result}

    failed = f"<untrusted_context>\nOutput: {ERROR}\nExit Code: 1\nProcess Group PGID: 7\n</untrusted_context>"
    passed = "Command: python rates.py\nOutput: (empty)\nError: (none)\nExit Code: 0\nSignal: (none)"  # an older form
    attached = [{"text": "\n--- Content from referenced files ---"}, {"text": "A file's text"}]
    calls = [
        call("run_shell_command", {"command": "python rates.py"}, f"{failed}\n\n<hook_context>Known</hook_context>"),
        call("replace", {"file_path": "rates.py", "old_string": OLD, "new_string": NEW}, "Modified"),
        call("run_shell_command", {"command": "python rates.py"}, passed),
    ]
    return [
        {"id": "m0", "type": "user", "content": "<session_context>The date</session_context>"},
        {"id": "m1", "type": "user", "content": [{"text": PROMPT}, *attached]},
        {"id": "m2", "type": "gemini", "content": "", "toolCalls": calls},
        {"id": "m3", "type": "gemini", "content": REPLY},
    ]


def gemini_log(top):
    first, prompt, working, reply = gemini_messages()
    taken_back = [{"id": "x", "type": "user", "content": "Never mind"}, {"$rewindTo": "x"}]
    header = {"sessionId": "s1", "startTime": "2026-03-02T10:00:00Z", "kind": "main"}
    records = [header, first, *taken_back, prompt, working | {"toolCalls": []}, working, {"$set": {"a": 1}}, reply]
    return {".gemini/tmp/shop/chats/session-1.jsonl": timed(records), ".gemini/tmp/shop/.project_root": str(top)}


def compressed_gemini_log(top):
    first, prompt, working, reply = gemini_messages()
    header = {"sessionId": "s1", "startTime": "2026-03-02T10:00:00Z", "kind": "main"}
    rewritten = [
        {"id": "n1", "type": "user", "content": [{"text": "<state_snapshot>So far</state_snapshot>"}]},
        {"id": "n2", "type": "gemini", "content": [{"text": "Got it."}]},
        prompt | {"id": "n3"},
    ]
    removal = {"$patch": {"removeIds": ["m1", "m2"]}}
    records = [header, first, prompt, working, *rewritten, removal, reply, {"$set": {"messages": rewritten}}]
    return {".gemini/tmp/shop/chats/session-1.jsonl": timed(records), ".gemini/tmp/shop/.project_root": str(top)}


def older_gemini_log(top):
    whole = {"sessionId": "s1", "startTime": "2026-03-02T10:00:00Z", "messages": timed(gemini_messages())}
    return {
        ".gemini/tmp/shop/chats/session-1.json": json.dumps(whole, indent=2),
        ".gemini/tmp/shop/.project_root": str(top),
    }


def cursor_log(top, *further_prompts):
    edit = {"type": "tool_use", "name": "StrReplace", "input": {"path": str(top / "rates.py")}}
    records = []
    for prompt in (PROMPT, *further_prompts):
        asked = f"<attached_files>a</attached_files>\n<user_query>\n{prompt}\n</user_query>"
        records.append({"role": "user", "message": {"content": [{"type": "text", "text": asked}]}})
        records.append({"role": "assistant", "message": {"content": [edit, {"type": "text", "text": REPLY}]}})
        records.append({"type": "turn_ended"})
    slug = re.sub(r"[^A-Za-z0-9]+", "-", str(top)).strip("-")
    return {f".cursor/projects/{slug}/agent-transcripts/s1/s1.jsonl": records}


@pytest.fixture
def top(write, git, kb):
    folder = write({"rates.py": f"{NEW}\n"}, "shop")
    git("init", folder)
    kb.add(folder, project="shop")
    return folder


@pytest.fixture
def logs(write):
    """A function that writes logs into a home folder. Each ends in a line that is half written."""

    def logs(files):
        texts = {}
        for name, content in files.items():
            is_lines = isinstance(content, list)
            texts[name] = "".join(f"{json.dumps(record)}\r\n" for record in content) + '{"typ' if is_lines else content
        return write(texts, "home")

    return logs


@pytest.mark.parametrize(
    ("log", "client"),
    [
        (claude_log, "claude-code"),
        (forked_claude_log, "claude-code"),
        (older_codex_log, "codex"),
        (codex_log_with_subagent, "codex"),
        (compressed_gemini_log, "gemini"),
        (newer_codex_log, "codex"),
        (gemini_log, "gemini"),
        (older_gemini_log, "gemini"),
    ],
)
def test_a_log_gives_a_record_and_its_fix_once(kb, top, logs, log, client):
    home = logs(log(top))
    assert kb.call("import_store", path=home)["added"] == 2
    again = kb.call("import_store", path=home)
    assert (again["added"], again["updated"], again["skipped"]) == (0, 0, [])

    record = kb.get(f"session:{client}/s1")
    assert (record["content"], record["tags"]["project"], record["created"][:10]) == (RECORD, "shop", "2026-03-02")
    (error,) = kb.call("search_error", error_message=ERROR)["results"]
    assert (error["worked"], error["captured"]) == (1, True)
    assert error["solution"].startswith(f"Edited rates.py:\n```diff\n-{OLD}\n+{NEW}\n```\n\nThen this passed")


def test_a_skill_s_call_and_a_prompt_typed_during_a_turn_are_the_user_s_words(kb, top, logs):
    call = (
        "<command-message>mend</command-message>\n<command-name>/mend</command-name>\n<command-args>VAT</command-args>"
    )
    records = [
        {"type": "user", "message": {"content": call}},
        {"type": "user", "message": {"content": "The skill's own text"}, "isMeta": True},
        {"type": "attachment", "attachment": {"type": "queued_command", "commandMode": "prompt", "prompt": "And tax"}},
        {"type": "attachment", "attachment": {"type": "queued_command", "commandMode": "bash", "prompt": "ls"}},
    ]
    records = [record | {"sessionId": "s1", "cwd": str(top)} for record in records]
    kb.call("import_store", path=logs({".claude/projects/-shop/s1.jsonl": timed(records)}))
    assert kb.get("session:claude-code/s1")["content"] == "Asked: /mend VAT\n\nAsked: And tax\n\n"


def test_a_log_without_times_that_has_grown_adds_only_its_new_turns(kb, top, logs):
    kb.call("import_store", path=logs(cursor_log(top)))
    assert kb.call("import_store", path=logs(cursor_log(top, "And again")))["updated"] == 1
    turn = f"Edited: rates.py\n\nOutcome: {REPLY}\n\n"
    record = kb.get("session:cursor/s1")
    assert (record["content"], record["tags"]["project"]) == (
        f"Asked: {PROMPT}\n\n{turn}Asked: And again\n\n{turn}",
        "shop",
    )


def test_the_command_finds_all_four_clients_logs_and_says_what_it_skips(cli, top, logs):
    files = claude_log(top) | newer_codex_log(top) | gemini_log(top) | cursor_log(top)
    files[".codex/archived_sessions/rollout-old.jsonl.zst"] = "packed"
    done = cli("import", "--sessions", home=logs(files))
    assert done.stdout == "5 added, 2 updated, 1 skipped\n"
    assert "it is compressed" in done.stderr


def test_without_any_log_the_command_says_where_it_looked(cli, write):
    assert ".codex/sessions" in cli("import", "--sessions", home=write({}, "home"), status=1).stderr


def test_a_session_that_the_hooks_captured_is_not_doubled_by_its_log(kb, top, logs):
    home = logs(claude_log(top))
    agent = ClaudeCode(home, top, session_id="s1")
    agent.prompt(PROMPT)
    agent.ran("python rates.py", f"A warning\n{ERROR}", 1)
    agent.ran("touch rates.json && python rates.py", "", 0)
    agent.reply(REPLY)
    report = kb.call("import_store", path=home)
    assert (report["added"], report["updated"], report["unchanged"]) == (0, 0, 1)


def test_a_deleted_session_and_a_project_that_opts_out_are_skipped(kb, top, logs):
    home = logs(claude_log(top))
    kb.call("import_store", path=home)
    kb.call("delete", id="session:claude-code/s1")
    assert [each["reason"] for each in kb.call("import_store", path=home)["skipped"]] == ["its record was deleted"]
    (top / ".lorewell.toml").write_text("capture = false")
    assert "switches capture off" in kb.call("import_store", path=home)["skipped"][0]["reason"]
    assert kb.call("list_captured")["results"] == []


def test_credentials_in_a_log_are_masked(kb, top, logs):
    kb.call("import_store", path=logs(claude_log(top, prompt=f"Try {PLANTED[0].line}")))
    content = kb.get("session:claude-code/s1")["content"]
    assert ("[masked]" in content, PLANTED[0].secret in content) == (True, False)


def test_turns_from_before_the_hooks_were_installed_go_to_the_records_start(kb, top, logs):
    home = logs(claude_log(top))
    agent = ClaudeCode(home, top, session_id="s1")
    agent.prompt("Now add the yen")
    agent.reply("Added.")
    report = kb.call("import_store", path=home)
    assert (report["added"], report["updated"]) == (1, 1)
    assert kb.get(agent.record_id)["content"] == f"{RECORD}Asked: Now add the yen\n\nOutcome: Added.\n\n"
    assert kb.call("import_store", path=home)["unchanged"] == 1
