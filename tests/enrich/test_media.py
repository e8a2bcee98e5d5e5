import base64
import re

import pytest
from PIL import Image

from lorewell import InputError, NotFoundError
from lorewell.providers import ocr
from tests.support.replies import counts, ids, paths, place
from tests.support.samples import pdf, picture, silence
from tests.support.standins import Speech


@pytest.fixture
def reading(connect):
    if not ocr.available("rapidocr"):
        pytest.skip("the extra ocr is not installed")
    return connect(ocr="rapidocr")


@pytest.fixture
def speech():
    with Speech() as server:
        yield server


def test_without_ocr_a_scan_is_kept_and_reported_as_having_no_text(kb, write):
    root = write({"scan.pdf": pdf(("Boiler room",)), "mixed.pdf": pdf("Typed", ("Scanned",)), "sign.png": picture()})
    report = kb.add(root)
    assert counts(report) == {"added": 2}
    assert report["skipped"][0]["reason"].startswith("it has no text, and needs OCR. Install the extra ocr")
    assert report["warnings"][0].startswith("mixed.pdf: page 2 has no text, and needs OCR")
    assert report["warnings"][1].startswith("sign.png: text in images is not read. Install the extra ocr")
    assert kb.wait()["failed"] == 0
    assert "Install the extra ocr" in kb.call("ocr", item_id=(root / "scan.pdf").as_uri())["reason"]


def test_after_a_write_ocr_reads_images_and_only_the_blank_pages(reading, write):
    root = write({"mixed.pdf": pdf("Typed page", ("Boiler room",)), "sign.JPG": picture("Fire exit", "JPEG")})
    write({"blank.png": picture()})
    assert "mixed.pdf: page 2 has no text, so OCR will be tried." in reading.add(root)["warnings"]
    assert reading.wait()["failed"] == 0
    item = reading.get((root / "mixed.pdf").as_uri())
    assert (item["content"], item["version"]) == ("[Page 1]\nTyped page\n\n[Page 2]\nBoiler room", 1)
    assert (place(reading.find("boiler"), "page"), paths(reading.find("fire exit"))) == ((2,), ["sign.JPG"])
    assert counts(reading.add(root, force=True)) == {"unchanged": 3}
    assert reading.get(item["id"]) == item


def test_a_scan_with_a_comment_is_read_by_ocr_and_keeps_the_comment(reading, write):
    root = write({"scan.pdf": pdf(("Boiler room",), annotation="/Subtype /Text /Contents (Filed.) /Rect [0 0 9 9]")})
    assert reading.add(root)["warnings"] == ["scan.pdf: page 1 has no text, so OCR will be tried."]
    assert reading.wait()["failed"] == 0
    assert reading.get((root / "scan.pdf").as_uri())["content"] == "[Page 1]\nBoiler room\n[Comment] Filed."


def test_an_image_that_goes_before_its_turn_fails_no_job_and_is_read_when_it_is_back(reading, write):
    root = write({"sign.png": picture("Fire exit"), "other.md": "Stays"})
    reading.add(root)
    (root / "sign.png").unlink()
    reading.add(root)
    assert reading.wait()["failed"] == 0
    write({"sign.png": picture("Fire exit")})
    reading.add(root)
    assert (reading.wait()["failed"], paths(reading.find("fire exit"))) == (0, ["sign.png"])


def test_ocr_on_request_takes_pages_counted_from_zero(reading, flow, write):
    reading.add(root := write({"scan.pdf": pdf(("Cover sheet",), ("Invoice total",), "Typed")}))
    id = (root / "scan.pdf").as_uri()
    doc = "- {id: read, do: ocr, with: {item_id: '{params.item_id}', pages: [1, 2]}}"
    output = flow(doc, on=reading, target=id)["read"]
    content = "[Page 1]\n\n[Page 2]\nInvoice total\n\n[Page 3]\nTyped"
    assert (output["text"], output["pages_processed"]) == ("Invoice total", 1)
    assert (output["mutations"], reading.get(id)["content"]) == ([{"op": "upsert_item", "content": content}], content)
    with pytest.raises(InputError, match="from 0 to 2"):
        reading.call("ocr", item_id=id, pages=[3])
    write({"scan.pdf": pdf(("Swapped",))})
    with pytest.raises(NotFoundError, match="has changed or gone"):
        reading.call("ocr", item_id=id)


