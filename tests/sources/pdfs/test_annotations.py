import pytest

from lorewell.text import formats
from tests.sources.pdfs.built import built, document, lines, text_at
from tests.support.replies import paths
from tests.support.samples import pdf_stream

LABELS = text_at(50, 700, "Main crop on this plot:") + text_at(50, 650, "Keeper:")
BESIDE_LABEL = "/Subtype /Widget /Rect [200 695 400 715]"
CROP = f"{BESIDE_LABEL} /FT /Tx /T (crop) /V (Purple kohlrabi)"
FORM = "/AcroForm << /Fields [7 0 R] >>"


def test_a_filled_form_is_found_by_its_values(kb, write):
    kb.add(write({"plot.pdf": built(LABELS, annotations=[CROP], catalog=FORM)}))
    assert paths(kb.find("kohlrabi")) == ["plot.pdf"]


@pytest.mark.parametrize(
    "parts",
    [
        {"annotations": [CROP], "catalog": FORM},
        {"annotations": [CROP]},
        {
            "extra": ["<< /FT /Tx /T (crop) /V (Purple kohlrabi) /Kids [8 0 R] >>"],
            "annotations": [f"{BESIDE_LABEL} /Parent 7 0 R"],
            "catalog": FORM,
        },
        {
            "extra": [pdf_stream(b"/Subtype /Form /BBox [0 0 200 20]", text_at(2, 5, "Purple kohlrabi").encode())],
            "annotations": [f"{CROP} /AP << /N 7 0 R >>"],
        },
        {"annotations": [f"{BESIDE_LABEL} /FT /Ch /T (crop) /V (k) /Opt [[(b) (Beans)] [(k) (Purple kohlrabi)]]"]},
        {"annotations": [f"{BESIDE_LABEL} /FT /Tx /V (Purple kohlrabi)"]},
    ],
    ids=["listed", "unlisted", "inherited", "with an appearance", "chosen", "unnamed"],
)
def test_a_value_follows_its_label_once(parts):
    assert lines(LABELS, **parts) == ["Main crop on this plot: Purple kohlrabi", "Keeper:"]


def test_values_follow_the_captions_over_them():
    fields = [
        "/Subtype /Widget /FT /Tx /T (a) /V (Beans) /Rect [50 675 250 695]",
        "/Subtype /Widget /FT /Tx /T (b) /V (North) /Rect [300 675 500 695]",
        "/Subtype /Widget /FT /Tx /T (c) /TU (Remarks) /V (Waterlogged) /Rect [50 100 500 120]",
    ]
    captions = text_at(50, 700, "Main crop") + text_at(300, 700, "Plot")
    assert lines(captions, annotations=fields) == ["Main crop Beans Plot North", "[Field] Remarks: Waterlogged"]


@pytest.mark.parametrize(
    ("value", "drawn", "expected"),
    [
        ("0.125", "12.5%", "12.5%"),
        ("-1234.5", r"\($1,234.50\)", "($1,234.50)"),
        ("-1234.5", "1,234.50", "-1234.5"),
        ("1500", "$0.00", "1500"),
        ("1500", "15", "1500"),
    ],
)
def test_a_number_is_read_as_its_field_shows_it_unless_that_misleads(value, drawn, expected):
    appearance = pdf_stream(b"/Subtype /Form /BBox [0 0 200 20]", text_at(2, 5, drawn).encode())
    script = "/AA << /F << /S /JavaScript /JS (format) >> >>"
    field = f"{BESIDE_LABEL} /FT /Tx /T (share) /V ({value}) {script} /AP << /N 7 0 R >>"
    assert lines(text_at(50, 700, "Share:"), extra=[appearance], annotations=[field]) == [f"Share: {expected}"]


def test_a_row_of_fields_without_labels_stays_on_one_line():
    fields = [
        "/Subtype /Widget /FT /Tx /T (Item 1) /V (Seed) /Rect [50 475 150 495]",
        "/Subtype /Widget /FT /Tx /T (Cost 1) /V (30) /Rect [200 475 300 495]",
        "/Subtype /Widget /FT /Tx /T (Item 2) /V (Twine) /Rect [50 450 150 470]",
    ]
    assert lines(LABELS, annotations=fields)[2:] == ["[Field] Item 1: Seed; Cost 1: 30", "[Field] Item 2: Twine"]


