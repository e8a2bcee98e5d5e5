import os
import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from lorewell import InputError, NotFoundError
from tests.support.replies import counts, indexed_paths, paths, reasons

KEY = "-----BEGIN OPENSSH " + "PRIVATE KEY-----\n" + "QUjd" * 17 + "\n"


def test_names_that_share_a_slug_stay_apart(either, write):
    files = {"seed list.md": "radish", "seed_list.md": "fennel", "seed-list.md": "sorrel", "100% #1?.md": "chard"}
    root = write(files)
    assert counts(either.add(root)) == {"added": 4}
    either.wait()
    for word in files.values():
        assert (root / paths(either.find(word))[0]).read_text() == word


def test_two_roots_with_one_relative_name(either, write):
    home = write({"README.md": "Home has a piano."}, "home")
    work = write({"README.md": "Work has a printer.", "ops/rota.md": "Rota", "logo.bin": b"\0\0\1a"}, "work")
    longer = write({"README.md": "Another place."}, "workshop")
    either.add([home, work, longer])
    (work / "README.md").unlink()
    report = either.add(work)
    assert (counts(report), reasons(report, work)) == ({"unchanged": 1, "removed": 1}, {"logo.bin": "it is not text"})
    assert indexed_paths(either) == ["README.md", "README.md", "ops/rota.md"]
    assert either.find("piano")["results"][0]["id"] == (home / "README.md").as_uri()


def test_a_mass_removal_is_held_back(either, write):
    root = write({f"{n}.md": f"Note {n}" for n in range(30)})
    either.add(root)
    either.put("Made through the API", id="mine")
    assert counts(either.add(root, force=True)) == {"unchanged": 30}
    shutil.rmtree(root)
    root.mkdir()
    report = either.add(root)
    assert (counts(report), len(indexed_paths(either))) == ({}, 30)
    assert "30 of its 30 files have vanished" in report["skipped"][0]["reason"]
    assert "force" in report["warnings"][0]
    assert counts(either.add(root, force=True)) == {"removed": 30}
    assert (indexed_paths(either), either.get("mine")["content"]) == ([], "Made through the API")


def test_changes_made_outside_are_admitted_and_then_taken_in(either, write):
    root = write({"gate.md": "Latch is brass.", "pond.md": "newts", "same.md": "walrus"})
    either.add(root)
    either.wait()
    before = (root / "gate.md").stat()
    write({"gate.md": "Latch is steel.", "same.md": "walrus"})
    os.utime(root / "gate.md", ns=(before.st_atime_ns, before.st_mtime_ns))
    (root / "pond.md").unlink()
    for query in ("steel", "brass", "newts"):
        assert "The index is stale" in either.find(query)["warnings"][0], query
    marks = [either.find(query)["results"][0]["outdated"] for query in ("brass", "newts", "walrus")]
    assert marks == ["edited", "deleted", None]

    assert counts(either.add(root)) == {"updated": 1, "unchanged": 1, "removed": 1}
    either.wait()
    assert (paths(either.find("steel"))[0], either.find("steel")["warnings"]) == ("gate.md", [])
    assert "pond.md" not in paths(either.find("newts"))
    assert not any("brass" in hit["excerpt"] for hit in either.find("brass")["results"])


def test_unchanged_files_are_not_read_and_none_is_modified(kb, write, monkeypatch):
    root = write({"a.md": "one", "b.py": "two = 2"})

    def state():
        return [(path.stat().st_mtime_ns, path.stat().st_ctime_ns) for path in (root, *sorted(root.iterdir()))]

    before = state()
    kb.add(root)
    kb.call("append", id=(root / "a.md").as_uri(), text="note")
    assert state() == before
    write({"a.md": "edited"})
    opened = []
    real_open = Path.open
    monkeypatch.setattr(Path, "open", lambda path, *args: opened.append(path.name) or real_open(path, *args))
    assert (counts(kb.add(root)), opened) == ({"updated": 1, "unchanged": 1}, ["a.md"])


