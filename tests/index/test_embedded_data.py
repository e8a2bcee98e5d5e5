"""Encoded images and apps' records stay in an item's content, and out of its passages."""

import base64
import json
import random
import textwrap

import pytest

from lorewell.index.splitting import split
from tests.support.replies import paths

DATA = base64.b64encode(random.Random(1).randbytes(1024)).decode()
UNPADDED = base64.b64encode(random.Random(2).randbytes(1026)).decode()
URI = f"data:image/png;base64,{DATA}"
UUID = "64f1c2aa-7b1e-4c55-9d20-3f6a1b2c4d5e"


def wrapped(data, line_break="\n"):
    return line_break.join(textwrap.wrap(data, 76))


def passage_texts(text, content_type="text/markdown"):
    return [passage.text for passage in split(text, content_type)]


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        (f"![gable]({URI} 'roof') after", "![gable](… 'roof') after"),
        (f"[roof]: <{URI}>\nNext", "[roof]: <…>\nNext"),
        (f"[roof]: data:image/png;base64,{UNPADDED}\n2031\nNext", "[roof]: …\n2031\nNext"),
        (f'<img alt="gable" src="{URI}">', '<img alt="gable" src="…">'),
        (f"![gable](data:image/png;base64,\n{wrapped(DATA)})\nNext", "![gable](…)\nNext"),
        (f"data:application/pdf;name=a.pdf;base64,{wrapped(UNPADDED, chr(10) + '  ')}\nNext", "…\nNext"),
        (f"![a](data:image/png;base64,{DATA.replace('+', '%2B').replace('=', '%3D')})", "![a](…)"),
        ("![a](data:image/svg+xml,%3Csvg%20viewBox%3D%220%200%2010%2010%22%2F%3E) b", "![a](…) b"),
        ("<img src='data:image/svg+xml;utf8,<svg>\n<path d=\"M0 0 L9 9\"/></svg>'> b", "<img src='…'> b"),
        (json.dumps({"scan": DATA, "of": "roof"}), '{"scan": "…", "of": "roof"}'),
        (f"Attached\n\n{wrapped(DATA)}\n\nNext", "Attached\n\n…\n\nNext"),
    ],
    ids=range(11),
)
@pytest.mark.parametrize("content_type", ["text/markdown", "text/plain"])
def test_encoded_data_is_left_out_and_the_words_around_it_stay(text, kept, content_type):
    assert passage_texts(text, content_type) == [kept]


@pytest.mark.parametrize(
    "text",
    [
        'Start it with "data:image/png;base64," and go on.',
        "The data:1,2,3,4,5,6,7,8,9,10,11,12,13,14",
        "GATTACA" * 60,
        "\n".join(["9f86d081884c7d659a2feaa0c55ad015a3bf4f1b2b0b822cd15d6c15b0f00a08"] * 6),
        "The area is x ^2\nid:: B-17",
    ],
    ids=range(5),
)
def test_what_only_resembles_data_stays(text):
    assert passage_texts(text) == [text]


def test_passages_after_wrapped_data_give_their_lines_in_the_file():
    text = f"# Roof\n![a](data:image/png;base64,{wrapped(DATA)})\n# Gutter\nZinc.\n"
    assert text.split("\n").index("# Gutter") == 19
    places = [(each.location.start_line, each.location.end_line) for each in split(text, "text/markdown")]
    assert places == [(1, 19), (20, 21)]


def test_the_records_of_apps_are_left_out_of_notes_but_not_of_code():
    text = (
        f"- DONE Stake the beans\n  id:: {UUID}\n  collapsed:: true\n  :LOGBOOK:\n"
        "  CLOCK: [2031-05-02 Fri 10:00]--[2031-05-02 Fri 11:00] =>  01:00\n  :END:\n"
        f"- See (({UUID}))\n  height:: 2 m ^a1b2c3\n\n"
        '%% kanban:settings\n```\n{"kanban-plugin":"board"}\n```\n%%'
    )
    assert passage_texts(text) == ["- DONE Stake the beans\n- See \n  height:: 2 m"]
    assert passage_texts(text, "text/x-python") == [text]


def test_a_note_is_found_by_the_words_around_its_image_and_not_by_the_image(either, write):
    text = f"Roof trusses.\n\n![gable sketch]({URI})\n\nThen the guttering.\n"
    root = write({"shed.md": text, "other.md": "Ferry timetable."})
    either.add(root)
    either.wait()
    for word in ("trusses", "gable", "guttering"):
        reply = either.find(word)
        assert paths(reply)[0] == "shed.md"
        assert DATA[:12] not in json.dumps(reply)
    assert paths(either.find(max(DATA.replace("+", "/").split("/"), key=len))) == []
    assert either.get((root / "shed.md").as_uri())["content"] == text


def test_a_large_image_costs_no_passages_in_a_note_or_in_its_properties(kb, read):
    uri = "data:image/png;base64," + UNPADDED * 1500
    assert passage_texts(f"![gable]({uri}) Zinc.") == ["![gable](…) Zinc."]
    kb.put(f"![gable]({uri}) Zinc.", id="put")
    item = read("a.md", f"---\ncover: {uri}\nroom: loft\n---\nSlate.")
    kb.wait()
    assert (item["metadata"], item["tags"]) == ({"cover": "…", "room": "loft"}, {"kind": "docs", "room": "loft"})
    assert kb.find("zinc")["results"][0]["summary"] == "![gable](…) Zinc."


def test_data_is_left_out_of_json_that_escapes_slashes_and_of_strings_that_code_joins():
    assert passage_texts('{"gable": "' + URI.replace("/", "\\/") + '"}', "text/x-json") == ['{"gable": "…"}']
    joined = wrapped(DATA, '"\n    "')
    assert passage_texts(f'GABLE = (\n    "{joined}"\n)', "text/x-python") == ['GABLE = (\n    "…"\n)']


def test_the_strokes_of_a_drawing_in_a_note_are_left_out():
    strokes = "M10 20" + " L30.5,-40" * 20
    assert passage_texts(f'<svg><path d="{strokes}"/><text>Gable</text></svg>') == [
        "<svg><path /><text>Gable</text></svg>"
    ]


def test_a_field_that_only_has_the_name_of_logseqs_state_stays():
    assert passage_texts("- Notes\n  heading:: 2\n  heading:: Minutes of May") == [
        "- Notes\n  heading:: Minutes of May"
    ]
