import json
import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from threading import Event
from urllib.parse import unquote

import pytest
import yaml

from lorewell import ConflictError, InputError, StoreError
from lorewell.store import row_export, schema
from tests.support.replies import edges, ids
from tests.support.sample_store import fill, indexes, reading
from tests.support.waiting import eventually

INDEXES = {"passages", "keywords", "postings", "totals", "profiles", "languages", "turns", "sign_blocks"}


@pytest.fixture
def full(connect, embeddings, tmp_path):
    fill(kb := connect(**embeddings.settings()), tmp_path / "studio")
    return kb


def tables(path):
    rows = [json.loads(line) for line in Path(path).read_text().splitlines()[1:-1]]
    return {name: sum(row["table"] == name for row in rows) for name in row_export.TABLES}


def test_an_export_has_every_table_that_is_not_an_index(full):
    full.call("export_store", path="all.jsonl")
    assert {name for name, count in tables("all.jsonl").items() if count} == set(schema.metadata.tables) - INDEXES - {
        "counters",
        "commits",  # the sample has no repository; tests/history exports one
    }


def test_a_pipe_moves_everything_to_postgres_and_a_backup_brings_it_back(
    full, cluster, connect, embeddings, inside, cli
):
    url = cluster.database()
    command = [sys.executable, "-m", "lorewell"]
    with subprocess.Popen([*command, "export"], stdout=subprocess.PIPE) as export:
        subprocess.run([*command, "import", "--no-wait", "--store", url], stdin=export.stdout, check=True)
    there = connect(url, **embeddings.settings())
    assert (there.get("now")["content"], there.call("kb_stats")) == ("Fire it on Friday", full.call("kb_stats"))
    cli("backup", "back.db", store=url)
    back = connect("back.db", **embeddings.settings())
    embedded = len(embeddings.texts)
    before, after = ([each for each in reading(kb) if each[0] != "list_runs"] for kb in (full, back))
    assert (after, indexes(inside(back))) == (before, indexes(inside(full)))
    searches = [kb.find("kiln firing clay")["results"] for kb in (full, there, back)]
    assert searches[0] == searches[2]
    assert [hit["score"] for hit in searches[0]] == pytest.approx([hit["score"] for hit in searches[1]], abs=0.005)
    assert (len(embeddings.texts) - embedded, inside(there).store.integrity.problems()) == (3, [])  # only the queries


@pytest.mark.databases
def test_an_import_merges_and_can_be_repeated(full, connect, inside):
    full.call("export_store", path="all.jsonl")
    other = connect("other.db")
    other.put("Mine", id="log")
    other.put("Points ahead", id="pointer", tags={"references": "manual"})
    first = other.call("import_store", path="all.jsonl")
    assert ([skip["source"] for skip in first["skipped"]], len(first["warnings"])) == (["log"], 2)
    assert (other.get("log")["content"], edges(other, "manual")) == ("Mine", {"referenced_by": ["pointer"]})
    assert (other.call("list_tokens")["count"], ids(other.find("cools"))) == (0, ["manual"])
    other.call("export_store", path="once.jsonl")
    assert other.call("import_store", path="all.jsonl")["added"] == 0
    other.call("export_store", path="twice.jsonl")
    assert (tables("twice.jsonl"), inside(other).store.integrity.problems()) == (tables("once.jsonl"), [])


