import pytest

from tests.support.office_files import read_file

FONTS = r"{\fonttbl{\f0 Arial;}{\f1\fcharset2 Symbol;}{\f2\fmodern Courier New;}{\f3\fcharset204 Arial;}}"


def read_rtf(body):
    return read_file("plan.rtf", rf"{{\rtf1\ansi\ansicpg1252{FONTS}{body}}}".encode())


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        (r"10{\super 3} l of H\sub 2\nosupersub O", "10³ l of H₂O"),
        (r"10\up6 -3\up0  m", "10⁻³ m"),
        (r"{\up6 Price {\b 120} euros}", "Price 120 euros"),
        (
            r"{\footer 4711\par Page {\field{\*\fldinst PAGE}{\fldrslt\plain 2}}\par}A",
            "A\n\n## Headers and footers\n\n4711",
        ),
        (r"caf\'e9 \u8364? {\f3\'e4\'e0} \u-10179?\u-8704?", "café € да 😀"),
        (r"5 {\f1 m}g {\f1\'b3} 4", "5 μg ≥ 4"),
        (r"irri\-ga{\b tion} 10\_20 \{a\}", "irrigation 10-20 {a}"),
        (r"Due {\v secretly }{\deleted Monday}{\revised Friday}", "Due Friday"),
        (r'{\field{\*\fldinst HYPERLINK "https://example.org/a"}{\fldrslt plan}}', "[plan](https://example.org/a)"),
        (r'{\field{\*\fldinst SYMBOL 109 \\f "Symbol"}{\fldrslt}}g', "μg"),
        (r"{\field{\*\fldinst FORMCHECKBOX{\*\formfield{\fftype1\ffres1}}}{\fldrslt}} paid", "[x] paid"),
        (r"To {\mmath{\*\moMath{\mf{\mnum{\mr 3}}{\mden{\mr 4}}}}} full", r"To $\frac{3}{4}$ full"),
        (r"\f2 if dry:\par\tab water()\par", "```\nif dry:\n\twater()\n```"),
        (r"{\listtext 7.\tab}\ls1 Dig\par{\listtext a)\tab}\ilvl1 deep\par", "7. Dig\n  a) deep"),
        (r"{\pntext\f1\'b7\tab}{\*\pn\pnlvlblt{\pntxtb\'b7}}Dig\par", "- Dig"),
        (r"\outlinelevel0{\listtext 2\tab}Duties\par", "# 2 Duties"),
        (r"{\stylesheet{\s2\b Heading 2;}}\s2 Watering\par", "## Watering"),
        (r"{\field{\*\fldinst EQ \\o\\ad(\\s\\up 9(\u12392?),\u26481?)}{\fldrslt}}\u20140?", "東京 (と)"),
        (r"A{\shp{\*\shpinst{\sp{\sn gtextUNICODE}{\sv Caf\u233?}}{\sp{\sn wzName}{\sv Art 1}}}}", "A\n\nCafé"),
        (r"A{\*\shppict{\pict{\*\picprop{\sp{\sn wzDescription}{\sv The weir}}}\pngblip 00}}", "A\n\nThe weir"),
        (r"A{\pict\bin3 }}{} B", "A B"),
    ],
)
def test_text_reads_as_it_is_shown(body, expected):
    assert read_rtf(body).content == expected


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8", "utf-8-sig", "utf-16"])
def test_characters_that_were_not_escaped_are_read(encoding):
    text = "Le café coûte 5 € à côté de l'église."
    assert read_file("plan.rtf", rf"{{\rtf1\ansi {text}}}".encode(encoding)).content == text


def test_stray_bytes_after_the_end_are_not_text():
    assert read_file("plan.rtf", b"{\\rtf1 Dig\\par}\x008$DM").content == "Dig"


def test_a_merged_cell_stands_in_each_of_its_rows():
    def row(merge, first, second):
        return rf"\trowd{merge}\cellx1000\cellx2000\intbl {first}\cell {second}\cell\row"

    body = row("", "Bed", "Kilos") + row(r"\clvmgf", "North", "4") + row(r"\clvmrg", "", "5")
    assert read_rtf(body).content == "| Bed | Kilos |\n| --- | --- |\n| North | 4 |\n| North | 5 |"


def test_a_row_that_starts_late_keeps_its_columns():
    body = r"\trowd\cellx1000\cellx2000\cellx3000\intbl Bed\cell Crop\cell Kilos\cell\row"
    body += r"\trowd\trleft1000\cellx2000\cellx3000\intbl Bean\cell 6\cell\row"
    assert read_rtf(body).content.endswith("|  | Bean | 6 |")


def test_what_stands_around_the_text_is_read():
    document = read_rtf(
        r"{\info{\title Caf\'e9 plan}{\author Gardener}{\creatim\yr2031\mo3\dy1}}{\header Garden rules\par}"
        r"Use 40{\super\chftn{\footnote\pard\plain A day}} litres{\*\atnauthor Editor}{\*\annotation Too much?}"
        r"{\shp{\*\shpinst{\sp{\sn fillColor}{\sv 255}}{\shptxt In a box\par}}{\shprslt In a box}}\par"
    )
    assert (document.title, document.metadata) == ("Café plan", {"authors": ["Gardener"], "date": "2031-03-01"})
    assert document.content.split("\n\n") == [
        "Use 40[^1] litres",
        "In a box",
        "## Footnotes",
        "[^1]: A day",
        "## Comments",
        "Comment by Editor: Too much?",
        "## Headers and footers",
        "Garden rules",
    ]


def test_an_embedded_object_and_an_early_end_are_reported():
    document = read_file("plan.rtf", rb"{\rtf1 Costs{\object{\*\objclass Excel.Sheet.8}{\*\objdata 0102}} and")
    assert document.content == "Costs and"
    assert document.warnings == [
        "it has embedded objects that were not read (spreadsheet: 1); add them as files of their own",
        "it ends too early, so some of its text may be missing",
    ]


def test_a_file_that_is_cut_before_any_closing_brace_is_read():
    assert read_file("plan.rtf", rb"{\rtf1 Costs and").content == "Costs and"
