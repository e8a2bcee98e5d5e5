import pytest

from lorewell.sources.readers.sheets.number_formats import NumberFormat

ACCOUNTING = '_("$"* #,##0.00_);_("$"* \\(#,##0.00\\);_("$"* "-"??_);_(@_)'


@pytest.mark.parametrize(
    ("code", "value", "shown"),
    [
        ("General", 0.1 + 0.2, "0.3"),
        ("General", 123456789012345, "123456789012345"),
        ("General", 0.0000004, "0.0000004"),
        ("General", 6.02e23, "6.02E+23"),
        ("0.0%", 0.125, "12.5%"),
        ("0%", -0.075, "-8%"),
        ('0"%"', 12, "12%"),
        ("0.00", 2.675, "2.68"),
        ("0.00", -0.004, "0.00"),
        ("#.##", 5, "5"),
        ("#,##0.00", -1234567.891, "-1,234,567.89"),
        ('0.0,,"M"', 2_450_000, "2.5M"),
        ("00000", 501, "00501"),
        ("(000) 000-0000", 5550100199, "(555) 010-0199"),
        ("0", 4000123412341234, "4000123412341234"),
        ('"$"#,##0.00', -5, "-$5.00"),
        ("#,##0.00\\ [$€-407]", 1234.5, "1,234.50 €"),
        (ACCOUNTING, -1234.5, "$(1,234.50)"),
        (ACCOUNTING, 0, "$-"),
        ("0.00;[Red]0.00", -3, "-3.00"),
        ("0.0 m", 3, "3.0 m"),
        ('General" kg"', -2.5, "-2.5 kg"),
        ('"Yes";"Yes";"No"', 0, "No"),
        ('[>=1000000]0.0,,"M";[>=1000]0.0,"K";0', 2500, "2.5K"),
        ('[>=1000000]0.0,,"M";[>=1000]0.0,"K";0', -25, "-25"),
        (";;;", 7, ""),
        ("@", 12.5, "12.5"),
        ("0.00E+00", 0.00012345, "1.23E-04"),
        ("0.0E+0", 99999, "1.0E+5"),
        ("##0.0E+0", 12345, "12.3E+3"),
        ("# ?/?", 2.75, "2 3/4"),
        ("# ??/??", -0.3125, "-5/16"),
        ("# ?/8", 2.99, "3"),
        ("?/8", 1.25, "10/8"),
        ("mmmm yyyy", 47908, "March 2031"),
        ("DD.MM.YYYY", 47908, "01.03.2031"),
        ("[$-F800]dddd, mmmm dd, yyyy", 47908, "Saturday, March 1, 2031"),
        ("dddd, mmm d", 47908, "Saturday, Mar 1"),
        ("[$-407]d. mmmm yyyy", 47908, "1. März 2031"),
        ("[$-fr-FR]dddd d mmmm", 47908, "samedi 1 mars"),
        ('yyyy"年"m"月"d"日"', 47908, "2031年3月1日"),
        ("m/d/yy h:mm AM/PM", 47908.604166667, "3/1/31 2:30 PM"),
        ("yyyy-mm-dd", 59, "1900-02-28"),
        ("yyyy-mm-dd", -3, "-3"),
        ("yyyy-mm-dd", 20310301, "20310301"),
        ("[h]:mm", 1.75, "42:00"),
        ("[h]:mm", -0.0625, "-1:30"),
        ("mm:ss.0", 0.000712, "01:01.5"),
    ],
)
def test_a_number_is_shown_by_its_format(code, value, shown):
    assert NumberFormat(code).number(value) == shown


def test_an_old_workbook_from_a_mac_counts_days_from_1904():
    assert NumberFormat("d mmm yyyy", from_1904=True).number(46446) == "1 Mar 2031"


@pytest.mark.parametrize(("code", "shown"), [("0.00", "north"), ('"Plot "@', "Plot north"), (";;;", "")])
def test_a_format_may_add_to_a_text_or_hide_it(code, shown):
    assert NumberFormat(code).text("north") == shown
