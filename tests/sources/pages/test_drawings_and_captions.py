from tests.sources.pages.reading import document


def test_a_diagrams_html_label_is_read_once_and_a_hidden_layer_is_not():
    drawing = """<svg xmlns="http://www.w3.org/2000/svg"><switch><foreignObject>
        <div xmlns="http://www.w3.org/1999/xhtml">Pump house</div></foreignObject><text>Pump h...</text></switch>
        <g style="display:none"><text>Old plan</text></g>
        <text>10<tspan baseline-shift="super">3</tspan> litres</text></svg>"""
    assert document("a.svg", drawing).content == "Pump house\n\n10³ litres"


def test_a_caption_that_is_a_number_is_kept():
    captions = "1\n00:00:01,000 --> 00:00:02,000\nCount<br>them:\n2\n00:00:03,000 --> 00:00:04,000\n42\n"
    assert document("a.srt", captions).content == "[00:01] Count them: 42"


def test_a_reading_does_not_split_a_captions_word():
    captions = "WEBVTT\n\n00:01.000 --> 00:02.000\n<ruby>東京<rt>とうきょう</rt></ruby>都 &amp; a&notes\n"
    assert document("a.vtt", captions).content == "[00:01] 東京都 & a&notes (とうきょう)"


def test_a_span_that_returns_to_its_line_is_not_raised():
    water = (
        'H<tspan dy="3" font-size="8">2</tspan><tspan dy="-3" font-size="12">O per m</tspan><tspan dy="-3">3</tspan>'
    )
    drawing = f'<svg xmlns="http://www.w3.org/2000/svg"><text>{water}</text></svg>'
    assert document("a.svg", drawing).content == "H₂O per m³"