def test_a_run_can_be_undone_and_a_compacted_conversation_goes_on_after_an_import(kb, connect, inside):
    kb.put("first", id="n")
    run = kb.call("run_flow", yaml="- {do: put, with: {id: n, content: second}}")["run"]
    with (store := inside(kb).store).transaction():
        talk = store.conversations.start("easy", "Talk")
        store.conversations.add(talk.id, "user", "Early")
        store.conversations.add(talk.id, "compaction", "Notes", {"through": 1})
    other = connect("other.db")
    other.call("chat", message="Which takes the first numbers")
    other.call("import_store", path=kb.call("backup", path="copy.db")["path"])
    other.call("undo", run=run)
    early, compaction = inside(other).store.conversations.messages(talk)
    assert (other.get("n")["content"], compaction.data["through"]) == ("first", early.seq)


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda text: text[: len(text) // 2], "damaged at or before line"),
        (lambda text: text[: text.rindex("{")], "cut short"),
        (lambda text: re.sub(r'.*"table":"blobs".*\n', "", text), "rows and then end"),
        (lambda text: text.replace('"content":"Cone', '"content":7,"x":"Cone'), "its content is not"),
        (lambda text: text.replace('"version": 2', '"version": 9'), "newer Lorewell"),
        (lambda text: "", "input is empty"),
    ],
)
def test_a_damaged_export_imports_nothing(full, connect, damage, message):
    full.call("export_store", path="all.jsonl")
    Path("bad.jsonl").write_text(damage(Path("all.jsonl").read_text()))
    with pytest.raises(InputError, match=message):
        (other := connect("other.db")).call("import_store", path="bad.jsonl")
    assert other.call("list_items", include_hidden=True)["count"] == 0


def test_an_export_that_powershell_saved_is_read(kb, cli):
    kb.put("naïve 釉薬", id="n")
    cli("import", input=cli("export").stdout.replace("\n", "\r\n").encode("utf-16"), store="other.db")
    assert cli("get", "n", "--raw", store="other.db").stdout == "naïve 釉薬"


@pytest.mark.databases
def test_a_backup_is_of_one_moment_while_others_write(kb, connect, inside):
    stop = Event()

    def write():
        own = connect()
        while not stop.is_set():
            with inside(own).store.transaction():
                own.call("append", id="a", text="more")
                own.call("append", id="b", text="more")

    kb.put("start", id="a")
    kb.put("start", id="b")
    with ThreadPoolExecutor() as pool:
        writer = pool.submit(write)
        eventually(lambda: kb.get("a")["version"] > 3)
        copies = [connect(kb.call("backup", path=f"{n}.db")["path"]) for n in range(3)]
        stop.set()
    assert [(c.get("a")["content"] == c.get("b")["content"], inside(c).store.integrity.problems()) for c in copies] == [
        (True, [])
    ] * 3
    assert writer.result() is None


def test_nothing_is_written_over_and_only_an_operator_may_copy(kb, server, cli):
    Path("mine").write_text("precious")
    for arguments in ({}, {"format": "vault"}):
        with pytest.raises(ConflictError):
            kb.call("export_store", path="mine", **arguments)
    with pytest.raises(InputError, match="in use"):
        kb.call("backup", path=os.environ["LOREWELL_STORE"], force=True)
    assert {server.post(name, path="x").status_code for name in ("backup", "export_store", "import_store")} == {403}
    assert "no store at" in cli("backup", "x", store="typo.db", status=1).stderr
    assert (Path("mine").read_text(), Path("x").exists()) == ("precious", False)


@pytest.mark.databases
def test_repair_builds_every_index_again(full, inside, cli, embeddings):
    full.put("Die Kinder spielen am Nachmittag mit den Hunden im Garten.")
    full.wait()
    context = inside(full)
    before = full.find("kiln clay")["results"]
    sound = indexes(context)
    shortlist = "sign_blocks" if context.db.is_file else "neighbours"
    for table in (*sorted(INDEXES - {"sign_blocks"}), shortlist, "vectors"):
        with context.db.write():
            context.store.keywords.post()
            context.db.writer.exec_driver_sql(f"DELETE FROM {table}")
        report = full.call("repair")
        assert (bool(report["found"]), report["left"], indexes(context)) == (True, [], sound), table
        full.wait()
    assert {hit["id"] for hit in full.find("kiln clay")["results"]} == {hit["id"] for hit in before}
    assert "were built again" in cli("doctor", "--repair", **embeddings.settings()).stdout


