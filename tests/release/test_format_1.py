"""A store of the first release, in which files were known by where they lay."""

import gzip
import os
import re
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from sqlalchemy import inspect

from lorewell import StoreError
from lorewell.sources.files import Found
from tests.support import duplicates
from tests.support.replies import counts, edges, ids, indexed_paths, paths
from tests.support.shop import AUTH, checkouts, evidence

pytestmark = pytest.mark.databases

PATHS = ["README.md", "diary.md", "docs/guide.md", "plans/shed.md", "pond.md", "pond.md", "src/auth.py", "src/cart.py"]


@pytest.fixture
def root(tmp_path, git):
    duplicates.lay_out(tmp_path / "studios", git)
    return tmp_path / "studios"


@pytest.fixture
def old_store(request, database, root, embeddings, monkeypatch):
    """The path or URL of the store with duplicates, still in format 1."""
    monkeypatch.setenv("LOGNAME", "owner")
    kind = "postgres" if "://" in database else "sqlite"
    dump = gzip.decompress((Path(__file__).parent / f"format-1/duplicates-{kind}.sql.gz").read_bytes()).decode()
    dump = dump.replace(duplicates.ROOT, str(root))
    dump = re.sub(r"127\.0\.0\.1:\d+", embeddings.origin.removeprefix("http://"), dump)
    if kind == "sqlite":
        with closing(sqlite3.connect("old.db")) as connection:
            connection.executescript(dump)
        yield str(Path("old.db").absolute())
        return
    cluster = request.getfixturevalue("cluster")
    url = cluster.database("template0")
    cluster.sql(dump, url)
    yield url
    cluster.drop(url)


def check_merged(kb, id, words):
    item = kb.get(id)
    assert (item["notes"].splitlines(), item["metadata"]) == (
        [f"The {word} note" for word in words],
        dict.fromkeys(words, 1),
    )
    assert ([item["tags"][word] for word in words], item["id"] in ids(kb.call("list_pins"))) == (["yes", "yes"], True)
    assert (edges(kb, id)["relates_to"], edges(kb, id)["inspired_by"]) == (words, words)
    reasons = {edge["explanation"] for edge in kb.call("query_edge", to_id=id)["results"]}
    assert reasons == {f"The {word} reason" for word in words}
    history = [
        kb.get(f"{id}@V{{{number}}}") for number in range(kb.call("list_versions", id=id, limit=99)["count"] + 1)
    ]
    assert {f"A {word} draft" for word in words} <= {version["notes"] for version in history}
    assert {f"The {word} summary" for word in words} <= {version["summary"] for version in history}


@pytest.mark.parametrize("way", ["opened", "imported"])
def test_duplicates_are_merged_and_nothing_is_lost(old_store, root, connect, embeddings, inside, monkeypatch, way):
    if way == "opened":
        kb = connect(old_store, **embeddings.settings())
    else:
        kb = connect(**embeddings.settings())
        backup = old_store
        if "://" in old_store:
            backup = connect(old_store).call("backup", path="backup.db")["path"]
        kb.call("import_store", path=backup)
    is_shared = not inside(kb).db.is_file
    if is_shared:  # there the old place may be another machine's, until someone says that it has gone
        assert sorted(map(len, checkouts(kb))) == [1, 2, 2]
        kb.call("forget_checkout", path=root / "old/vault")
    else:
        assert kb.call("list_watches")["sources"] == [str(root / "new/vault")]
    assert (indexed_paths(kb), sorted(checkouts(kb))) == (PATHS, [["other"], ["shop", "feature"], ["vault"]])

    pond = (root / "new/vault/pond.md").as_uri()
    old_ids = [(root / name).as_uri() for name in ("old/vault/pond.md", "feature/src/auth.py", "old/vault/dropped.md")]
    assert [kb.get(id)["id"] for id in old_ids[:2]] == [pond, (root / "shop/src/auth.py").as_uri()]
    assert (kb.get(old_ids[2])["notes"], kb.get(old_ids[2])["state"]) == ("Keep this too", "missing")
    check_merged(kb, pond, ["first", "second"])
    check_merged(kb, "src/auth.py", ["third", "fourth"])
    assert evidence(kb, "cites-pond") == [("pond.md", "fresh")]

    for name, text, stale in (("shop", AUTH, "cites-feature"), ("feature", duplicates.ON_BRANCH, "cites-shop")):
        monkeypatch.chdir(root / name)
        assert (kb.get("src/auth.py")["content"], ids(kb.call("stale"))) == (text, [stale])
    (root / "feature/new.md").write_text("Quinces and quokkas")
    assert paths(kb.find("quokkas"))[0] == "new.md"
    assert counts(kb.add(root / "new/vault")) == {"unchanged": 3}
    assert (kb.wait()["failed"], kb.find("newts")["partial"], inside(kb).store.integrity.problems()) == (0, False, [])


