"""Canvases, bases, whiteboards and drawings give their words and links, and nothing else."""

import base64
import json
import zlib
from urllib.parse import quote

import pytest

from lorewell.core.errors import LimitError
from lorewell.sources.document import UnreadableError
from tests.sources.notes.support import document

# What the JavaScript library lz-string makes of a scene with a frame and an outdated text.
COMPRESSED = (
    "N4IgLgngDgpiBcIYA8DGBDANgSwCYCd0B3EAGiUxgFsYA7MAZwQG1Q8EQAzM8aORToRo9a6YYgDy+VAAt0+XAAJAPBuAFfcWAKix"
    "ABfUm1wcA1gGYAEgEcAnMgBaUHpFgcwKMA9ccGYLHG0BdbSA"
)
ELEMENTS = [
    {"id": "b", "type": "text", "y": 90, "text": "espal\nier", "originalText": "espalier", "link": "[[Pears]]"},
    {"id": "a", "type": "text", "y": 10, "text": "South wall", "strokeColor": "#1e1e1e"},
    {"id": "c", "type": "text", "text": "rubbed out", "isDeleted": True},
    {"id": "d", "type": "freedraw", "points": [[0, 1]], "link": None},
]
RICH_TEXT = {
    "type": "doc",
    "content": [
        {"type": "paragraph", "content": [{"type": "text", "text": "Cold "}, {"type": "text", "text": "frame"}]},
        {"type": "paragraph", "content": [{"type": "text", "text": "2 m"}]},
    ],
}
TLDRAW = {
    "records": [
        {"typeName": "page", "id": "page:1", "name": "Page 1"},
        {"typeName": "shape", "id": "shape:a", "parentId": "page:1", "y": 50, "props": {"name": "Beds"}},
        {"typeName": "shape", "id": "shape:b", "parentId": "shape:a", "y": 5, "props": {"richText": RICH_TEXT}},
        {"typeName": "shape", "id": "shape:c", "parentId": "page:1", "props": {"text": "Plot", "color": "violet"}},
        {"typeName": "asset", "id": "asset:1", "props": {"name": "scan.png", "src": "data:image/png;base64,AAAA"}},
    ]
}
DIAGRAM = (
    '<mxGraphModel><root><mxCell id="0"/><mxCell id="1" parent="0"/>'
    '<mxCell id="p" value="Rain&lt;br&gt;b&lt;b&gt;utt&lt;/b&gt; 2 m&lt;sup&gt;3&lt;/sup&gt;"'
    ' style="html=1" parent="1"/>'
    '<UserObject id="q" label="Pump &lt;A&gt;" link="https://example.org/pump">'
    '<mxCell parent="1"><mxGeometry y="80"/></mxCell></UserObject>'
    '<mxCell id="e" value="feeds" edge="1" source="p" target="q"/></root></mxGraphModel>'
)


def packed(xml):
    return base64.b64encode(zlib.compress(quote(xml).encode(), wbits=-15)).decode()


def test_a_canvas_gives_its_cards_groups_and_labelled_arrows():
    nodes = [
        {"id": "w", "type": "link", "url": "https://example.org/mulch", "x": 0, "y": 900},
        {"id": "f", "type": "file", "file": "notes/Compost.md", "subpath": "#Turning", "x": 10, "y": 10},
        {"id": "g", "type": "group", "label": "Heap", "x": 0, "y": 0, "width": 100, "height": 100},
        {"id": "t", "type": "text", "text": "# Autumn jobs\nmulch #beds", "x": 500, "y": 0, "color": "4"},
    ]
    edges = [{"fromNode": "t", "toNode": "f", "label": "needs"}, {"fromNode": "t", "toNode": "w"}]
    canvas = document("plan.canvas", {"nodes": nodes, "edges": edges})
    assert canvas.content.split("\n\n") == [
        "# Autumn jobs\nmulch #beds",
        "<https://example.org/mulch>",
        "## Heap",
        "[[notes/Compost.md#Turning]]",
        "Autumn jobs → needs → [[notes/Compost.md#Turning]]",
    ]
    assert (canvas.title, canvas.tags) == ("plan", {"tag": ["beds"]})


