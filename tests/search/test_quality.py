"""Search quality on this project's own manual and source. The questions are model-written and model-labelled."""

import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]

QUESTIONS = {
    "how do i use it from claude code": "mcp.md",
    "can it read scanned pdfs": "sources.md",
    "import my chatgpt history": "sources.md",
    "does it understand obsidian wikilinks": "graph.md sources.md",
    "why is my file skipped": "indexing.md sources.md",
    "keep a folder up to date automatically": "indexing.md",
    "use ollama instead of openai": "search.md settings.md agents.md",
    "change embedding model": "embedders.md",
    "get back an older version of a note": "items.md notes.md",
    "agent messed up my notes how to revert": "agents.md",
    "limit how much money it spends": "agents.md settings.md flows.md",
    "block commits that break our rules": "review.md",
    "write my own coding standard": "review.md",
    "run something after every save": "flows.md",
    "keyboard shortcuts": "workspace.md",
    "call the http api with a token": "http.md",
    "where is the config file": "settings.md",
    "how fast is it with a million passages": "performance.md",
    "only allow certain values for a tag": "graph.md",
    "add a new operation as a plugin": "plugins.md",
}


def test_questions_as_people_type_them_find_their_page(hybrid):
    hybrid.add([page for page in ROOT.glob("docs/*.md") if page.name != "operations.md"])
    hybrid.wait()
    found = {}
    for question in QUESTIONS:
        found[question] = [Path(hit["path"]).name for hit in hybrid.find(question, limit=3)["results"]]
    for depth, allowed in ((1, 5), (3, 1)):
        missed = {
            asked: pages for asked, pages in found.items() if not set(pages[:depth]) & set(QUESTIONS[asked].split())
        }
        assert len(missed) <= allowed, missed

    answer = hybrid.call("rag_query", query="How do I index a folder?")
    first = answer["citations"][0]
    assert (Path(first["source"]).name, first["location"]["heading"]) == ("indexing.md", "Indexing files")
    assert answer["answer"].startswith("[1] Indexing files\n\nTo index a folder, run `lorewell add FOLDER`.")


def test_names_and_error_messages_find_their_file(kb, monkeypatch):
    monkeypatch.setattr(sys, "path", [str(ROOT / "benchmarks"), *sys.path])
    from code_lookup import misses

    kb.add(f"{ROOT}/src/lorewell/**/*.py")
    for missed in misses(kb, ROOT / "src/lorewell", 60).values():
        assert len(missed) <= 3, missed
