"""Filters by path, language and file type."""

import pytest

from lorewell import InputError
from tests.support.replies import ids, paths
from tests.support.samples import pdf

pytestmark = pytest.mark.databases

NAMES = [
    "README.MD",
    "app/[id]/page.tsx",
    "docs/a_b%.md",
    "docs/größe.md",
    "src/a.py",
    "src/deep/b.py",
    "src/deep/c.d.ts",
    "src2/a.py",
    "tests/src/test_a.py",
]
PYTHON = ["src/a.py", "src/deep/b.py", "src2/a.py", "tests/src/test_a.py"]
IN_SRC = ["src/a.py", "src/deep/b.py", "src/deep/c.d.ts"]


@pytest.fixture
def repo(kb, add):
    kb.put("A quince note", id="note")
    return add({name: f"quince = {number}\n" for number, name in enumerate(NAMES)})


def listed(kb, **filters):
    return sorted(hit["path"] or hit["id"] for hit in kb.call("list_items", limit=100, **filters)["results"])


def test_globs(kb, repo):
    expected = {
        "*.py": PYTHON,
        "src/*.py": ["src/a.py"],
        "src/**/*.py": ["src/a.py", "src/deep/b.py"],
        "src/**": IN_SRC,
        "/src": IN_SRC,
        "src": [*IN_SRC, "tests/src/test_a.py"],
        "deep/": IN_SRC[1:],
        "src\\deep\\?.py": ["src/deep/b.py"],
        "src?/[a-c].py": ["src2/a.py"],
        "src/**/[!a].*": IN_SRC[1:],
        "*.{tsx,ts}": ["app/[id]/page.tsx", "src/deep/c.d.ts"],
        "{src2,app}/**": ["app/[id]/page.tsx", "src2/a.py"],
        "app/[id]/page.tsx": ["app/[id]/page.tsx"],
        "docs/gr??e.md": ["docs/größe.md"],
        "a_b%.md": ["docs/a_b%.md"],
        "a.p": [],
        "a(+[z-a].py": [],
        "**": NAMES,
    }
    assert {glob: listed(kb, paths=glob) for glob in expected} == expected


def test_a_glob_that_leaves_files_out_keeps_notes(kb, repo):
    assert listed(kb, paths=["*.py", "!tests", "!src/deep/**"]) == ["src/a.py", "src2/a.py"]
    assert listed(kb, paths="!*.*") == ["note"]


def test_a_glob_may_start_where_the_caller_stands(kb, repo, write, monkeypatch):
    kb.add(write({"src/other.py": "quince = 1\n"}, "elsewhere"))
    assert listed(kb, paths=f"{repo}/src/*.py") == ["src/a.py"]
    assert listed(kb, paths="repo/src/*.py") == ["src/a.py"]
    assert listed(kb, paths="./**/o*.py") == ["src/other.py"]
    monkeypatch.chdir(repo / "src")
    assert listed(kb, paths=".") == IN_SRC
    assert listed(kb, paths="./*.py") == ["src/a.py"]
    assert listed(kb, paths="../src2") == ["src2/a.py"]


def test_languages_and_file_types(kb, repo):
    assert listed(kb, languages="Python") == listed(kb, languages="py") == PYTHON
    assert listed(kb, languages="typescript") == ["app/[id]/page.tsx", "src/deep/c.d.ts"]
    assert listed(kb, file_types="md") == ["README.MD", "docs/a_b%.md", "docs/größe.md"]
    assert listed(kb, file_types="*.d.ts, .TSX") == ["app/[id]/page.tsx", "src/deep/c.d.ts"]
    assert listed(kb, languages=["python", "ts"], paths="src/deep", file_types="py") == ["src/deep/b.py"]


def test_a_download_has_the_type_of_its_content(connect, site):
    kb = connect(fetch_allow="127.0.0.1")
    site.pages["/paper"] = pdf("Quinces ripen late in the year.")
    kb.add(f"{site.origin}/paper")
    assert ids(kb.find("quinces", file_types="pdf")) == [f"{site.origin}/paper"]
    assert ids(kb.find("quinces", file_types="md")) == []


@pytest.mark.sqlite
@pytest.mark.parametrize(
    ("filters", "message"),
    [
        ({"languages": "pyton"}, "Did you mean 'python'"),
        ({"file_types": "src/a"}, "not a file type"),
        ({"paths": "!"}, "is empty"),
        ({"paths": "*?" * 20}, "stars in one name"),
        ({"paths": "{a,b}" * 20}, "alternatives"),
    ],
)
def test_a_bad_filter_is_explained(kb, filters, message):
    with pytest.raises(InputError, match=message):
        kb.find("quince", **filters)


@pytest.mark.parametrize(
    "filters", [{"paths": "lib/**"}, {"languages": "go"}, {"file_types": "go"}, {"paths": "!*.py"}]
)
def test_every_search_filters_before_its_cut_off(connect, embeddings, write, filters):
    kb = connect(**embeddings.settings())
    files = {f"quince{number}.py": f"def quince(): return quince, {number}\n" for number in range(130)}
    files["lib/z.go"] = "package z\n\nfunc Pick(basket, ladder, orchard int) { quince(basket + ladder + orchard) }\n"
    root = write(files)
    kb.add(root)
    kb.wait()
    assert paths(kb.find("quince", limit=1)) != ["lib/z.go"]
    replies = [
        kb.find("quince", limit=1, **filters),
        kb.find("quince", limit=1, match="exact", **filters),
        kb.find(limit=1, **filters),
        kb.call("list_items", limit=1, **filters),
        kb.call("kb_search", query="quince", top_k=1, **filters),
        kb.call("search_content_embeddings", query="quince", limit=1, **filters),
        kb.call("query_nodes", query="quince", limit=1, **filters),
        kb.call("query_nodes", limit=1, **filters),
        kb.call("find_references", name="quince", limit=1, **filters),
        {"results": kb.ask("quince", top_k=1, **filters)["citations"]},
    ]
    assert [ids(reply) for reply in replies] == [[(root / "lib/z.go").as_uri()]] * len(replies)


def test_a_file_has_the_path_and_language_of_the_callers_checkout(kb, two_checkouts, git, monkeypatch):
    main, feature = two_checkouts({"old/cart.js": "export function quince(lines) {\n  return lines.length;\n}\n"})
    kb.add([main, feature])
    (feature / "new").mkdir()
    git("-C", feature, "mv", "old/cart.js", "new/cart.ts")
    git("-C", feature, "commit", "-m", "Move")
    kb.add(feature)
    before = [{"paths": "old/**"}, {"languages": "js"}, {"file_types": "js"}]
    after = [{"paths": "new/**"}, {"languages": "ts"}, {"file_types": "ts"}]
    for folder, path, fitting, others in (
        (main, "old/cart.js", before, after),
        (feature, "new/cart.ts", after, before),
    ):
        monkeypatch.chdir(folder)
        assert [paths(kb.find("quince", **filters)) for filters in fitting] == [[path]] * 3
        assert [listed(kb, **filters) for filters in fitting] == [[path]] * 3
        assert [paths(kb.find("quince", **filters)) + listed(kb, **filters) for filters in others] == [[]] * 3
