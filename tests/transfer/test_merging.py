"""Importing into a store that has some of the export's items already."""

import pytest

from tests.support.replies import counts, edges, ids
from tests.support.sample_store import LONG

pytestmark = pytest.mark.databases

KILN = "def fire():\n    return 1200\n\n\ndef cool():\n    return 20\n"
FILES = {"kiln.py": KILN, "Glazes.md": "---\nmood: calm\n---\nTenmoku, see [[Nowhere]].\n"}


@pytest.fixture
def old(connect):
    """The store that is backed up. The test's own store is the one that imports."""
    return connect("old.db")


def saved(kb, operation="backup"):
    return kb.call(operation, path="saved", force=True)["path"]


def evidence(kb, id):
    return {each["evidence"]: each["state"] for each in kb.call("list_evidence", id=id)["results"]}


def explained(kb, id):
    found = kb.call("resolve_edges", id=id)["edges"]
    return {(key, edge["id"], edge["explanation"]) for key, group in found.items() for edge in group}


@pytest.mark.parametrize("operation", ["backup", "export_store"])
@pytest.mark.parametrize("is_edited", [False, True])
def test_files_that_were_added_again_get_back_what_people_added(old, kb, write, inside, operation, is_edited):
    root = write(FILES)
    glazes = (root / "Glazes.md").as_uri()
    kiln = (root / "kiln.py").as_uri()
    old.add(root, project="studio")
    old.put(
        id=glazes,
        summary="Our glazes",
        metadata={"mood": "calm", "shelf": 2},
        tags={"topic": "clay"},
        evidence=["kiln.py::fire"],
    )
    old.call("append", id=glazes, text="Ours runs like treacle.")
    old.call("pin", id=glazes)
    old.call("create_edge", from_id=glazes, to_id=kiln, predicate="fired_by", explanation="At cone six")
    old.put("We fire to 1200", id="why", evidence=["kiln.py::fire", "kiln.py:5-6"], tags={"relates_to": glazes})
    old.wait()
    if is_edited:
        write({"Glazes.md": "Celadon.\n", "kiln.py": "# The kiln.\n" + KILN.replace("1200", "1280")})
    kb.add(root)
    kb.wait()
    updated = kb.get(glazes)["updated"]

    report = kb.call("import_store", path=saved(old, operation))
    kb.wait()

    assert (counts(report), report["skipped"]) == ({"added": 1, "updated": 2}, [])
    item = kb.get(glazes)
    assert (item["notes"], item["summary"], item["updated"]) == ("Ours runs like treacle.", "Our glazes", updated)
    assert (item["tags"]["topic"], item["tags"]["project"]) == ("clay", "studio")
    assert (ids(kb.call("list_pins")), ids(kb.find("treacle"))) == ([glazes], [glazes])
    assert ("fired_by", kiln, "At cone six") in explained(kb, glazes)
    assert edges(kb, "why") == {"relates_to": [glazes]}
    if is_edited:
        assert (item["content"], item["metadata"], kb.get("Nowhere")) == ("Celadon.\n", {"shelf": 2}, {})
        assert evidence(kb, glazes) == {"kiln.py::fire": "changed"}
        assert evidence(kb, "why") == {"kiln.py::fire": "changed", "kiln.py:6-7": "fresh"}
    else:
        assert item["metadata"] == {"mood": "calm", "shelf": 2}
        assert evidence(kb, glazes) == {"kiln.py::fire": "fresh"}
        assert evidence(kb, "why") == {"kiln.py::fire": "fresh", "kiln.py:5-6": "fresh"}

    again = kb.call("import_store", path="saved")
    assert (counts(again), kb.get(glazes)["version"]) == ({"unchanged": 3}, item["version"])
    assert inside(kb).store.integrity.problems() == []


def test_what_the_store_has_stays_and_a_clash_is_reported(old, kb, write):
    file = write(FILES) / "Glazes.md"
    id = file.as_uri()
    for store, word, status in ((old, "theirs", "open"), (kb, "ours", "fulfilled")):
        store.add(file)
        tags = {"topic": word, "status": status}
        store.put(id=id, summary=word, metadata={"mood": "calm", "shelf": word, word: 1}, tags=tags)
        store.call("append", id=id, text=f"Shared.\nOnly {word}.")

    for _ in range(2):
        report = kb.call("import_store", path=saved(old))
        item = kb.get(id)
        assert (item["notes"], item["summary"]) == ("Shared.\nOnly ours.\nOnly theirs.", "ours")
        assert item["metadata"] == {"mood": "calm", "shelf": "ours", "ours": 1, "theirs": 1}
        assert (item["tags"]["topic"], item["tags"]["status"]) == (["ours", "theirs"], "fulfilled")
        assert [skip["reason"] for skip in report["skipped"]] == [
            "its summary here differs, and stays",
            "its metadata shelf here differs, and stays",
            "its tag status here differs, and stays",
        ]


def test_a_pin_without_room_is_reported_and_the_rest_is_restored(old, kb, write):
    file = write(FILES) / "kiln.py"
    old.add(file)
    old.call("pin", id=file.as_uri())
    old.call("append", id=file.as_uri(), text="Hot.")
    kb.add(file)
    for number in range(10):
        kb.call("pin", id=kb.put(f"Note {number}")["id"])
    report = kb.call("import_store", path=saved(old))
    assert "its pin was left out" in report["skipped"][0]["reason"]
    assert kb.get(file.as_uri())["notes"] == "Hot."