def test_a_downloaded_scan_is_read_later_from_the_bytes_that_were_kept(kb, reading, site, inside):
    site.pages["/scan"] = pdf(("Harbour dues",))
    id = kb.call("paper_extract", url=f"{site.origin}/scan")["id"]
    reading.wait()
    assert (ids(kb.find("harbour dues")), len(site.visits)) == ([id], 1)
    store = inside(kb).store
    item = store.items.get(id)
    kb.call("delete", id=id)
    assert store.files.blob(item) is None


def test_without_a_model_describe_reports_embedded_metadata(kb, flow, write):
    exif = Image.Exif()
    exif[0x010E] = "Café terrace".encode()
    exif[0x0132] = "2026:03:04 10:00:00"
    report = kb.add(root := write({"a.jpg": picture("", "JPEG", exif=exif), "memo.wav": silence()}))
    assert "memo.wav: it is kept, but not transcribed. Set LOREWELL_OPENAI_KEY" in report["warnings"][-1]
    output = flow("- {id: seen, do: describe, with: {item_id: '{params.item_id}'}}", target=(root / "a.jpg").as_uri())[
        "seen"
    ]
    assert output["description"] == "width: 900\nheight: 200\ndescription: Café terrace\ndate: 2026-03-04"
    assert (output["method"], "vision model" in output["warnings"][0]) == ("metadata", True)
    assert paths(kb.find("terrace")) == ["a.jpg"]
    assert kb.call("describe", item_id=(root / "memo.wav").as_uri())["description"] == "duration: 00:02"
    assert kb.call("describe", item_id=kb.put("words")["id"])["skipped"]


@pytest.mark.parametrize("name", ["scripted", "anthropic:scripted"])
def test_a_vision_model_describes_an_image_once_and_only_with_enrich(connect, model, write, name):
    kb = connect(**model.settings(name))
    root = write({"a.png": picture()})
    model.reply = lambda request: "A heron on a weir." if "/9j/" in request else "{}"
    kb.add(root)
    kb.wait()
    assert model.requests == []
    for _ in range(2):
        kb.add(root, enrich=True)
        kb.wait()
    (sent,) = [found for prompt in model.prompts for found in re.findall(r'/9j/[^"]+', prompt)]
    assert base64.b64decode(sent).startswith(b"\xff\xd8")
    assert kb.get(ids(kb.find("heron"))[0])["content"] == "[Description]\nA heron on a weir."


def test_a_model_without_vision_is_reported(connect, small_model, write):
    kb = connect(**small_model)
    kb.add(root := write({"a.png": picture()}))
    reply = kb.call("describe", item_id=(root / "a.png").as_uri())
    assert (reply["method"], "may lack vision" in reply["warnings"][0]) == ("metadata", True)


def test_a_recording_is_transcribed_with_its_times(connect, speech, write, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "for OpenAI alone")
    kb = connect(speech_url=speech.url)
    assert kb.add(write({"memo.wav": silence()}), enrich=True)["warnings"] == []
    kb.wait()
    assert place(kb.find("boiler valve"), "seconds") == (75,)
    (request,) = speech.requests
    assert (request["path"], request["headers"]["Authorization"]) == ("/v1/audio/transcriptions", None)
    assert silence() in request["body"]
    assert kb.call("kb_stats")["spent_today"]["calls"] == 1


def test_a_transcriber_that_is_down_or_gives_no_times(connect, speech, write):
    kb = connect(speech_url=speech.url)
    speech.status = 503
    speech.timed = False
    kb.add(root := write({"memo.wav": silence()}), enrich=True)
    assert kb.wait()["waiting"] == 1
    speech.status = 200
    kb.wait()
    assert kb.get((root / "memo.wav").as_uri())["content"] == "Good morning. The boiler needs a new valve."
