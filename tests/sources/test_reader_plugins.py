import json
import subprocess
import sys

import pytest

PLUGIN = """
from lorewell.plugins import Document, Reader

def read(data, name):
    if data == b"bad":
        raise RuntimeError("no outline")
    return Document(title=f"Outline {name}", content=data.strip(b"\\0").decode(), content_type="text/plain")

outlines = Reader(suffixes=[".ORG", ".rtf", ".parquet", ".md", ".db", ".env"], read=read)
careless = Reader(suffixes=[".odd"], read=lambda data, name: "text")
"""


@pytest.fixture
def add(cli, write):
    """Add files with these entry points installed, and return the report and the error stream."""

    def run(files, entry_points="outlines = outliner:outlines", **modules):
        package = {"outliner.py": PLUGIN, "outliner-1.dist-info/METADATA": "Name: outliner\nVersion: 1\n"}
        package["outliner-1.dist-info/entry_points.txt"] = f"[lorewell.readers]\n{entry_points}\n"
        for name, source in modules.items():
            package[f"{name}.py"] = source
        arguments = json.dumps({"sources": [str(write(files, "files"))]})
        done = cli("call", "add", arguments, PYTHONPATH=write(package, "site"))
        return json.loads(done.stdout), done.stderr

    return run


def titles(cli):
    found = json.loads(cli("call", "find", '{"query": "apricot"}').stdout)
    return sorted(hit["title"] for hit in found["results"])


def reasons(report):
    return [skip["reason"] for skip in report["skipped"]]


def test_a_plugin_reads_its_formats_even_those_that_are_otherwise_refused(add, cli):
    report, _ = add({"a.org": b"\0\0\0apricot", "b.rtf": "apricot jam", "c.parquet": "apricot tart"})
    assert (report["added"], report["skipped"]) == (3, [])
    assert titles(cli) == ["Outline a.org", "Outline b.rtf", "Outline c.parquet"]


def test_a_plugin_gets_no_built_in_format_database_or_secret(add, cli):
    report, _ = add({"a.md": "# Jam\napricot", "b.db": "apricot", "c.env": "apricot"})
    assert reasons(report) == ["it is not text", "it looks like a secret"]
    assert titles(cli) == ["Jam"]


def test_a_reader_that_fails_skips_only_that_file(add):
    both = "outlines = outliner:outlines\ncareless = outliner:careless"
    report, _ = add({"a.org": "bad", "b.odd": "apricot", "c.org": "apricot"}, both)
    assert report["added"] == 1
    assert reasons(report) == [
        "the plugin that reads it (outliner) raised RuntimeError: no outline",
        "the plugin that reads it (outliner) gave no Document; repair or uninstall that plugin",
    ]


def test_a_document_with_a_field_of_the_wrong_type_is_not_stored(add):
    sloppy = """
from lorewell.plugins import Document, Reader

FIELDS = {"a.odd": {"content": b"bytes"}, "b.odd": {"kind": "event"}, "c.odd": {"tags": {"topic": "one"}}}
SOUND = {"title": "Odd", "content": "Text", "content_type": "text/plain"}
reader = Reader([".odd"], lambda data, name: Document(**SOUND | FIELDS[name]))
"""
    report, _ = add(dict.fromkeys(["a.odd", "b.odd", "c.odd"], "apricot"), "sloppy = sloppy:reader", sloppy=sloppy)
    assert report["added"] == 0
    assert [reason.partition(":")[0] for reason in reasons(report)] == [
        "the plugin that reads it (sloppy) gave a bad content",
        "the plugin that reads it (sloppy) gave a bad kind",
        "the plugin that reads it (sloppy) gave a bad tags",
    ]


@pytest.mark.parametrize(
    ("source", "fault"),
    [
        ("import not_installed", "cannot be loaded: No module named 'not_installed'"),
        ("raise RuntimeError('no licence')", "cannot be loaded: no licence"),
        ("reader = print", "is not a Reader"),
        (
            "from outliner import Reader\nreader = Reader('.x', print)",
            "cannot be loaded: a reader's suffixes must be a list such as ['.org'], not '.x'",
        ),
    ],
)
def test_a_broken_plugin_is_named_once_and_the_others_still_read(add, cli, source, fault):
    both = "broken = broken:reader\noutlines = outliner:outlines"
    _, errors = add({"a.org": "apricot", "b.txt": "apricot jam"}, both, broken=source)
    assert errors.count(f"The plugin broken {fault}. Repair or uninstall the package that provides broken:reader.") == 1
    assert titles(cli) == ["Outline a.org", "b.txt"]


def test_the_table_of_formats_loads_no_heavy_library():
    program = "import sys, lorewell.sources.reading; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True).stdout.split()
    heavy = {
        "PIL",
        "anydoc",
        "chardet",
        "dateparser",
        "lxml",
        "olefile",
        "pypdfium2",
        "tinytag",
        "trafilatura",
        "xlrd",
        "yaml",
    }
    assert heavy.intersection(loaded) == set()
