import pytest

from tests.support.office_files import paragraph, read_word


def level(depth, pattern, way="decimal", start=1, more=""):
    settings = f'<w:start w:val="{start}"/><w:numFmt w:val="{way}"/><w:lvlText w:val="{pattern}"/>'
    return f'<w:lvl w:ilvl="{depth}">{settings}{more}</w:lvl>'


def definition(id, *levels):
    return f'<w:abstractNum w:abstractNumId="{id}">{"".join(levels)}</w:abstractNum>' + instance(id, id)


def instance(id, definition_id, override=""):
    return f'<w:num w:numId="{id}"><w:abstractNumId w:val="{definition_id}"/>{override}</w:num>'


def item(text, id=1, depth=0):
    return paragraph(text, properties=f'<w:numPr><w:ilvl w:val="{depth}"/><w:numId w:val="{id}"/></w:numPr>')


def test_headings_and_items_have_the_numbers_that_word_shows():
    styles = ""
    for number in (1, 2):
        numbered = '<w:pPr><w:numPr><w:numId w:val="1"/></w:numPr></w:pPr>'
        styles += f'<w:style w:styleId="H{number}"><w:name w:val="heading {number}"/>{numbered}</w:style>'
    numbering = definition(1, level(0, "%1"), level(1, "%1.%2", more='<w:pStyle w:val="H2"/>'))
    numbering += definition(2, level(0, "%1.", start=7))
    body = ""
    for style, text in (("H1", "Scope"), ("H1", "Duties"), ("H2", "Watering")):
        body += paragraph(text, properties=f'<w:pStyle w:val="{style}"/>')
    body += item("Open the valve", 2) + item("Coil the hose", 2)
    assert read_word(body, styles=styles, numbering=numbering).content == (
        "# 1 Scope\n\n# 2 Duties\n\n## 2.1 Watering\n\n7. Open the valve\n8. Coil the hose"
    )


@pytest.mark.parametrize(
    ("way", "start", "label"),
    [
        ("lowerLetter", 28, "(bb)"),
        ("upperRoman", 14, "(XIV)"),
        ("decimalZero", 7, "(07)"),
        ("ordinal", 22, "(22nd)"),
        ("chineseCounting", 21, "(二十一)"),
        ("upperLetter", 2_000_000_000, "(2000000000)"),
    ],
)
def test_a_list_counts_in_its_own_way(way, start, label):
    assert read_word(item("Dig"), numbering=definition(1, level(0, "(%1)", way, start))).content == f"{label} Dig"


def test_a_deeper_level_starts_again_under_each_item():
    numbering = definition(1, level(0, "%1.", "upperRoman"), level(1, "%1.%2", more="<w:isLgl/>"))
    body = item("Beds") + item("Dig", depth=1) + item("Rake", depth=1) + item("Paths") + item("Sweep", depth=1)
    assert read_word(body, numbering=numbering).content == "I. Beds\n  1.1 Dig\n  1.2 Rake\nII. Paths\n  2.1 Sweep"


def test_lists_of_one_definition_count_on_unless_one_restarts():
    restart = '<w:lvlOverride w:ilvl="0"><w:startOverride w:val="1"/></w:lvlOverride>'
    numbering = definition(1, level(0, "%1.")) + instance(2, 1) + instance(3, 1, restart)
    body = item("Dig") + paragraph("Rest") + item("Rake", 2) + item("Sow", 3) + item("Water", 3)
    assert read_word(body, numbering=numbering).content == "1. Dig\n\nRest\n\n2. Rake\n1. Sow\n2. Water"


def test_an_empty_item_has_its_number_and_a_deleted_one_has_none():
    deleted = item("").replace("</w:numPr>", "</w:numPr><w:rPr><w:del/></w:rPr>")
    body = item("Dig") + deleted + item("") + item("Sow")
    assert read_word(body, numbering=definition(1, level(0, "%1."))).content == "1. Dig\n2.\n3. Sow"


def test_a_level_beyond_the_last_counts_as_the_last():
    numbering = definition(1, level(9_999_999_999, "%9.", more='<w:pStyle w:val="Deep"/>'))
    body = paragraph("Dig", properties='<w:pStyle w:val="Deep"/><w:numPr><w:numId w:val="1"/></w:numPr>')
    assert read_word(body, numbering=numbering).content.strip() == "1. Dig"