def test_a_vault_has_safe_names_and_every_link_leads_to_its_file(full):
    for id, title in {"a": "CON", "b": "con", "c": "What? A/B: [1]", "d": "長" * 200}.items():
        full.put(
            f"See [[log|the log]], [[Log]], [it](manual) and `[[log]]`. {id}",
            id=id,
            title=title,
            tags={"relates_to": "manual"},
        )
    full.wait()
    full.call("export_store", path="vault", format="vault")
    files = {path.relative_to("vault").as_posix(): path for path in Path("vault").rglob("*.*")}
    assert {
        "note/_CON.md",
        "note/_con 2.md",
        "note/What A B 1.md",
        "studio/studio/kiln.py.md",
        "docs/pot.png",
    } <= files.keys()
    texts = {name: path.read_text("utf-8") for name, path in files.items() if name.endswith(".md")}
    assert texts["note/_CON.md"].endswith("See [[log|the log]], [[Log]], [it](manual.md) and `[[log]]`. a")
    assert texts["note/Log.md"].count("[[studio/studio/Glazes|Finishes]]") == 1
    assert "inspired_by [[note/manual]]: We read it first" in texts["note/Log.md"]
    glazes = texts["studio/studio/Glazes.md"]
    assert (yaml.safe_load(glazes.split("---")[1])["tags"], "Ours runs a little." in glazes) == (["clay"], True)
    names = {end.lower().removesuffix(".md") for name in files for end in (name, name.rpartition("/")[2])}
    assert {n for text in texts.values() for n in re.findall(r"\[\[([^|\]]+)", text) if n.lower() not in names} == {
        "Nowhere"
    }
    assert all(
        (files[name].parent / unquote(to)).exists()
        for name, text in texts.items()
        for to in re.findall(r"\]\((.*?)\)", text)
    )


@pytest.mark.parametrize(
    ("front", "expected"),
    [
        ("{done: yes}", {"done": "yes"}),
        ("  done: true", {"done": "true"}),
        ("done: true", {"done": True}),
        ("rel: '[[b]]'", {"rel": "[[note/B's plan|b]]"}),
        ("just: [a rule", {}),
    ],
)
def test_a_vaults_front_matter_is_always_yaml(kb, write, front, expected):
    kb.put("text", id="b", title="B's plan")
    kb.add(write({"a.md": f"---\n{front}\n---\n```inline``` code\n\n| x |\n|---|\n| [[b]] |\n\n[k]: b\n"}))
    kb.call("export_store", path="vault", format="vault")
    _, head, body = Path("vault/notes/a.md").read_text().split("---\n", 2)
    assert yaml.safe_load(head).items() >= (expected | {"kind": "docs"}).items()
    assert body.endswith("| [[note/B's plan\\|b]] |\n\n[k]: ../note/B%27s%20plan.md\n")


def test_an_import_fills_stubs_and_notices_other_tags(kb, connect):
    kb.put("text", id="a", title="Plan", tags={"topic": "x"})
    (other := connect("other.db")).put("See [[Plan]]", id="n", tags={"relates_to": "a"})
    other.call("tag", id="a", tags={"todo": "read", "topic": "x"})
    other.wait()
    other.call("import_store", path=kb.call("export_store", path="1.jsonl")["path"])
    assert (other.get("a")["tags"]["todo"], edges(other, "n")) == ("read", {"references": ["a"], "relates_to": ["a"]})
    kb.call("tag", id="a", tags={"topic": "y"})
    assert (
        other.call("import_store", path=kb.call("export_store", path="2.jsonl")["path"])["skipped"][0]["source"] == "a"
    )


@pytest.mark.parametrize(
    "table", ["postings", "passages", "sign_blocks", "items_by_updated", "sqlite_autoindex_tags_1", "items"]
)
def test_a_damaged_page_is_never_backed_up_and_is_repaired(full, connect, inside, database, table):
    before = reading(full)
    with (db := inside(full).db).read() as connection:
        page = connection.exec_driver_sql("SELECT rootpage FROM sqlite_master WHERE name = ?", (table,)).scalar()
    db.close()
    with Path(database).open("r+b") as file:
        file.seek(4096 * (page - 1))
        file.write(b"\xff" * 4096)
    with pytest.raises(StoreError, match="no backup was made"):
        (kb := connect()).call("backup", path="copy.db")
    with pytest.raises(StoreError, match="Another process"), connect():
        kb.call("repair")
    report = kb.call("repair")
    assert (report["left"], report["lost"]) == ([], [])
    assert (reading(kb), ids(kb.find("stoneware")) != [], inside(kb).db.problems()) == (before, True, [])
    assert len([*Path("store").glob("*.db.*")]) == 1
