"""The characters that fonts of symbols show. In the font Symbol an m is μ, so 5 mg would be a thousand times wrong."""

import re

PRIVATE_CODES = re.compile("[\uf021-\uf0ff]")
"""Characters that mean something only in the font that they were typed in."""
UNKNOWN = "\ufffd"

_PRIVATE_START = 0xF000  # Office moves the codes of such fonts here
_USUAL_BULLET = "\uf0b7"
_FIRST_SHOWN = 0x21


def _codes_from(first: int, characters: str) -> dict[int, str]:
    return dict(enumerate(characters, start=first))


_SYMBOL = {
    **_codes_from(0x21, "!∀#∃%&∋()∗+,−./0123456789:;<=>?"),
    **_codes_from(0x40, "≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_"),
    **_codes_from(0x60, "‾αβχδεφγηιϕκλμνοπθρστυϖωξψζ{|}∼"),
    **_codes_from(0xA0, "€ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…⏐⎯↵"),
    **_codes_from(0xC0, "ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓"),
    **_codes_from(0xE0, "◊⟨®©™∑⎛⎜⎝⎡⎢⎣⎧⎨⎩⎪"),
    **_codes_from(0xF1, "⟩∫⌠⎮⌡⎞⎟⎠⎤⎥⎦⎫⎬⎭"),
}
_WINGDINGS = {
    **_codes_from(0x21, "✏✂✁"),
    **_codes_from(0x28, "☎✆✉"),
    **_codes_from(0x43, "👍👎☜☞☝☟✋☺😐☹"),
    **_codes_from(0x6C, "●❍■□☐❑❒⬧⧫◆❖⬥☒"),
    **_codes_from(0x80, "⓪①②③④⑤⑥⑦⑧⑨⑩⓿❶❷❸❹❺❻❼❽❾❿"),
    **_codes_from(0x9E, "·•▪○"),
    **_codes_from(0xA7, "▪☐"),
    0xAB: "★",
    0xD8: "➢",
    **_codes_from(0xDF, "←→↑↓↖↗↙↘←→↑↓↖↗↙↘⇦⇨⇧⇩⬄⇳"),
    **_codes_from(0xFB, "✗✓☒☑"),
}
_WINGDINGS_2 = {**_codes_from(0x4F, "✗✓☒☑☒☒"), 0x97: "•", 0xA3: "☐", **dict.fromkeys(range(0xCD, 0xD4), "✕")}
_DINGBATS = {code: chr(0x26E0 + code) for code in range(0x21, 0x7F)}  # Unicode took over their order
_FONTS = {
    "symbol": _SYMBOL,
    "wingdings": _WINGDINGS,
    "wingdings 2": _WINGDINGS_2,
    "zapfdingbats": _DINGBATS,
    "zapf dingbats": _DINGBATS,
    "monotype sorts": _DINGBATS,
    "wingdings 3": {},
    "webdings": {0x61: "✓", 0x63: "☐", 0x72: "✗"},
}


def is_symbol_font(font: str) -> bool:
    return font.lower() in _FONTS


def as_shown(text: str, font: str) -> str:
    """Return the characters that a text shows in a font. In an ordinary font, they are its own."""
    characters = _FONTS.get(font.lower())
    if characters is None:
        return PRIVATE_CODES.sub(UNKNOWN, text.replace(_USUAL_BULLET, "•"))
    shown = []
    for character in text:
        code = ord(character)
        if _PRIVATE_START <= code <= _PRIVATE_START + 0xFF:
            code -= _PRIVATE_START
        if _FIRST_SHOWN <= code <= 0xFF and character != "\xa0":
            shown.append(characters.get(code, UNKNOWN))
        else:
            shown.append(chr(code))
    return "".join(shown)


def symbol(code: int, font: str) -> str:
    """Return the character that a code stands for in a font."""
    if is_symbol_font(font) and code <= 0xFFFF:
        return as_shown(chr(code), font)
    if _FIRST_SHOWN <= code < 0xD800:
        return chr(code)
    return UNKNOWN
