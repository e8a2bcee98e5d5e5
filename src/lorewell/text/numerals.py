"""Writing numbers in letters, Roman numerals and the other ways that lists and columns are counted."""

import string

_ROMAN_VALUES = (1000, 900, 500, 400, 100, 90, 50, 40, 10, 9, 5, 4, 1)
_ROMAN_SIGNS = ("M", "CM", "D", "CD", "C", "XC", "L", "XL", "X", "IX", "V", "IV", "I")
_LARGEST_SPELT = 3999
_RUSSIAN = "абвгдежзиклмнопрстуфхцчшщыэюя"
_ALPHABETS = {
    "lowerLetter": string.ascii_lowercase,
    "upperLetter": string.ascii_uppercase,
    "russianLower": _RUSSIAN,
    "russianUpper": _RUSSIAN.upper(),
    "chicago": "*†‡§",
    "ganada": "가나다라마바사아자차카타파하",
}
# Ways that have a sign or a word for each of the first numbers. Later numbers are written in digits.
_SEQUENCES = {
    "decimalEnclosedCircle": list("①②③④⑤⑥⑦⑧⑨⑩⑪⑫⑬⑭⑮⑯⑰⑱⑲⑳"),
    "decimalEnclosedCircleChinese": list("①②③④⑤⑥⑦⑧⑨⑩"),
    "ideographTraditional": list("甲乙丙丁戊己庚辛壬癸"),
    "aiueoFullWidth": list("アイウエオカキクケコサシスセソタチツテト"),
    "hebrew1": list("אבגדהוזחטי"),
    "cardinalText": "One Two Three Four Five Six Seven Eight Nine Ten Eleven Twelve".split(),  # noqa: SIM905
    "ordinalText": "First Second Third Fourth Fifth Sixth Seventh Eighth Ninth Tenth Eleventh Twelfth".split(),  # noqa: SIM905
}
_CHINESE_WAYS = ("chineseCounting", "chineseCountingThousand", "japaneseCounting", "taiwaneseCountingThousand")
_CHINESE_DIGITS = ("", "一", "二", "三", "四", "五", "六", "七", "八", "九")


def numeral(number: int, way: str) -> str:
    """Write a number in a way that has Word's name for it, such as `lowerRoman`. An unknown way gives digits."""
    if way in ("none", "bullet"):
        return ""
    if way == "decimalZero":
        return f"{number:02}"
    if not 1 <= number <= _LARGEST_SPELT:
        return str(number)
    if way == "upperRoman":
        return _roman(number)
    if way == "lowerRoman":
        return _roman(number).lower()
    if way == "ordinal":
        return _ordinal(number)
    if way in _ALPHABETS:  # after z come aa, bb and cc
        rounds, index = divmod(number - 1, len(_ALPHABETS[way]))
        return _ALPHABETS[way][index] * (rounds + 1)
    if number <= len(_SEQUENCES.get(way, ())):
        return _SEQUENCES[way][number - 1]
    if way in _CHINESE_WAYS and number < 100:
        return _chinese(number)
    return str(number)


def column_letters(number: int) -> str:
    """Write a number from 1 up as a sheet's columns and a page's lists are lettered: after z come aa, ab and ac."""
    letters = ""
    while number:
        number, index = divmod(number - 1, len(string.ascii_lowercase))
        letters = string.ascii_lowercase[index] + letters
    return letters


def _roman(number: int) -> str:
    signs = []
    for value, sign in zip(_ROMAN_VALUES, _ROMAN_SIGNS, strict=True):
        count, number = divmod(number, value)
        signs.append(sign * count)
    return "".join(signs)


def _ordinal(number: int) -> str:
    if number % 100 in (11, 12, 13):
        return f"{number}th"
    ending = {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{ending}"


def _chinese(number: int) -> str:
    tens, ones = divmod(number, 10)
    if tens == 0:
        return _CHINESE_DIGITS[ones]
    if tens == 1:
        return f"十{_CHINESE_DIGITS[ones]}"
    return f"{_CHINESE_DIGITS[tens]}十{_CHINESE_DIGITS[ones]}"
