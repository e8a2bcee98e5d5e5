"""Reading what a review says of linters, and writing small commands for it to run."""

import json
import shlex
import sys
from pathlib import Path


def statuses(reply):
    return {run["name"]: run["status"] for run in reply["linters"]}


def linted(reply):
    """List the line, rule and severity of each comment that a linter made."""
    comments = [comment for comment in reply["comments"] if comment["found_by"] == "linter"]
    return sorted((comment["line"], comment["rule"], comment["severity"]) for comment in comments)


def by_path(result):
    """Return the reviews that `lorewell review --json` printed, by path."""
    return {review["path"]: review for review in json.loads(result.stdout)["files"]}


def snapshot(folder):
    """Return the bytes of every file in a project but git's own."""
    paths = [path for path in folder.rglob("*") if path.is_file() and ".git" not in path.parts]
    return {path: path.read_bytes() for path in paths}


def command(script, patterns="*.sh", arguments=""):
    """Save a Python script beside the project, and return the setting that runs it as the linter `shlint`."""
    path = Path.cwd().parent / "shlint.py"
    path.write_text(script)
    return f"{patterns}: {shlex.quote(sys.executable)} -S {shlex.quote(str(path))} {arguments}"


def runs_of_command():
    """List the arguments of each run of `FINDS_SUDO`."""
    log = Path.cwd().parent / "runs.log"
    return [json.loads(line) for line in log.read_text().splitlines()] if log.exists() else []


FINDS_SUDO = """
import json, pathlib, sys, urllib.parse
with pathlib.Path(__file__).with_name("runs.log").open("a") as log:
    print(json.dumps(sys.argv[1:]), file=log)
results = []
for name in sys.argv[1:]:
    text = sys.stdin.read() if name == "-" else open(name).read()
    for number, line in enumerate(text.splitlines(), 1):
        if "sudo" in line:
            place = {"artifactLocation": {"uri": urllib.parse.quote(name)}, "region": {"startLine": number}}
            result = {"ruleId": "no-sudo", "level": "error", "message": {"text": "Do without sudo"}}
            results.append(result | {"locations": [{"physicalLocation": place}]})
print(json.dumps({"version": "2.1.0", "runs": [{"tool": {"driver": {"name": "shlint"}}, "results": results}]}))
sys.exit(bool(results))
"""
"""A linter for shell scripts, which logs each of its runs."""
