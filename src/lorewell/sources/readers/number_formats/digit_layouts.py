"""Filling the places for digits in a number format: decimals, percentages, exponents and fractions."""

from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction

from lorewell.sources.readers.number_formats.format_codes import CodePiece, PieceKind

_ROUNDING = Context(prec=1000, rounding=ROUND_HALF_UP)  # enough for the largest float with the longest code
_UNUSED_PLACE = {"0": "0", "#": "", "?": ""}


class DigitLayout:
    """A section of a format code that has places for digits."""

    def __init__(self, pieces: list[CodePiece]) -> None:
        self._is_grouped = False
        self._scale = 2 * sum(piece.is_mark("%") for piece in pieces)
        self._pieces = self._without_commas(pieces)
        self._slash = _fraction_slash(self._pieces)

        mantissa = self._pieces
        self._exponent: list[CodePiece] = []
        for index, piece in enumerate(self._pieces):
            if piece.kind is PieceKind.EXPONENT:
                mantissa = self._pieces[:index]
                self._exponent = self._pieces[index:]
                break
        point = next((index for index, piece in enumerate(mantissa) if piece.is_mark(".")), len(mantissa))
        self._whole = mantissa[:point]
        self._decimals = mantissa[point:]
        self._last_place = Decimal(1).scaleb(-_count_places(self._decimals))

    def show(self, value: float) -> str:
        """Show a number without its sign."""
        number = as_decimal(abs(value)).scaleb(self._scale)
        if self._slash is not None:
            return self._show_fraction(Fraction(number), self._slash)
        if self._exponent:
            return self._show_with_exponent(number)
        return self._show_decimal(number)

    def _without_commas(self, pieces: list[CodePiece]) -> list[CodePiece]:
        """Take out the commas that follow a place. Between places one groups the digits; after them it means 1000."""
        kept: list[CodePiece] = []
        for index, piece in enumerate(pieces):
            if not (piece.is_mark(",") and kept and kept[-1].kind is PieceKind.DIGIT):
                kept.append(piece)
            elif index + 1 < len(pieces) and pieces[index + 1].kind is PieceKind.DIGIT:
                self._is_grouped = True
            else:
                self._scale -= 3
        return kept

    def _show_decimal(self, number: Decimal) -> str:
        whole, _, decimals = f"{_ROUNDING.quantize(number, self._last_place):f}".partition(".")
        shown = _fill_whole(self._whole, whole.lstrip("0"), is_grouped=self._is_grouped)
        after = _fill_decimals(self._decimals, decimals.rstrip("0"))
        if _count_places(self._decimals) and not after[1:2].isdecimal():  # a point with no digit after it
            after = after[1:]
        return shown + after

    def _show_with_exponent(self, number: Decimal) -> str:
        """Show a number with an exponent. With several places before the point, that is a multiple of their count."""
        step = max(_count_places(self._whole), 1)
        power = number.adjusted() // step * step if number else 0
        if _ROUNDING.quantize(number.scaleb(-power), self._last_place) >= 10**step:
            power += step
        letter = self._exponent[0].text[0]
        sign = self._exponent[0].text[1]
        if power < 0:
            sign = "-"
        elif sign == "-":
            sign = ""
        digits = _fill_whole(self._exponent[1:], str(abs(power)))
        return self._show_decimal(number.scaleb(-power)) + letter + sign + digits

    def _show_fraction(self, number: Fraction, slash: int) -> str:
        """Show the nearest fraction that the places allow, after the whole number if there are places for that."""
        start = slash
        while start and self._pieces[start - 1].kind is PieceKind.DIGIT:
            start -= 1
        end = slash + 1
        while end < len(self._pieces) and _is_in_denominator(self._pieces[end]):
            end += 1
        before = self._pieces[:start]
        after = "".join(piece.text for piece in self._pieces[end:])

        places = "".join(piece.text for piece in self._pieces[slash + 1 : end])
        if places.isdecimal() and int(places):
            denominator = int(places)
        else:
            denominator = number.limit_denominator(10 ** len(places) - 1).denominator
        numerator = int(number * denominator + Fraction(1, 2))
        if not _count_places(before):
            return f"{_fill_whole(before, '')}{numerator}/{denominator}{after}"
        whole, numerator = divmod(numerator, denominator)
        if not numerator:
            return _fill_whole(before, str(whole), is_grouped=self._is_grouped).rstrip(" -") + after
        shown = _fill_whole(before, str(whole).lstrip("0"), is_grouped=self._is_grouped)
        return f"{shown}{numerator}/{denominator}{after}"


def as_decimal(value: float) -> Decimal:
    """Return the number that a float stands for: 2.675, and not the 2.67499… that is nearest to it in binary."""
    if value % 1 == 0:
        return Decimal(repr(value)).normalize()
    return Decimal(f"{value:.15g}")


def _count_places(pieces: list[CodePiece]) -> int:
    return sum(piece.kind is PieceKind.DIGIT for piece in pieces)


def _fraction_slash(pieces: list[CodePiece]) -> int | None:
    """Return the index of the slash between a numerator and a denominator, if there is one."""
    for index in range(1, len(pieces) - 1):
        follows_place = pieces[index - 1].kind is PieceKind.DIGIT
        if pieces[index].is_mark("/") and follows_place and _is_in_denominator(pieces[index + 1]):
            return index
    return None


def _is_in_denominator(piece: CodePiece) -> bool:
    return piece.kind is PieceKind.DIGIT or piece.text.isdecimal()


def _fill_whole(pieces: list[CodePiece], digits: str, *, is_grouped: bool = False) -> str:
    """Put a whole number's digits in their places from the right. The first place takes all that are left."""
    places = [index for index, piece in enumerate(pieces) if piece.kind is PieceKind.DIGIT]
    texts = [piece.text for piece in pieces]
    if not places:
        return "".join(texts) + digits
    for index in reversed(places):
        texts[index] = digits[-1:] or _UNUSED_PLACE[texts[index]]
        digits = digits[:-1]
    texts[places[0]] = digits + texts[places[0]]
    if is_grouped:
        digits = "".join(texts[index] for index in places)
        groups = [digits[max(end - 3, 0) : end] for end in range(len(digits), 0, -3)]
        texts[places[0] : places[-1] + 1] = [",".join(reversed(groups))]
    return "".join(texts)


def _fill_decimals(pieces: list[CodePiece], digits: str) -> str:
    """Put the digits after the point in their places from the left."""
    texts = []
    for piece in pieces:
        if piece.kind is PieceKind.DIGIT:
            texts.append(digits[:1] or _UNUSED_PLACE[piece.text])
            digits = digits[1:]
        else:
            texts.append(piece.text)
    return "".join(texts)