def test_an_edge_to_a_part_that_has_gone_leads_to_its_file(old, kb, write):
    file = write({"manual.md": LONG}) / "manual.md"
    old.add(file)
    old.wait()
    old.put("See the second part", id="n")
    old.call("create_edge", from_id="n", to_id=f"{file.as_uri()}@p2", predicate="relates_to", explanation="Cooling")
    write({"manual.md": "Short now."})
    kb.add(file)
    kb.call("import_store", path=saved(old))
    assert explained(kb, "n") == {("relates_to", file.as_uri(), "Cooling")}


def test_a_deleted_item_gets_back_its_incoming_edges_and_citations(kb):
    kb.put("# Limits\n\nCone six at most.\n", id="rules")
    kb.put("As the rules say", id="plain", evidence=["rules#Limits"])
    kb.put("See [[rules]]", id="linking")
    kb.put("First words", id="edited")
    for id in ("plain", "edited"):
        kb.call("create_edge", from_id=id, to_id="rules", predicate="obeys", explanation="It must")
    kb.wait()
    backup = saved(kb)
    kb.put("Other words", id="edited")
    kb.put("Written after the backup", id="later", evidence=["rules"])
    kb.call("delete", id="rules")
    kb.wait()
    assert evidence(kb, "plain") == {"rules#Limits": "deleted"}

    report = kb.call("import_store", path=backup)

    assert [skip["source"] for skip in report["skipped"]] == ["edited"]
    assert explained(kb, "plain") == explained(kb, "edited") == {("obeys", "rules", "It must")}
    assert (edges(kb, "linking"), kb.get("edited")["content"]) == ({"references": ["rules"]}, "Other words")
    assert (evidence(kb, "plain"), evidence(kb, "later")) == ({"rules#Limits": "fresh"}, {"rules": "fresh"})
    kb.put("# Limits\n\nCone ten at most.\n", id="rules")
    assert evidence(kb, "plain") == {"rules#Limits": "changed"}


def test_a_file_that_was_deleted_and_added_again_gets_back_its_incoming_edges_and_citations(kb, write):
    file = write(FILES) / "kiln.py"
    kb.add(file)
    kb.put("We fire to 1200", id="why", evidence=["kiln.py::fire"], tags={"relates_to": file.as_uri()})
    backup = saved(kb)
    kb.call("delete", id=file.as_uri())
    write({"kiln.py": KILN.replace("1200", "1280")})
    kb.add(file)
    kb.call("import_store", path=backup)
    assert (edges(kb, "why"), evidence(kb, "why")) == ({"relates_to": [file.as_uri()]}, {"kiln.py::fire": "changed"})


def test_a_stranger_with_the_same_id_gets_no_edges(old, kb):
    old.put("Target", id="target")
    old.put("Theirs", id="log", tags={"relates_to": "target"}, created="2020-01-02")
    kb.put("Mine", id="log")
    kb.call("import_store", path=saved(old))
    assert edges(kb, "log") == {}


KYOTO = "The temples of Kyoto are best seen early, before the buses come up the hill.\n"
TRIPS = {"Kyoto.md": KYOTO, "Oslo.md": "Fjords.\n", "Lima.md": "Ceviche.\n", "Trips.md": "First [[Kyoto]].\n"}


@pytest.mark.parametrize(("form", "has_moved"), [("backup", False), ("backup", True), ("vault", False)])
@pytest.mark.parametrize("ending", ["", "Bring an umbrella.\n"])
@pytest.mark.one_case_on_postgres
def test_a_file_renamed_since_the_backup_gets_back_what_people_added(old, kb, write, inside, form, has_moved, ending):
    root = write(TRIPS)
    old.add(root)
    old.call("append", id="Kyoto.md", text="zebra")
    old.call("pin", id="Kyoto.md")
    old.put("Go in May", id="plan", evidence=["Kyoto.md"], tags={"relates_to": (root / "Kyoto.md").as_uri()})
    old.wait()
    path = saved(old) if form == "backup" else old.call("export_store", path="vault", format="vault")["path"]
    (root / "Kyoto.md").unlink()
    write({"Kyoto2.md": KYOTO + ending})
    if has_moved:
        root = root.rename(root.with_name("moved"))
    kb.add(root)
    kb.wait()

    report = kb.call("import_store", path=path)
    kb.add(root)
    kb.wait()

    renamed = (root / "Kyoto2.md").as_uri()
    assert (report["skipped"], report["warnings"]) == ([], [])
    assert (ids(kb.find("zebra")), ids(kb.call("list_pins"))) == ([renamed], [renamed])
    assert (edges(kb, "plan"), edges(kb, "Trips.md")) == ({"relates_to": [renamed]}, {"references": [renamed]})
    assert list(evidence(kb, "plan").values()) == ["changed" if ending else "fresh"]
    kb.call("import_store", path=path)
    assert (kb.get(renamed)["notes"], ids(kb.find("temples"))) == ("zebra", [renamed])
    assert inside(kb).store.integrity.problems() == []


def test_notes_on_a_file_that_has_gone_are_reported_and_not_given_to_a_file_that_the_backup_has(old, kb, write):
    root = write(TRIPS | {"Copy.md": KYOTO})
    old.add(root)
    old.call("append", id="Kyoto.md", text="zebra")
    backup = saved(old)
    (root / "Kyoto.md").unlink()
    (root / "Oslo.md").unlink()
    write({"Quito.md": "High up.\n"})
    kb.add(root)
    for _ in range(2):
        (warning,) = kb.call("import_store", path=backup)["warnings"]
        assert "is on missing items: Kyoto.md. " in warning
        kb.add(root)
        assert ids(kb.find("zebra")) == []