def test_what_people_add_survives_edits_and_a_branch_switch(kb, write):
    root = write({"plan.md": "First plan", "other.md": "other"})
    id = (root / "plan.md").as_uri()
    kb.add(root, project="shop")
    kb.call("append", id=id, text="Ask about the gazebo")
    kb.call("tag", id=id, tags={"topic": "garden"})
    (root / "plan.md").unlink()
    kb.add(root)
    assert (paths(kb.find("gazebo")), paths(kb.find(tags={"topic": "garden"}))) == ([], [])
    assert (kb.get(id)["state"], kb.call("kb_stats")["missing"]) == ("missing", 1)
    write({"plan.md": "Second plan"})
    assert counts(kb.add(root)) == {"added": 1, "unchanged": 1}
    item = kb.get(id)
    assert (item["content"], item["notes"]) == ("Second plan", "Ask about the gazebo")
    assert item["tags"] == {"kind": "docs", "project": "shop", "topic": "garden"}
    assert kb.find("gazebo")["results"][0]["location"]["field"] == "notes"
    assert kb.get(id + "@V{1}")["content"] == "First plan"


def test_mirrored_content_cannot_be_edited_but_its_notes_can(kb, write):
    root = write({"a.md": "From the file"})
    kb.add(root)
    id = (root / "a.md").as_uri()
    with pytest.raises(InputError, match="mirrors a file"):
        kb.put("Mine", id=id)
    kb.put(id=id, notes="Mine")
    assert (kb.get(id)["content"], kb.get(id)["notes"]) == ("From the file", "Mine")


def test_ignore_files_work_as_in_git(kb, write):
    names = ["a.log", "keep.log", "out/x.md", "top.md", "sub/top.md", "sub/b.log", "sub/draft.md", "sub/out", "mine.md"]
    rules = {
        ".gitignore": "\ufeff*.log\r\n!keep.log\r\nout/\r\n/top.md\r\n!\r\nbad\\\r\n",
        "sub/.gitignore": "!b.log\n",
        ".lorewellignore": "draft.md\n",
        ".git/info/exclude": "mine.md\n",
    }
    root = write(dict.fromkeys([*names, "sub/c.log", ".github/ci.md", "build/notes.md"], "text") | rules)
    kb.add(root / "sub")
    assert indexed_paths(kb) == ["b.log", "out", "top.md"]
    kb.add(root)
    assert indexed_paths(kb) == [".github/ci.md", "build/notes.md", "keep.log", "sub/b.log", "sub/out", "sub/top.md"]
    assert counts(kb.add(root / "out")) == {"added": 1}


def test_files_that_become_ignored_or_secret_leave_the_results(kb, write):
    root = write(dict.fromkeys(("a.md", "b.md", "c.md", "d.md", "e.md"), "text"))
    kb.add(root)
    write({".lorewellignore": "[abc].md", "d.md": KEY})
    assert (counts(kb.add(root)), indexed_paths(kb)) == ({"unchanged": 1, "removed": 4}, ["e.md"])


def test_secrets_and_binaries_are_skipped_with_a_reason(kb, write):
    secrets = {".env": "A=1", ".env.local": "A=1", "id_rsa": "x", ".ssh/config": "x"}
    keys = {"deploy.txt": KEY, "account.json": '{"key": "' + KEY.replace("\n", "\\n") + '"}'}
    fine = {
        ".env.example": "A=",
        "secrets.py": "import os",
        "keys.md": "It starts -----BEGIN PRIVATE KEY----- and ends.",
    }
    root = write(secrets | keys | fine | {"blob": bytes(range(256)), "node_modules/x/a.js": "1", "yarn.lock": "x"})
    assert reasons(kb.add(root), root) == {
        **dict.fromkeys([".env", ".env.local", "id_rsa", ".ssh"], "it looks like a secret"),
        **dict.fromkeys(keys, "it looks like a secret: it holds a private key"),
        "blob": "it is not text",
        "node_modules": "it holds installed packages; add it by name to index it",
        "yarn.lock": "it is generated; add it by name to index it",
    }
    assert indexed_paths(kb) == sorted(fine)
    assert counts(kb.add([root / ".env", root / "yarn.lock", root / ".ssh", root / ".ssh/config"])) == {"added": 1}


