"""The names of months and days, for a date whose format names a language."""

import locale
import re
from dataclasses import dataclass


@dataclass(frozen=True, kw_only=True)
class CalendarNames:
    """The months from January and the days from Monday in one language, with spaces between them."""

    months: str
    short_months: str
    days: str
    short_days: str


_BY_LANGUAGE = {
    "en": CalendarNames(
        months="January February March April May June July August September October November December",
        short_months="Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec",
        days="Monday Tuesday Wednesday Thursday Friday Saturday Sunday",
        short_days="Mon Tue Wed Thu Fri Sat Sun",
    ),
    "de": CalendarNames(
        months="Januar Februar März April Mai Juni Juli August September Oktober November Dezember",
        short_months="Jan Feb Mrz Apr Mai Jun Jul Aug Sep Okt Nov Dez",
        days="Montag Dienstag Mittwoch Donnerstag Freitag Samstag Sonntag",
        short_days="Mo Di Mi Do Fr Sa So",
    ),
    "es": CalendarNames(
        months="enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre",
        short_months="ene feb mar abr may jun jul ago sep oct nov dic",
        days="lunes martes miércoles jueves viernes sábado domingo",
        short_days="lun mar mié jue vie sáb dom",
    ),
    "fr": CalendarNames(
        months="janvier février mars avril mai juin juillet août septembre octobre novembre décembre",
        short_months="janv. févr. mars avr. mai juin juil. août sept. oct. nov. déc.",
        days="lundi mardi mercredi jeudi vendredi samedi dimanche",
        short_days="lun. mar. mer. jeu. ven. sam. dim.",
    ),
    "it": CalendarNames(
        months="gennaio febbraio marzo aprile maggio giugno luglio agosto settembre ottobre novembre dicembre",
        short_months="gen feb mar apr mag giu lug ago set ott nov dic",
        days="lunedì martedì mercoledì giovedì venerdì sabato domenica",
        short_days="lun mar mer gio ven sab dom",
    ),
    "nl": CalendarNames(
        months="januari februari maart april mei juni juli augustus september oktober november december",
        short_months="jan feb mrt apr mei jun jul aug sep okt nov dec",
        days="maandag dinsdag woensdag donderdag vrijdag zaterdag zondag",
        short_days="ma di wo do vr za zo",
    ),
    "pt": CalendarNames(
        months="janeiro fevereiro março abril maio junho julho agosto setembro outubro novembro dezembro",
        short_months="jan fev mar abr mai jun jul ago set out nov dez",
        days="segunda-feira terça-feira quarta-feira quinta-feira sexta-feira sábado domingo",
        short_days="seg ter qua qui sex sáb dom",
    ),
}


def in_language(language: str) -> CalendarNames:
    """Return the names in a language that is given by its Windows id in hexadecimal or its tag, or else in English."""
    tag = language
    if re.fullmatch(r"[0-9A-Fa-f]{3,8}", language):
        tag = locale.windows_locale.get(int(language, 16) & 0xFFFF, "")
    return _BY_LANGUAGE.get(tag[:2].lower(), _BY_LANGUAGE["en"])
