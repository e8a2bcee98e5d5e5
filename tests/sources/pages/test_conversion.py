"""The same HTML gives the same text on a short page, in a long article, in a book and in a mail."""

import pytest

from lorewell.sources.document import UnreadableError
from lorewell.sources.readers.pages.html import to_markdown
from tests.sources.pages.reading import in_article, in_book, in_mail, on_short_page

TABLES = {
    "a cell that spans rows": (
        '<table><tr><th>Pier<th>Boat<th>Bound for<tr><td rowspan="2">North<td>Petrel<td>Holm<tr><td>Gannet<td>Skerry'
        "</table>",
        "| Pier | Boat | Bound for |\n| --- | --- | --- |\n| North | Petrel | Holm |\n| North | Gannet | Skerry |",
    ),
    "a caption and a header of two rows": (
        "<table><caption>Tides</caption><tr><th rowspan=2>Day<th colspan=2>Height<tr><th>Low<th>High"
        "<tr><td>Monday<td>0.4<td>3.1</table>",
        "Tides\n\n| Day | Height Low | Height High |\n| --- | --- | --- |\n| Monday | 0.4 | 3.1 |",
    ),
    "a foot before the body, and a span to the end": (
        "<table><thead><tr><td>Pier<td>Boats</thead><tfoot><tr><td>All<td>5</tfoot>"
        "<tbody><tr><td rowspan=0>North<td>2<tr><td>3</tbody></table>",
        "| Pier | Boats |\n| --- | --- |\n| North | 2 |\n| North | 3 |\n| All | 5 |",
    ),
    "a list of links, and lines, in cells": (
        '<table><tr><th>Route<th>Stops<tr><td>Outer<br>loop<td><ul><li><a href="/c">Cormorant Quay</a>'
        '<li><a href="/l">Limpet Steps</a><li><a href="/s">Samphire Landing</a></ul><tr><td>Fares<td>12<br>340</table>',
        "| Route | Stops |\n| --- | --- |\n| Outer loop | Cormorant Quay; Limpet Steps; Samphire Landing |\n"
        "| Fares | 12; 340 |",
    ),
    "a table in a cell": (
        "<table><tr><th>Pier<th>Boats<tr><td>North<td><table><tr><td>Petrel<td>12<tr><td>Gannet<td>8</table></table>",
        "| Pier | Boats |\n| --- | --- |\n| North | Petrel, 12; Gannet, 8 |",
    ),
    "a table for layout": (
        "<table><tr><td><h2>Fares</h2><table><tr><td>Adult<td>4<tr><td>Child<td>2</table><td><p>Pay aboard.</table>",
        "## Fares\n\n| Adult | 4 |\n| --- | --- |\n| Child | 2 |\n\nPay aboard.",
    ),
    "an infobox": (
        '<table class="infobox"><tr><th colspan=2>Holm Light<tr><th>Built<td>1871<span style="display:none">-01</span>'
        "<tr><th>Keepers<td><div>Board</div><div>Trust</div></table>",
        "Holm Light\n\n|  |  |\n| --- | --- |\n| Built | 1871 |\n| Keepers | Board Trust |",
    ),
    "an infobox whose labels are plain cells": (
        '<table class="infobox"><tr><td>Built<td>1871<tr><td>Range<td>18</table>',
        "|  |  |\n| --- | --- |\n| Built | 1871 |\n| Range | 18 |",
    ),
    "buttons that sort the columns": (
        "<table><tr><th><button>Pier</button><th><button>Fare</button><tr><th>North<td>4</table>",
        "| Pier | Fare |\n| --- | --- |\n| North | 4 |",
    ),
    "an infobox of links": (
        '<aside class="infobox"><div>Port</div><div><a href="/c">Cormorant Quay</a></div></aside>',
        "Port\n\nCormorant Quay",
    ),
    "text outside the cells": (
        "<table>Draft<form><tr><td>a</td><td>b</td></tr></form></table>",
        "Draft\n\n| a | b |\n| --- | --- |",
    ),
    "definitions": ("<dl><dt>Height<dd>31 m<dt>Colours<dd>red<dd>white</dl>", "Height: 31 m\nColours: red; white"),
}
WORDS = {
    "raised and struck text in code": (
        "<pre>10<sup>3</sup> and <del>5</del>6 H<sub>2</sub>O</pre>",
        "```\n10³ and ~~5~~6 H₂O\n```",
    ),
    "an answer that a click unfolds": (
        '<p><button aria-expanded="false" aria-controls="a">Refunds?</button></p><div id="a" hidden>In 30 days.</div>',
        "Refunds?\n\nIn 30 days.",
    ),
    "a tab without a role": ('<div class="tab-pane" style="display:none">On Windows</div>', "On Windows"),
    "numbers that are only aligned": (
        '<p>Count:<span style="font-size:14px;vertical-align:top">120</span> of'
        ' <span style="font-size:11px;vertical-align:-1px">350</span>',
        "Count:120 of 350",
    ),
    "small raised cents": ('<p>$19<span style="font-size:50%;vertical-align:top">99</span>', "$19⁹⁹"),
    "a number in boxes": ('<div style="display:flex"><span>1</span><span>.</span><span>5</span></div>', "1.5"),
    "a count of pages": ('<p>In all <span class="page-number">12</span> pages', "In all 12 pages"),
    "a tooltip in a word": (
        '<p>A bu<span class="tip"><span role="tooltip">It floats.</span></span>oy lies here.',
        "A buoy lies here. (It floats.)",
    ),
    "a note in the margin": (
        '<p>The light<input type="checkbox" class="margin-toggle"><span class="sidenote">Of oil.</span> was lit.',
        "The light was lit. (Of oil.)",
    ),
    "a note that is its whole paragraph": ('<p><span class="footnote">Of oil.</span>', "Of oil."),
    "a reference in a word": ('<p>The light<sup><a href="#n">3</a></sup>house stands.', "The lighthouse[3] stands."),
    "a term that a click explains": ("<p>The <button>estuary</button> silts up.", "The estuary silts up."),
    "breaks and spans": (
        "<p>har<wbr>bour light&shy;house <span>sea</span><span>wall</span>",
        "harbour lighthouse seawall",
    ),
    "an initial": ('<p><b>T</b>ides and <img alt="W" src="w.png">aves', "Tides and Waves"),
    "emphasis": ("<p><b>Keep </b><b>left</b>, un<i>tie</i> at <b>12</b>.50", "**Keep left**, untie at 12.50"),
    "a link on part of a word": ('<p><a href="http://a.test/">duck</a>s swim', "[ducks](http://a.test/) swim"),
    "a page number": ('<p>break<span epub:type="pagebreak">17</span>water', "breakwater"),
    "ruby": ("<p><ruby>東<rp>(</rp><rt>とう</rt><rp>)</rp>京<rt>きょう</rt></ruby>都へ</p>", "東京都へ (とうきょう)"),
    "a note after a number": ('<p>It cost 120<sup><a href="#n3">3</a></sup> in all', "It cost 120[3] in all"),
    "ruby without end tags": ("<p><ruby>東<rp>(<rt>とう<rp>)</rp>京<rt>きょう</ruby>都", "東京都 (とうきょう)"),
    "two notes": ('<p>5<sup><a href="#a">1</a>,<a href="#b">2</a></sup>', "5[1],[2]"),
    "emphasis that crosses": ("<p><i>one <b>two</b></i><b> three</b>", "*one two* three"),
    "a note in a word": ('<p>break<a epub:type="noteref" href="n.xhtml#n">2</a>water', "breakwater[2]"),
    "raised and lowered text": (
        "<p>10<sup>3</sup> m<sup>2</sup> of CO<sub>2</sub>, 4<sup>th</sup>",
        "10³ m² of CO₂, 4th",
    ),
    "text that a style raises": ("<style>.up{vertical-align:super}</style><p>10<span class=up>6</span>", "10⁶"),
    "struck text": (
        '<p><del>40</del>, <span style="text-decoration: line-through">35</span> 30',
        "~~40~~, ~~35~~ 30",
    ),
    "boxes side by side": ('<div style="display:flex"><span>Berth</span><span>12</span></div>', "Berth 12"),
    "signs of Markdown": ("<p>2 * 3 = a_b [c]</p><p># of boats</p>", "2 * 3 = a_b [c]\n\n\\# of boats"),
    "a control character": ("<p>one&#11;<span hidden>x</span>two\x0cthree", "one two three"),
}
HALF = "<mfrac><mn>1</mn><mn>2</mn></mfrac>"
FORMULAS = {
    "MathML": (
        f"<p>Take <math><msup><mi>x</mi><mn>2</mn></msup><mo>+</mo><msqrt>{HALF}</msqrt></math>.",
        r"Take $x^{2}+\sqrt{\frac{1}{2}}$.",
    ),
    "KaTeX": (
        f'<p><span class="katex"><span class="katex-mathml"><math><semantics>{HALF}<annotation '
        r'encoding="application/x-tex">\tfrac12</annotation></semantics></math></span>'
        '<span class="katex-html">21</span></span>',
        r"$\tfrac12$",
    ),
    "MathJax 2": ('<p><span class="MathJax">x2</span><script type="math/tex">x^2</script> grows', "$x^2$ grows"),
    "MathJax 3": (
        f"<p><mjx-container><mjx-math>12</mjx-math><mjx-assistive-mml><math>{HALF}</math></mjx-assistive-mml>"
        "</mjx-container>",
        r"$\frac{1}{2}$",
    ),
    "MediaWiki": (
        r'<p><span class="mwe-math-element"><span style="display: none"><math alttext="{\displaystyle a^{2}}">'
        '<mi>a</mi></math></span><img alt="a^{2}"></span>',
        "$a^{2}$",
    ),
}
BLOCKS = {
    "a list's start and value": ("<ol start=7><li>Open<li value=10>Coil<li>Shut</ol>", "7. Open\n10. Coil\n11. Shut"),
    "a reversed list": ("<ol reversed type=I><li>Open<li>Shut</ol>", "II. Open\nI. Shut"),
    "a list in a list": ("<ul><li>Ropes<ol type=a><li>Hemp<li>Wire</ol></ul>", "- Ropes\n  a. Hemp\n  b. Wire"),
    "code": (
        '<pre><code class="language-python"><span class="linenos">1</span>if tide:\n'
        '<span class="linenos">2</span>    sail(<b>2</b>)</code></pre>',
        "```python\nif tide:\n    sail(2)\n```",
    ),
    "code beside a gutter": (
        "<table><tr><td><pre>1\n2</pre><td><pre>if tide:<br>  sail()</pre></table>",
        "```\nif tide:\n  sail()\n```",
    ),
    "code in rows": (
        '<table class="highlight"><tr><td class="blob-num">1<td>if tide:<tr><td class="blob-num">2<td>  sail()</table>',
        "```\nif tide:\n  sail()\n```",
    ),
    "details": ("<details><summary>Dogs?</summary>On a lead.</details>", "Dogs?\n\nOn a lead."),
    "a figure": ('<figure><img src="a.png"><figcaption>The old quay</figcaption></figure>', "The old quay"),
    "a quotation": ("<blockquote><p>Mind the step.<p>Twice.</blockquote>", "> Mind the step.\n>\n> Twice."),
    "a form": (
        '<form><label>Boat</label><input value="Petrel"><select><option>North<option selected>South</select>'
        "<input type=checkbox checked>Paid<input type=hidden value=x><input type=password value=y></form>",
        "Boat Petrel South [x] Paid",
    ),
    "what is hidden": (
        "<style>.a, #b {display:none} .a.open {display:inline} @media print {.c {display:none}}</style>"
        '<p hidden>1<p class=a>2<p id=b>3<p style="visibility:hidden">4</p><template>5</template><!-- 6 -->'
        '<div style="max-height:0;overflow:hidden">7</div>'
        '<p><span class="a open">Open</span> <span class=c>daily</span>',
        "Open daily",
    ),
    "embedded data": (
        '<p><a href="data:text/plain;base64,QUJD">Chart</a><img src="data:image/png;base64,QUJD">',
        "Chart",
    ),
}
CASES = TABLES | WORDS | FORMULAS | BLOCKS


@pytest.mark.parametrize("case", CASES)
def test_html_is_stored_as_it_is_shown_wherever_it_stands(case):
    html, shown = CASES[case]
    assert [place(html) for place in (on_short_page, in_article, in_book, in_mail)] == [shown] * 4


def test_text_after_the_end_of_the_page_is_read():
    assert to_markdown("<html><body><p>Minutes</p></body></html><p>List footer</p>") == "Minutes\n\nList footer"


def test_tags_that_are_never_closed_lose_no_text():
    assert to_markdown("<div><font>deep " * 700).split() == ["deep"] * 700
    assert to_markdown("<blockquote>deep " * 700).count("deep") == 700


def test_nesting_beyond_the_parser_is_refused_and_not_cut_short():
    with pytest.raises(UnreadableError, match="nested too deeply"):
        to_markdown("<div>deep " * 3000)


def test_named_elements_can_be_left_out():
    assert to_markdown("Tides<aside>Shop</aside>Winds", without=("aside",)) == "Tides\n\nWinds"
