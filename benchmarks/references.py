"""Check the call sites that `find_references` gives against Jedi, or against the TypeScript compiler.

python benchmarks/references.py FOLDER [--typescript web/node_modules/typescript] [--misses 10]

Python needs `pip install jedi`. With `--typescript`, the folder's JavaScript and TypeScript are checked instead, by the
package at that path, which needs Node.

The other tool resolves every call in the folder. For each function or class of the folder that is called, Lorewell is
then asked for the calls of its plain name. A call site is a file and a line.
"""

import argparse
import ast
import json
import statistics
import subprocess
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from lorewell import Lorewell
from lorewell.sources.locations import path_of

PAGE = 1000


class Site(NamedTuple):
    """A line of a file."""

    file: str
    line: int


class Definition(NamedTuple):
    """A function or a class of the folder."""

    name: str
    file: str
    line: int


class Call(NamedTuple):
    """A call as the other tool sees it."""

    site: Site
    spelt: str
    """The name that is called, which may be an alias."""
    resolved: bool
    """Whether the tool can tell what is called, be that in the folder or not."""
    targets: list[Definition]


def calls_by_jedi(folder: Path) -> Iterator[Call]:
    """Find each call with Python's own parser, and have Jedi follow its name to a definition."""
    import jedi

    project = jedi.Project(folder, added_sys_path=[str(folder / "src")])
    for file in sorted(folder.rglob("*.py")):
        code = file.read_text("utf-8")
        lines = code.split("\n")
        script = jedi.Script(code, path=file, project=project, environment=jedi.InterpreterEnvironment())
        for node in ast.walk(ast.parse(code)):
            if not isinstance(node, ast.Call) or not isinstance(node.func, ast.Name | ast.Attribute):
                continue
            callee = node.func
            line = callee.end_lineno
            column = len(lines[line - 1].encode()[: callee.end_col_offset].decode())  # the parser counts bytes
            found = script.goto(line, column, follow_imports=True)
            targets = []
            for name in found:
                if name.type in ("function", "class") and name.module_path and name.module_path.is_relative_to(folder):
                    targets.append(Definition(name.name, str(name.module_path), name.line))
            spelt = callee.id if isinstance(callee, ast.Name) else callee.attr
            yield Call(site=Site(str(file), line), spelt=spelt, resolved=bool(found), targets=targets)


def calls_by_typescript(folder: Path, package: Path) -> Iterator[Call]:
    """Have the TypeScript compiler find each call and resolve it."""
    script = Path(__file__).with_name("typescript_calls.cjs")
    output = subprocess.run(["node", script, package.resolve(), folder], check=True, capture_output=True).stdout
    for call in json.loads(output):
        targets = [Definition(**target) for target in call["targets"]]
        yield Call(Site(call["file"], call["line"]), spelt=call["spelt"], resolved=call["resolved"], targets=targets)


def calls_by_lorewell(kb: Lorewell, name: str, files: dict[str, list[str]]) -> set[Site]:
    """Ask for every page of the calls of a name. `files` has the filters for those that the other tool read."""
    sites = set()
    offset = 0
    while True:
        reply = kb.call("find_references", name=name, roles=["call"], limit=PAGE, offset=offset, **files)
        sites |= {Site(str(path_of(each["id"])), each["line"]) for each in reply["results"]}
        offset += PAGE
        if offset >= reply["totals"]["call"]:
            return sites


def report(calls: list[Call], found_by_name: dict[str, set[Site]], most_misses: int) -> None:
    """Print the recall and the precision, summed over the definitions, and some of the sites that were missed."""
    expected_by_definition = defaultdict(set)
    resolved = set()
    for call in calls:
        if call.resolved:
            resolved.add((call.site, call.spelt))
        for target in call.targets:
            expected_by_definition[target].add(call.site)

    right = elsewhere = unjudged = exactly_right = 0
    misses = []
    for definition, expected in expected_by_definition.items():
        found = found_by_name[definition.name]
        of_others = {site for site in found - expected if (site, definition.name) in resolved}
        right += len(found & expected)
        elsewhere += len(of_others)
        unjudged += len(found - expected - of_others)
        exactly_right += found == expected
        misses += [(definition.name, site) for site in sorted(expected - found)]

    print(f"{len(expected_by_definition):,} definitions with {right + len(misses):,} call sites")
    print(f"recall     {right / (right + len(misses)):.1%}, {len(misses):,} missed")
    print(f"precision  {right / (right + elsewhere + unjudged):.1%}")
    print(f"           {elsewhere:,} call something else of that name, and {unjudged:,} the other tool cannot resolve")
    print(f"exactly the same sites for {exactly_right / len(expected_by_definition):.1%} of the definitions")
    for name, site in misses[:most_misses]:
        print(f"    missed {name} at {site.file}:{site.line}")


def main(folder: Path, typescript: Path | None, misses: int) -> None:
    folder = folder.resolve()
    if typescript:
        files = {"languages": ["javascript", "typescript"], "paths": ["!dist"]}
        calls = list(calls_by_typescript(folder, typescript))
    else:
        files = {"file_types": ["py"]}
        calls = list(calls_by_jedi(folder))
    names = sorted({target.name for call in calls for target in call.targets})
    if not names:
        raise SystemExit(f"Nothing that {folder} defines is called in it. For JavaScript, give --typescript.")

    found_by_name = {}
    seconds = []
    with tempfile.TemporaryDirectory() as scratch, Lorewell(Path(scratch, "code.db"), embedder="none") as kb:
        kb.add(folder)
        for name in names:
            start = time.perf_counter()
            found_by_name[name] = calls_by_lorewell(kb, name, files)
            seconds.append(time.perf_counter() - start)
    report(calls, found_by_name, misses)
    print(f"a name takes {statistics.median(seconds) * 1000:.0f} ms (median), {max(seconds) * 1000:.0f} ms at most")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--typescript", type=Path, help="the folder of the npm package typescript")
    parser.add_argument("--misses", type=int, default=10, help="how many missed sites to list")
    main(**vars(parser.parse_args()))