def test_boxes_and_buttons_show_whether_they_are_ticked():
    boxes = [
        "/Subtype /Widget /FT /Btn /T (a) /V /Yes /Rect [50 698 62 710]",
        "/Subtype /Widget /FT /Btn /T (b) /V /Off /Rect [150 698 162 710]",
        "/Subtype /Widget /FT /Btn /Ff 32768 /T (c) /V /Clay /AS /Clay /Rect [150 648 162 660]",
    ]
    labels = text_at(66, 700, "Watered") + text_at(166, 700, "Weeded") + text_at(50, 650, "Soil:")
    assert lines(labels, annotations=boxes) == ["[x] Watered [ ] Weeded", "Soil: [x] Clay"]


@pytest.mark.parametrize("unseen", ["/Ff 8192", "/F 2", "/F 32"])
def test_passwords_and_hidden_fields_are_left_out(unseen):
    assert lines(LABELS, annotations=[f"{CROP} {unseen}"], catalog=FORM) == ["Main crop on this plot:", "Keeper:"]


@pytest.mark.parametrize(
    ("entries", "comment"),
    [
        ("/RC (<body><p>10<sup>3</sup> litres</p></body>)", "10³ litres"),
        (
            '/Contents (103 litres) /RC (<?xml version="1.0"?><body xmlns="http://www.w3.org/1999/xhtml"><p>10'
            '<span style="font-size:7.9pt;vertical-align:+3.9pt">3</span> litres</p></body>)',
            "10³ litres",
        ),
        ('/Contents (5 6) /RC (<p><span style="text-decoration:line-through">5</span> 6</p>)', "~~5~~ 6"),
        ("/RC (<body><p>12</p><p>500</p></body>)", "12; 500"),
        ("/Contents (12\\r500)", "12; 500"),
    ],
)
def test_a_comment_keeps_its_numbers(entries, comment):
    note = f"/Subtype /Text {entries} /Rect [50 695 90 715]"
    assert lines(text_at(50, 700, "Depths"), annotations=[note]) == ["Depths", f"[Comment] {comment}"]


def test_comments_follow_their_page_once_each():
    annotations = [
        "/Subtype /Highlight /T (Surveyor) /Contents (Check the\\rdepth.) /Popup 8 0 R",
        "/Subtype /Popup /Parent 7 0 R /Contents (Check the depth.)",
        "/Subtype /Text /IRT 7 0 R /Contents (Done.)",
        "/Subtype /FreeText /RC (<body><p>Silt &amp; sand</p></body>)",
        "/Subtype /Text /F 2 /Contents (Withdrawn.)",
        "/Subtype /Stamp /Name /NotApproved",
        "/Subtype /Stamp /Name /Image7",
        "/Subtype /Link /Contents (Go to page 2)",
    ]
    assert lines(
        text_at(50, 700, "Depths"), annotations=[f"{entries} /Rect [50 695 90 715]" for entries in annotations]
    ) == [
        "Depths",
        "[Comment] Surveyor: Check the depth.",
        "[Comment] Done.",
        "[Comment] Silt & sand",
        "[Comment] Not Approved",
    ]


def test_a_scan_with_a_comment_and_a_field_still_has_no_text():
    content = document(annotations=[CROP, "/Subtype /Text /Contents (Filed.) /Rect [0 0 9 9]"]).content
    assert content == "[Page 1]\n[Field] crop: Purple kohlrabi\n[Comment] Filed."
    assert formats.blank_pages(content) == [1]


def test_an_xfa_form_is_reported():
    xfa = document(
        catalog="/NeedsRendering true /AcroForm << /Fields [] /XFA 7 0 R >>", extra=[pdf_stream(b"", b"<xdp/>")]
    )
    assert xfa.warnings == ["its XFA form is not read; print it to a new PDF from Adobe Reader, and add that"]


def test_attached_files_are_reported():
    files = ["<< /Type /Filespec /F (depths.csv) >>", "<< /Type /Filespec /F (chart.png) >>"]
    [warning] = document(
        extra=files,
        catalog="/Names << /EmbeddedFiles << /Names [(a) 7 0 R] >> >>",
        annotations=["/Subtype /FileAttachment /FS 8 0 R /Rect [0 0 9 9]"],
    ).warnings
    assert warning.startswith('its attached files "depths.csv", "chart.png" are not read')
