"""CLAUDE.md and its like, as guidance with the paths that it governs."""

from dataclasses import replace

import pytest

from lorewell.checkouts.viewing import view_from
from lorewell.ingest import documents
from lorewell.knowledge import guidance
from lorewell.text.guidance_files import governed_paths, is_guidance

AGENTS = """# Shop

## Database migrations

Never edit a migration that has been merged. Write a new migration.

## Releases

Tag the commit, and let the pipeline publish it.
"""
FILES = {
    "AGENTS.md": AGENTS,
    "GEMINI.md": AGENTS,
    "CLAUDE.md": "@AGENTS.md\n",
    "billing/CLAUDE.md": "Money is counted in cents.\n",
    ".cursor/rules/standards/web.mdc": "---\nglobs: *.tsx\nalwaysApply: false\n---\n## Components\n\nNo classes.\n",
    "billing/tax.py": "RATE = 19\n",
    "docs/agents.md": "Our agents answer the telephone.\n",
}


@pytest.fixture
def repository(write, git):
    def make(files, name):
        root = write(files, name)
        git("-C", root, "init")
        git("-C", root, "add", ".")
        git("-C", root, "commit", "-m", f"Start {name}")
        return root

    return make


def in_force_at(context, folder):
    view = view_from(context, context.store.checkouts.all(), folder, remote=False)
    return guidance.in_force(replace(context, view=view))


def texts(kb, **arguments):
    return [entry["text"] for entry in kb.call("find_guidance", **arguments)["results"]]


@pytest.mark.parametrize(
    ("path", "front_matter", "paths"),
    [
        ("CLAUDE.md", "", ()),
        (".claude/CLAUDE.md", "", ()),
        (".github/copilot-instructions.md", "", ()),
        ("docs/contributing.rst", "", ()),
        ("web/.cursorrules", "", ("/web/",)),
        ("app/[id]/AGENTS.md", "", (r"/app/\[id\]/",)),
        (".cursor/rules/a.mdc", "globs: *.ts,src/**/*.{css,less}", ("**/*.ts", "src/**/*.css", "src/**/*.less")),
        (".cursor/rules/a.mdc", "globs: *.ts\nalwaysApply: true", ()),
        (".cursor/rules/a.mdc", "description: Releases\nglobs:\nalwaysApply: false", ()),
        ("web/.cursor/rules/a.mdc", 'globs: ["*.ts", "lib/**"]', ("/web/**/*.ts", "/web/lib/**")),
        (".claude/rules/api/a.md", 'paths:\n  - "src/api/**" # handlers\n  - "*.md"', ("src/api/**", "/*.md")),
        (".github/instructions/a.instructions.md", "applyTo: '**/*.py, **/*.pyi'", ("**/*.py", "**/*.pyi")),
        (".github/instructions/a.instructions.md", 'applyTo: "**"', ()),
    ],
)
def test_each_kind_of_file_says_what_it_governs(path, front_matter, paths):
    assert is_guidance(path)
    assert governed_paths(path, f"---\n{front_matter}\n---\nBe brief.") == paths


@pytest.mark.databases
def test_add_takes_in_guidance_once_and_makes_no_rule_of_it(kb, repository, inside):
    rules = kb.call("get_standards")
    root = repository(FILES, "shop")
    assert kb.add(root)["warnings"] == []

    assert [(each.path, each.text, each.paths) for each in in_force_at(inside(kb), root)] == [
        (".cursor/rules/standards/web.mdc", "## Components\n\nNo classes.", ("**/*.tsx",)),
        ("AGENTS.md", AGENTS.strip(), ()),
        ("billing/CLAUDE.md", "Money is counted in cents.", ("/billing/",)),
    ]
    assert kb.call("get_standards") == rules


@pytest.mark.parametrize("path", ["standards/CONTRIBUTING.md", "standards/python.instructions.md"])
def test_a_file_in_a_standards_folder_gives_rules_whatever_its_name(kb, repository, inside, path):
    root = repository({path: "# Python\n\n## No eval\n\nNever use eval.\n"}, "shop")
    kb.add(root)
    assert "Never use eval." in str(kb.call("get_standards", domain="coding"))
    assert in_force_at(inside(kb), root) == []


def test_find_guidance_gives_only_what_bears_on_the_task_and_its_files(either, repository):
    root = repository(FILES, "shop")
    either.add(root)
    cents = "Money is counted in cents."

    [section] = texts(either, task="add a database migration")
    assert "Never edit a migration" in section
    assert "pipeline" not in section
    assert texts(either, task="add a database migration", files=["billing/tax.py"]) == [cents, section]
    assert texts(either, task="rename a variable", files=[str(root / "billing/new.py")]) == [cents]
    assert texts(either, files=["billing"]) == [cents]
    assert texts(either, files=["web/Cart.tsx"]) == ["## Components\n\nNo classes."]
    assert texts(either, task="money in cents", files=["web/cart.css"]) == []


def test_one_repositorys_guidance_does_not_govern_anothers_files(kb, repository, inside):
    shop = repository(FILES, "shop")
    blog = repository({"billing/plans.py": "PLANS = []\n", "CLAUDE.md": "Write in British English.\n"}, "blog")
    unknown = repository({"billing/tax.py": "RATE = 7\n"}, "unknown")
    kb.add(shop)
    assert in_force_at(inside(kb), unknown) == []
    kb.add(blog)

    assert [each.text for each in in_force_at(inside(kb), blog)] == ["Write in British English."]
    assert texts(kb, files=[str(blog / "billing/plans.py")]) == []
    assert texts(kb, files=["billing/plans.py"]) == []
    assert texts(kb, files=[str(unknown / "billing/tax.py")]) == []


def test_a_worktree_has_its_own_guidance(kb, repository, git, write, inside):
    shop = repository({"CLAUDE.md": "Use tabs.\n"}, "shop")
    git("-C", shop, "worktree", "add", "-b", "feature", shop.with_name("feature"))
    feature = write({"CLAUDE.md": "Use spaces.\n"}, "feature")
    kb.add(shop)
    kb.add(feature)
    assert [each.text for each in in_force_at(inside(kb), shop)] == ["Use tabs."]
    assert [each.text for each in in_force_at(inside(kb), feature)] == ["Use spaces."]


def test_files_that_were_indexed_as_plain_docs_become_guidance(kb, write, monkeypatch):
    root = write({"billing/CLAUDE.md": "Money is counted in cents.\n"})
    with monkeypatch.context() as as_the_first_release:
        as_the_first_release.setattr(documents, "filed", lambda document, top, path: document)
        as_the_first_release.setattr("lorewell.sources.files.READER_VERSION", 0)
        kb.add(root)
    assert texts(kb, files=["billing/tax.py"]) == []
    kb.add(root)
    assert texts(kb, files=["billing/tax.py"]) == ["Money is counted in cents."]