@pytest.mark.parametrize("name", ["a.canvas", "a.excalidraw", "a.tldr", "a.drawio"])
def test_a_new_board_is_empty_and_a_broken_one_is_refused(name):
    assert document(name, "").content == ""
    with pytest.raises(UnreadableError, match=r"breaks off or is wrong on line 1; restore it"):
        document(name, '{"nodes": [')


def test_a_base_gives_its_views_but_not_their_layout():
    text = (
        "filters:\n  and:\n    - kind.contains(link('Seeds'))\n    - or: [year > 2030, saved]\n"
        "properties:\n  note.sown:\n    displayName: Sown on\n"
        "views:\n  - type: table\n    name: To sow\n    order: [file.name, sown]\n    columnSize: {sown: 193}\n"
    )
    assert document("Seeds.base", text).content == (
        "kind.contains(link([[Seeds]])) and (year > 2030 or saved)\n\n## To sow\n\nfile.name, Sown on"
    )


def test_other_files_with_the_suffixes_of_a_vault_stay_as_they_are():
    assert document("Dockerfile.base", "FROM debian\n").content == "FROM debian\n"
    assert document("deps.edn", "{:deps {}}\n").content == "{:deps {}}\n"


def test_an_excalidraw_file_gives_its_words_in_reading_order():
    drawing = document("wall.excalidraw", {"type": "excalidraw", "elements": ELEMENTS, "files": {}})
    assert (drawing.title, drawing.content) == ("wall", "South wall\n\nespalier\n\n[[Pears]]")


@pytest.mark.parametrize("name", ["wall.excalidraw.md", "wall.md"])
def test_a_compressed_excalidraw_note_gives_its_back_its_texts_and_its_links(name):
    text = (
        "---\n\nexcalidraw-plugin: parsed\ntags: [garden]\n\n---\n==⚠  Switch views. ⚠==\n\nOn the back.\n\n%%\n"
        "# Excalidraw Data\n\n## Text Elements\nArea x ^2\nof the wall ^k3Hq9xZp\n\n"
        "## Element Links\nk3Hq9xZp: [[Pears]]\n\n## Embedded Files\n9ae34fcfff15bb4df21d: [[wall.png]]\n\n"
        f"## Drawing\n```compressed-json\n{COMPRESSED[:50]}\n\n{COMPRESSED[50:]}\n```\n%%"
    )
    drawing = document(name, text)
    assert drawing.content.split("\n\n") == [
        "---\ntags: [garden]\n---",
        "On the back.",
        "Area x ^2\nof the wall",
        "[[Pears]]",
        "[[wall.png]]",
        "Orchard 🍐 梨",
    ]
    assert (drawing.title, drawing.tags, drawing.warnings) == ("wall", {"tag": ["garden"]}, [])


def test_a_plain_excalidraw_note_gives_each_text_once():
    scene = json.dumps({"type": "excalidraw", "elements": ELEMENTS}, indent=1)
    text = f"# Text Elements\nSouth wall ^Zq81LmNo\n\n%%\n# Drawing\n```json\n{scene}\n```\n%%"
    assert document("a.excalidraw.md", text).content == "South wall\n\nespalier\n\n[[Pears]]"


def test_an_excalidraw_note_with_damaged_data_keeps_its_texts_and_says_so():
    text = f"# Text Elements\nSouth wall ^Zq81LmNo\n\n## Drawing\n```compressed-json\n{COMPRESSED[:40]}\n```\n"
    drawing = document("a.excalidraw.md", text)
    assert drawing.content == "South wall"
    assert drawing.warnings[0].startswith("its drawing's data is damaged")


