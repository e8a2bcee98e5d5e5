"""What older readers indexed is read again by the next `add`, and keeps what people added."""

import shutil
from contextlib import contextmanager
from dataclasses import replace

import pytest

from lorewell.sources import reading
from tests.sources.pdfs.built import built
from tests.support.replies import counts, ids
from tests.support.samples import pdf

MANUAL = """<h1>1 Scope</h1><p>The tank feeds both greenhouses.</p>
<h1>2 Duties</h1><p>Fill the tank to 3/4 of its height.</p><ol start="7"><li>Open the valve</li></ol>
<h1>3 Winter</h1><p>Drain the pipes.</p>"""
AS_READ_BEFORE = """# Scope

The tank feeds both greenhouses.
# Duties
Fill the tank to 34 of its height.

- Open the valve

# Winter

Drain the pipes."""


@pytest.fixture
def older_readers(kb, inside, monkeypatch):
    """A context in which every file is read as a given text, and recorded as older readers left it."""

    @contextmanager
    def older_readers(content, **fields):
        read = reading.read
        reading.file_formats()  # it is kept for good, and so must be made with the real function
        with monkeypatch.context() as patch:
            patch.setattr(reading, "read", lambda original: replace(read(original), content=content, **fields))
            yield
        db = inside(kb).db
        with inside(kb).store.transaction():
            db.writer.exec_driver_sql("UPDATE files SET reader_version = 0")

    return older_readers


@pytest.mark.databases
def test_the_next_add_reads_a_file_again_and_keeps_its_notes_tags_and_evidence(kb, write, older_readers):
    root = write({"manual.html": MANUAL})
    id = (root / "manual.html").as_uri()
    with older_readers(AS_READ_BEFORE):
        kb.add(root)
    kb.call("append", id=id, text="Checked in May.")
    kb.call("tag", id=id, tags={"topic": "water"})
    kb.put("The level matters.", id="level", evidence=["manual.html", "manual.html#Duties", "manual.html:5"])

    assert counts(kb.add(root)) == {"updated": 1}
    item = kb.get(id)
    assert "Fill the tank to 3/4 of its height." in item["content"]
    assert (item["notes"], item["tags"]["topic"]) == ("Checked in May.", "water")
    assert kb.call("stale")["count"] == 0
    assert counts(kb.add(root)) == {"unchanged": 1}

    kb.add(write({"manual.html": MANUAL.replace("Drain", "Lag")}))
    assert [each["evidence"] for each in kb.get("level")["stale"]] == ["manual.html"]
    kb.add(write({"manual.html": MANUAL.replace("3/4", "1/2")}))
    assert len(kb.get("level")["stale"]) == 3


def test_evidence_that_was_stale_stays_so(kb, write, older_readers):
    root = write({"manual.html": MANUAL.replace("both greenhouses", "one greenhouse")})
    kb.add(root)
    kb.put("One is enough.", id="enough", evidence="manual.html#1 Scope")
    with older_readers(AS_READ_BEFORE.replace("# Scope", "# 1 Scope")):
        kb.add(write({"manual.html": MANUAL}))
    kb.add(root)
    assert [each["state"] for each in kb.get("enough")["stale"]] == ["changed"]


def test_a_file_that_reads_as_before_gets_no_new_version(kb, write, older_readers):
    root = write({"note.txt": "Drain the pipes."})
    with older_readers("Drain the pipes."):
        kb.add(root)
    assert counts(kb.add(root)) == {"unchanged": 1}
    assert kb.get((root / "note.txt").as_uri())["version"] == 1


def test_what_ocr_found_stays_on_the_pages_that_have_no_text(kb, write, older_readers):
    root = write({"report.pdf": pdf("Yield rose", ("",))})
    with older_readers("[Page 1]\nYieldrose\n\n[Page 2]\nScanned words\n[Comment] Gone"):
        kb.add(root)
    kb.add(root)
    assert kb.get((root / "report.pdf").as_uri())["content"] == "[Page 1]\nYield rose\n\n[Page 2]\nScanned words"


def test_every_checkout_with_the_same_bytes_gets_the_new_text(kb, write, older_readers):
    root = write({"manual.html": MANUAL, "a.txt": "one", "b.txt": "two"}, "vault")
    copy = shutil.copytree(root, root.parent / "laptop" / "vault")
    with older_readers(AS_READ_BEFORE):
        kb.add(root)
        kb.add(copy)
    kb.add(copy)
    assert ids(kb.find("greenhouses")) == [(root / "manual.html").as_uri()]
    assert "3/4" in kb.get((root / "manual.html").as_uri())["content"]


def test_a_date_of_creation_that_is_corrected_in_the_file_counts(kb, write):
    root = write({"trip.md": "---\ncreated: 01/02/2021\n---\nBy ferry."})
    assert "01/02/2021" in kb.add(root)["warnings"][0]
    kb.add(write({"trip.md": "---\ncreated: 2021-02-01\n---\nBy ferry."}))
    assert kb.get((root / "trip.md").as_uri())["created"].startswith("2021-02-01")


def test_the_nonsense_that_was_made_of_an_illegible_page_goes(kb, write, older_readers):
    glyphs = "<< /Type /Font /Subtype /CIDFontType2 /BaseFont /Own /CIDSystemInfo << /Ordering (Identity) >> >>"
    font = f"/Subtype /Type0 /BaseFont /Own /Encoding /Identity-H /DescendantFonts [{glyphs}]"
    root = write({"weir.pdf": built(f"BT /F 12 Tf 50 700 Td <{'0037004b0048' * 4}> Tj ET", font=font)})
    with older_readers("[Page 1]\n7KH7KH7KH7KH", metadata={"pages": 1}):
        kb.add(root)
    kb.add(root)
    item = kb.get((root / "weir.pdf").as_uri())
    assert (item["content"], item["metadata"]["illegible_pages"]) == ("[Page 1]", [1])


def test_a_page_gets_the_names_that_older_readers_did_not_give_it(kb, write, older_readers, inside):
    root = write({"pages/garden___beans.md": "- Sow late.", "journals/2031_05_02.md": "- Staked the [[garden/beans]]."})
    with older_readers("- Sow late.", title="garden___beans"):
        kb.add(root / "pages")
    with inside(kb).store.transaction():
        inside(kb).db.writer.exec_driver_sql("DELETE FROM names WHERE name = 'garden/beans'")
    kb.add(root)
    kb.wait()
    journal = kb.get((root / "journals/2031_05_02.md").as_uri())
    assert journal["tags"]["references"] == (root / "pages/garden___beans.md").as_uri()


def test_a_cited_row_stays_fresh_when_all_its_values_are_written_anew(kb, write, older_readers):
    root = write({"rates.csv": "Share,Month\n12.5%,March 2031\n"})
    with older_readers("| Share | Month |\n| --- | --- |\n| 0.125 | 47908 |"):
        kb.add(root)
    kb.put("An eighth.", id="eighth", evidence="rates.csv:3")
    assert counts(kb.add(root)) == {"updated": 1}
    assert kb.call("stale")["count"] == 0