def test_the_store_and_settings_are_never_indexed(connect, write):
    root = write({"a.md": "text", "config.toml": 'openai_key = "sk-1"'}, ".")
    kb = connect(root / "kb.store")
    assert (kb.add(root)["skipped"], indexed_paths(kb)) == ([], ["a.md"])


def test_links_pipes_and_odd_names_do_not_stop_a_walk(kb, write):
    root = write({"a.md": "text", os.fsdecode(b"caf\xe9.md"): "latin"})
    outside = write({"private.md": "x"}, "outside")
    for name, target in {"loop": root, "self": root / "self", "out": outside}.items():
        (root / name).symlink_to(target)
    os.mkfifo(root / "pipe")
    assert reasons(kb.add(root), root) == {
        "loop": "it is a link to another place in this folder",
        "self": "it is a link that leads nowhere",
        "out": "it is a link out of this folder; add it by name to index its target",
        "pipe": "it cannot be read: it is not a regular file",
    }
    assert (indexed_paths(kb), counts(kb.add(root))) == (["a.md", "caf\ufffd.md"], {"unchanged": 2})


def test_a_path_too_long_for_an_id_is_still_indexed(kb, write):
    name = "/".join(["資料" * 30] * 3) + ".md"
    root = write({name: "deep"})
    kb.add(root)
    assert kb.get(kb.find("deep")["results"][0]["id"])["path"] == name
    assert counts(kb.add(root)) == {"unchanged": 1}


def test_what_cannot_be_read_is_reported_and_kept(kb, write, monkeypatch):
    root = write({"a.md": "one", "locked/b.md": "two", "c.md": "three"})
    kb.add(root)
    write({"a.md": "changed"})

    def refusing(real):  # permissions do not bind root, who may be running this
        def call(path, *args):
            if Path(path).name in ("a.md", "locked"):
                raise PermissionError(13, "Permission denied")
            return real(path, *args)

        return call

    with monkeypatch.context() as patch:
        patch.setattr(Path, "open", refusing(Path.open))
        patch.setattr(os, "scandir", refusing(os.scandir))
        report = kb.add(root)
    assert reasons(report, root) == dict.fromkeys(["a.md", "locked"], "it cannot be read: permission denied")
    assert indexed_paths(kb) == ["a.md", "c.md", "locked/b.md"]


def test_a_file_past_the_limit_keeps_its_earlier_version(connect, write):
    kb = connect(max_file_mb=0.001)
    root = write({"a.md": "small"})
    kb.add(root)
    write({"a.md": "x" * 1001, "b.md": "fine"})
    assert "max_file_mb" in reasons(kb.add(root), root)["a.md"]
    assert (kb.get((root / "a.md").as_uri())["content"], indexed_paths(kb)) == ("small", ["a.md", "b.md"])


def test_a_glob_adds_and_removes_only_what_it_matches(kb, write):
    write({"a.py": "a = 1", "deep/b.py": "b = 1", "deep/c.md": "c", "[id].tsx": "let d", "i.tsx": "let e"}, "src")
    assert counts(kb.add("src/*.py")) == {"added": 1}
    assert counts(kb.add(["src/**/*.py", "src/deep", "src/[id].tsx"])) == {"added": 3, "unchanged": 1}
    Path("src/deep/b.py").unlink()
    Path("src/deep/c.md").unlink()
    assert counts(kb.add("src/**/*.py")) == {"unchanged": 1, "removed": 1}
    assert indexed_paths(kb) == ["[id].tsx", "a.py", "deep/c.md"]


@pytest.mark.parametrize("source", ["absent", "notes/*.rs", "absent/**/*.md"])
def test_a_missing_source_changes_nothing(kb, write, source):
    with pytest.raises(NotFoundError, match="Check the pat"):
        kb.add([write({"a.md": "text"}), source])
    assert indexed_paths(kb) == []


