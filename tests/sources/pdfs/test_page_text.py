import pytest

from tests.sources.pdfs.built import document, lines, text_at
from tests.support.samples import pdf_stream


def shifted(text, rise, size=8):
    return f"/F {size} Tf {rise} Ts ({text}) Tj /F 12 Tf 0 Ts"


@pytest.mark.parametrize(
    ("drawing", "expected"),
    [
        (f"(About 10) Tj {shifted('3', 5)} ( litres) Tj", "About 10³ litres"),
        (f"(About 10) Tj {shifted('3', 5, size=12)} ( litres) Tj", "About 10³ litres"),
        (f"(Under 10) Tj {shifted('-12', 5)} (.) Tj", "Under 10⁻¹²."),
        (f"(H) Tj {shifted('2', -2)} (O and CO) Tj {shifted('2', -2)}", "H₂O and CO₂"),
        (f"(H) Tj {shifted('2', -6)} (O and log) Tj {shifted('10', -6)} (5) Tj", "H₂O and log₁₀5"),
        (f"(Up to 2) Tj {shifted('k+1', 5)} ( steps) Tj", "Up to 2^(k+1) steps"),
        (f"(Warden) Tj {shifted('a', 5)} (, and x) Tj {shifted('n', 5)}", "Warden^(a), and xⁿ"),
        (f"(Decay e) Tj {shifted('-x', 5)}", "Decay e^(-x)"),
        (f"(In L) Tj {shifted('A', 3)} (TEX) Tj", "In LATEX"),
        (f"(The 4) Tj {shifted('th', 5)} ( lock) Tj", "The 4th lock"),
        (f"{shifted('1', 5)} (20 boats) Tj", "¹20 boats"),
        (f"(Pier 1) Tj {shifted('03', 0)}", "Pier 103"),
        ("(Depth 10) Tj 0 -14 Td (3 boats) Tj", "Depth 10\n3 boats"),
    ],
)
def test_raised_and_lowered_digits_stay_apart_from_their_number(drawing, expected):
    assert "\n".join(lines(f"BT /F 12 Tf 50 700 Td {drawing} ET")) == expected


def test_an_accent_drawn_by_itself_joins_its_letter():
    drawing = "BT /F 12 Tf 50 700 Td [(Caf) -110 (´) 443 (e f) -110 (¨) 443 (ur `ls`)] TJ ET"
    assert lines(drawing) == ["Café für `ls`"]


def test_characters_beyond_the_first_plane_are_whole_and_single():
    mapping = b"1 begincodespacerange <00> <FF> endcodespacerange 2 beginbfchar "
    mapping += b"<41> <D840DC0B> <42> <D835DC65D835DC65> endbfchar"
    font = "/Subtype /Type1 /BaseFont /Helvetica /ToUnicode 7 0 R"
    assert lines(text_at(50, 700, "A or B"), font=font, extra=[pdf_stream(b"", mapping)]) == [
        "\U0002000b or \U0001d465"
    ]


def test_text_outside_the_page_is_left_out_and_reported():
    read = document(text_at(50, 700, "Shown") + text_at(700, 600, "Parked") + text_at(560, 500, "Runs over 1200"))
    assert read.content == "[Page 1]\nShown\nRuns over 1200"
    assert read.warnings == ["text that lies outside the edges of page 1 is left out"]


def test_text_drawn_twice_in_one_place_is_read_once():
    words = ["Ebb", "Flood", "Neap", "Spring", "Slack", "Surge", "Ebb"]
    drawing = "".join(text_at(50, 700 - 20 * row, word) for row, word in enumerate(words))
    assert lines(drawing + "1 0 0 1 0.5 0.5 cm " + drawing) == words


def test_a_font_that_names_no_letters_leaves_the_page_to_ocr():
    glyphs = "<< /Type /Font /Subtype /CIDFontType2 /BaseFont /Own /CIDSystemInfo << /Ordering (Identity) >> >>"
    font = f"/Subtype /Type0 /BaseFont /Own /Encoding /Identity-H /DescendantFonts [{glyphs}]"
    numbers = "".join(f"{ord(letter) - 29:04x}" for letter in "The weir was inspected")
    read = document(f"BT /F 12 Tf 50 700 Td <{numbers}> Tj ET", font=font)
    assert read.content == "[Page 1]"
    assert read.warnings == ["fonts on page 1 do not say which letters they draw, so text there is missing or wrong"]


def test_a_latin_word_is_not_glued_to_the_arabic_one_after_it():
    mapping = b"1 begincodespacerange <00> <FF> endcodespacerange 2 beginbfchar <41> <0645> <42> <0646> endbfchar"
    font = "/Subtype /Type1 /BaseFont /Helvetica /ToUnicode 7 0 R"
    drawing = text_at(50, 700, "BA BA") + text_at(86, 700, "tide") + text_at(106, 700, " BA BA")
    [line] = lines(drawing, font=font, extra=[pdf_stream(b"", mapping)])
    assert line.split() == ["من", "من", "tide", "من", "من"]


def test_a_hidden_layer_is_left_out_and_reported():
    drawing = text_at(50, 700, "Question")
    drawing += f"/OC /Off BDC {text_at(150, 700, 'Answer')} EMC /OC /On BDC {text_at(50, 650, 'Hint')} EMC "
    drawing += f"/OC /Scan BDC 3 Tr {text_at(50, 600, 'Recognised')} EMC"
    read = document(
        drawing,
        extra=[f"<< /Type /OCG /Name ({name}) >>" for name in ("Answers", "Hints", "OCR")],
        resources="/Properties << /Off 7 0 R /On 8 0 R /Scan 9 0 R >>",
        catalog="/OCProperties << /OCGs [7 0 R 8 0 R 9 0 R] /D << /OFF [7 0 R] >> >>",
    )
    assert read.content == "[Page 1]\nQuestion\nHint\nRecognised"
    assert read.warnings == ["text in a hidden layer of page 1 is left out"]


def test_turned_labels_side_by_side_are_not_one_number():
    labels = [f"BT /F 8 Tf 0 1 -1 0 {100 + 12 * index} 500 Tm ({index + 1}) Tj ET " for index in range(4)]
    assert " ".join(lines(text_at(50, 500, "Week") + "".join(labels))).split() == ["Week", "1", "2", "3", "4"]


def test_a_hyphen_at_the_end_of_a_line_stays_if_the_page_has_it_elsewhere():
    drawn = ["Well-known weirs and well-", "known locks are inter-", "national."]
    drawing = "".join(text_at(50, 700 - 14 * row, line) for row, line in enumerate(drawn))
    assert lines(drawing) == ["Well-known weirs and well-known locks are international."]


def test_a_gap_that_is_made_by_the_spacing_of_letters_parts_words():
    def spaced(pair):
        return f"3 Tc [({pair}) 250] TJ 0 Tc"

    drawing = f"(A chunk or chun) Tj {spaced('kw')} (ould fill a dis) Tj {spaced('ko')} (r chunkserver) Tj"
    assert lines(f"BT /F 12 Tf 50 700 Td {drawing} ET") == ["A chunk or chunk would fill a disk or chunkserver"]
    assert lines("BT /F 12 Tf 50 700 Td 3 Tc (the theory) Tj ET") == ["the theory"]