def test_compressed_drawings_keep_to_the_limit_on_unpacking():
    with pytest.raises(LimitError, match="max_unpacked_mb"):
        document("a.excalidraw.md", f"```compressed-json\n{COMPRESSED}\n```\n", max_unpacked_mb=0.00005)
    with pytest.raises(LimitError, match="max_unpacked_mb"):
        document("a.drawio", f"<mxfile><diagram>{packed(DIAGRAM)}</diagram></mxfile>", max_unpacked_mb=0.00005)


def test_a_tldraw_drawing_gives_the_same_words_as_a_file_and_as_a_note():
    marks = [f"!!!_{end}_OF_TLDRAW_DATA__DO_NOT_CHANGE_THIS_PHRASE_!!!" for end in ("START", "END")]
    note = f"---\ntldraw-file: true\n---\n\n```json {marks[0]}\n{json.dumps({'raw': TLDRAW})}\n{marks[1]}\n```"
    assert document("a.tldr", TLDRAW).content == "Plot\n\nBeds\n\nCold frame\n2 m"
    assert document("a.md", note).content == "Plot\n\nBeds\n\nCold frame\n2 m"


def test_a_logseq_whiteboard_gives_its_shapes_pages_and_blocks():
    text = r"""{:blocks (
    {:block/properties {:ls-type :whiteboard-shape
     :logseq.tldraw.shape {:type "logseq-portal" :pageId "garden/beans" :point [0 90]}}}
    {:block/properties {:logseq.tldraw.shape {:type "text" :point [0 1.5] :text "Say \"when\"\n(soon)" :label nil}}}
    {:block/uuid #uuid "07b7beec-ca6a-11ed-8caa-efa6679223ca" :block/refs #{1} :block/content "Net the rows"})
    :pages ({:block/type "whiteboard" :block/original-name "Spring plan"})}"""
    board = document("spring plan.edn", text)
    assert (board.title, board.content) == ("Spring plan", 'Say "when"\n(soon)\n\n[[garden/beans]]\n\nNet the rows')


@pytest.mark.parametrize("page", [DIAGRAM, packed(DIAGRAM)], ids=["plain", "compressed"])
def test_a_drawio_diagram_gives_its_labels(page):
    diagram = document("water.drawio", f'<mxfile><diagram name="Page-1">{page}</diagram></mxfile>')
    assert diagram.content == "Rain\nbutt 2 m³\n\nPump <A>\n\n<https://example.org/pump>\n\nRain → feeds → Pump <A>"


def test_a_drawing_exported_as_svg_gives_its_words_without_its_scene():
    svg = (
        '<svg xmlns="http://www.w3.org/2000/svg"><metadata><!-- payload-start -->eyJ2</metadata><text>Wall</text></svg>'
    )
    assert document("a.excalidraw.svg", svg).content == "Wall"


@pytest.mark.parametrize("name", ["a.drawing", "a.writing"])
def test_a_drawing_by_ink_gives_its_transcript_and_typed_words(name):
    shapes = {"shape:a": {"typeName": "shape", "props": {"text": "North bed"}}}
    saved = {"meta": {"pluginVersion": "0.3", "transcript": "Sow thinly"}, "tldraw": {"store": shapes}}
    assert document(name, saved).content == "Sow thinly\n\nNorth bed"


def test_logseqs_highlights_of_a_pdf_give_their_words():
    saved = '{:highlights [{:page 1, :position {:bounding {:x1 72}}, :content {:text "Lime\\nthe soil"}}] :extra {}}'
    assert document("paper.edn", saved).content == "Lime\nthe soil"


def test_a_diagram_keeps_struck_text_apart_and_leaves_out_a_hidden_layer():
    cells = (
        '<mxCell id="a" value="&lt;s&gt;5&lt;/s&gt;6" style="html=1"/>'
        '<mxCell id="layer" value="Drafts" visible="0"/><mxCell id="b" parent="layer" value="Old pump"/>'
    )
    assert document("a.drawio", f"<mxGraphModel><root>{cells}</root></mxGraphModel>").content == "~~5~~6"