def test_tags_and_project_reach_unchanged_files(kb, write):
    root = write({"a.md": "text", "run": "#!/usr/bin/env python3\nprint()", "empty.py": ""})
    kb.add(root)
    assert counts(kb.add(root, project="shop", tags="x")) == {"updated": 3}
    assert counts(kb.add(root, project="shop", tags="x")) == {"unchanged": 3}
    assert sorted(paths(kb.find(tags={"kind": "code", "project": "shop", "tag": "x"}))) == ["empty.py", "run"]


@pytest.mark.parametrize(
    ("content", "title"),
    [
        ("---\ntitle: 2031-04-09\n---\n# Other\n", "2031-04-09"),
        ("\ufeff# Tide *tables*\r\n", "Tide tables"),
        ("## Only a section\n", "my note"),
    ],
)
def test_a_title_comes_from_front_matter_a_heading_or_the_name(kb, write, content, title):
    kb.add(write({"my note.MD": content}))
    assert kb.call("list_items")["results"][0]["title"] == title


WESTERN = "# Café\n\nThe crème brûlée costs €5 – “worth it”.\n"


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        *((WESTERN, name) for name in ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")),
        ("Größe\n", "cp1252"),
        ("Сегодня на складе пересчитали все товары.\nЗавтра привезут новые полки.\n", "cp1251"),
        ("今日は倉庫で在庫を数えた。\n明日は新しい棚が届きます。\n", "cp932"),
        ("# coding: iso8859-2\nżółw = 1\n", "iso8859-2"),
    ],
)
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_text_is_read_however_it_was_saved(kb, write, text, encoding, line_end):
    root = write({"a.txt": text.replace("\n", line_end).encode(encoding)})
    kb.add(root)
    assert kb.get((root / "a.txt").as_uri())["content"] == text


def test_what_was_added_by_name_outlasts_a_walk_that_passes_it_over(kb, write):
    root = write(
        {".gitignore": "private/\n*.log", "private/a.md": "a", "b.log": "b", "node_modules/c.js": "c", "d.md": "d"}
    )
    kb.add([root / "private", root / "b.log", root / "node_modules"])
    assert counts(kb.add(root)) == {"added": 1}
    (root / "b.log").unlink()
    assert counts(kb.add(root)) == {"unchanged": 1, "removed": 1}


def test_a_folder_that_is_gone_is_dropped_with_force(kb, write):
    old = write({"a.md": "a"}, "old")
    sibling = write({"b.md": "b"}, "older")
    kb.add([old, sibling])
    shutil.rmtree(old)
    with pytest.raises(NotFoundError, match="add it with force"):
        kb.add(old)
    assert (counts(kb.add(old, force=True)), indexed_paths(kb)) == ({"removed": 1}, ["b.md"])


def test_a_file_that_another_add_brings_meanwhile_is_not_removed(kb, write, inside):
    root = write({"a.md": "a"})

    def meanwhile(*progress):
        kb.add(write({"new.md": "new"}))

    replace(inside(kb), progress=meanwhile).call("add", {"sources": [str(root)]})
    assert indexed_paths(kb) == ["a.md", "new.md"]


def test_lorewellignore_holds_from_above_without_git(kb, write):
    root = write({".lorewellignore": "private.md", "sub/private.md": "x", "sub/open.md": "x"})
    kb.add(root / "sub")
    assert indexed_paths(kb) == ["open.md"]


def test_a_secret_is_known_however_it_is_wrapped_or_reached(kb, write):
    header, body = KEY.split("\n")[:2]
    files = {"a.py": f'KEY = (\n"{header}\\n"\n"{body}")', "b.md": f"> {header}\n> {body}", ".env_prod": "A=1"}
    root = write(files | {".aws/sso/t.json": "{}", "digest.md": f"{header} hashes to {'ab12' * 16}"})
    (root / ".env").symlink_to(write({"values": "A=1"}, "elsewhere") / "values")
    kb.add([root, root / ".env", root / ".aws"])
    assert indexed_paths(kb) == ["digest.md"]


def test_an_edit_is_admitted_even_when_another_note_has_the_word(kb, write):
    kb.add(write({"gate.md": "Latch is brass.", "news.md": "Steel prices rose."}))
    write({"gate.md": "Latch is steel."})
    assert "The index is stale" in kb.find("steel")["warnings"][0]
