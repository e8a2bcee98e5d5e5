"""The commonest words of the languages that are written in Latin letters and have a stemmer.

A word that is also usual in English prose or in code is left out of the other languages' lists, and one that is common
in another language is left out of the English one.
"""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


ENGLISH = _words(
    "the and with that this these those from they them their there you your it its it's not but or if when which what "
    "who why how where while been were would should could cannot can't don't doesn't does did into about than then "
    "after before because only our she his some any each other must of"
)

ENGLISH_OR_OTHER = _words("a an as at be by can do for had has have i in is no on so to was we will are")
"""Words that are common in English, and in some other language too."""

NAME_PARTICLES = _words("al bin da das de del della den der di do dos du el la le los ten ter van von y zu")
"""The small words within people's names."""

OTHER_LANGUAGES = {
    "basque": _words("eta ez da dira du dute bat ere dago daude baina edo hau hori izan egin behar ezin zen ari dut"),
    "catalan": _words("el els la les de del dels una amb que per és en ha pot més aquest aquesta als però són hi al"),
    "czech": _words("je se na že ve ze pro jako ale nebo jsou není jsem byl byla bude při od po za který které také"),
    "danish": _words("og er det den til af ikke på med som en et der kan har jeg vi skal fra eller blev efter hvad"),
    "dutch": _words("de het een en van niet dat op te zijn voor met ik je er naar ook maar wordt worden geen bij kan"),
    "esperanto": _words("la kaj estas de en al ne por kun ke mi vi li ŝi ili ni tiu kiu sed aŭ estis povas ĉi ĉu el"),
    "estonian": _words("ja ei et kui ka oli ning või aga mis ole seda oma kas siis veel kes saa ta ma nad"),
    "finnish": _words("ja ei että oli se hän kun mutta tai ovat ole myös kuin tämä joka jos niin voi minä kanssa vain"),
    "french": _words(
        "le la les de des du un une et est en que qui dans pour pas sur au aux avec ce cette il elle ne je nous vous "
        "sont ou être à"
    ),
    "german": _words(
        "der die das und ist nicht ein eine einen einem einer den dem des im zu zum zur mit von für auf ich wir sie es "
        "sich sind wird werden auch oder aber bei nach aus kann noch wie wurde"
    ),
    "hungarian": _words("az és hogy nem egy van volt meg de csak már vagy ez azt még kell nincs lesz lehet vannak"),
    "indonesian": _words(
        "yang dan di ke dari ini itu untuk dengan tidak ada adalah akan pada dalam saya kami atau bisa dapat sudah tak"
    ),
    "irish": _words("agus na ar ag tá bhí ní sa le ach nó sé sí mé atá níl seo ina leis chun den"),
    "italian": _words("il lo la gli le di del della dei che è un una per con non sono nel nella alla si ma più da al"),
    "lithuanian": _words("ir yra kad su iš į bet ar tai buvo kaip nėra jis ji mes apie arba tik nuo prie aš"),
    "norwegian": _words("og er det den til av ikke på med som en et å kan har jeg vi skal fra eller ble etter hva"),
    "polish": _words("się nie na że jest w z od po dla jak ale lub czy są tak przez być oraz tego może za"),
    "portuguese": _words("o de da dos das em um uma que não é para com na ao por se mais foi são está eu você ou pelo"),
    "romanian": _words("și şi de la în cu nu este sunt un pe din pentru că să se mai al sau fost ale acest poate"),
    "serbian": _words("je se na da su za od sa ne nije ali ili kao što šta koji koja će sam smo iz biti može u"),
    "sesotho": _words("le ho ka ea ba ke ha sa tse hore empa kapa bona bana batho haholo joalo jwalo ena tsa"),
    "spanish": _words(
        "el la los las de del un una y que en es por para con se su al lo más pero está son muy este esta hay puede"
    ),
    "swedish": _words("och är det den till av inte på med som en ett att kan har jag vi ska från eller för om"),
    "turkish": _words("ve bir bu için ile de da değil çok daha olarak gibi ama veya yok şu olan sonra kadar"),
}