@pytest.mark.filterwarnings("ignore:Did not recognize type")
def test_every_table_of_an_item_has_its_key_in_the_primary_key(old_store, connect, inside):
    def primary_keys(kb):
        with inside(kb).db.read() as connection:
            found = inspect(connection)
            keys = {}
            for table in found.get_table_names():
                columns = {column["name"] for column in found.get_columns(table)}
                if columns & {"item_key", "passage_key"}:
                    keys[table] = (found.get_pk_constraint(table)["constrained_columns"], columns)
            return keys

    new = primary_keys(connect())
    assert primary_keys(connect(old_store)) == new
    assert [table for table, (key, _) in new.items() if "item_key" not in key] == []


@pytest.mark.sqlite
def test_a_read_only_store_is_read_through_a_migrated_copy(old_store, connect, monkeypatch):
    before = Path(old_store).read_bytes()
    monkeypatch.setattr(os, "access", lambda path, mode: str(path) != old_store)  # permissions do not bind root
    kb = connect(old_store)
    assert paths(kb.find("larch"))[0] == "plans/shed.md"
    with pytest.raises(StoreError, match="is read-only"):
        kb.put("More")
    assert Path(old_store).read_bytes() == before


@pytest.mark.sqlite
def test_worktrees_under_different_projects_stay_apart(old_store, connect):
    with closing(sqlite3.connect(old_store)) as connection, connection:
        connection.execute("UPDATE items SET project = 'audit', project_folded = 'audit' WHERE id LIKE '%/feature/%'")
    kb = connect(old_store)
    assert sorted(checkouts(kb)) == [["feature"], ["other"], ["shop"], ["vault"]]


def test_a_folder_that_may_have_been_a_glob_takes_in_only_files_with_its_suffix(old_store, root, connect, monkeypatch):
    for name in ("new.md", "private.txt"):
        (root / "other" / name).write_text("A walrus")
    monkeypatch.chdir(root / "other")
    assert paths(connect(old_store).find("walrus")) == ["new.md"]


@pytest.mark.sqlite
def test_a_drawing_that_was_stored_with_its_markup_is_read_again(old_store, root, connect):
    drawing = root / "other/icon.svg"
    markup = '<svg xmlns="http://www.w3.org/2000/svg"><title>Roof</title><path stroke="red"/></svg>'
    drawing.write_text(markup)
    with closing(sqlite3.connect(old_store)) as connection, connection:
        (key,) = connection.execute("SELECT item_key FROM files WHERE uri LIKE '%/other/%'").fetchone()
        connection.execute("UPDATE items SET id = ?, content = ? WHERE key = ?", (drawing.as_uri(), markup, key))
        connection.execute(
            "UPDATE files SET uri = ?, path = 'icon.svg', name = 'icon.svg', signature = ? WHERE item_key = ?",
            (drawing.as_uri(), Found.at(drawing).signature, key),
        )
    kb = connect(old_store)
    kb.add(root / "other")
    assert kb.get(drawing.as_uri())["content"].strip() == "Roof"
