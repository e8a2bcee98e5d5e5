"""Which of CSL's types and variables each of RIS's types and tags stands for."""

_TYPE_TAGS = {
    "article-journal": ("JOUR", "JFULL", "EJOUR", "ABST", "INPR"),
    "article-magazine": ("MGZN",),
    "article-newspaper": ("NEWS",),
    "book": ("BOOK", "EBOOK", "EDBOOK", "SER"),
    "chapter": ("CHAP", "ECHAP"),
    "paper-conference": ("CONF", "CPAPER"),
    "thesis": ("THES",),
    "report": ("RPRT", "GOVDOC"),
    "manuscript": ("UNPB", "UNPD", "MANSCPT"),
    "webpage": ("ELEC", "WEB"),
    "post-weblog": ("BLOG",),
    "dataset": ("DATA", "DBASE", "AGGR"),
    "software": ("COMP",),
    "patent": ("PAT",),
    "entry-encyclopedia": ("ENCYC",),
    "entry-dictionary": ("DICT",),
    "legal_case": ("CASE",),
    "legislation": ("STAT",),
    "bill": ("BILL",),
    "hearing": ("HEAR",),
    "map": ("MAP",),
    "graphic": ("ART", "FIGURE", "CHART"),
    "motion_picture": ("MPCT", "VIDEO"),
    "song": ("SOUND",),
    "musical_score": ("MUSIC",),
    "speech": ("SLIDE",),
    "pamphlet": ("PAMP",),
    "standard": ("STAND",),
    "personal_communication": ("PCOMM", "ICOMM"),
}
TYPES = {tag: csl_type for csl_type, tags in _TYPE_TAGS.items() for tag in tags}
# The variable that each tag gives. Of two tags for one variable, the earlier is used.
VARIABLES = {
    **dict.fromkeys(("TI", "T1", "CT"), "title"),
    **dict.fromkeys(("JF", "T2", "BT", "JO"), "container-title"),
    **dict.fromkeys(("J2", "JA", "J1"), "container-title-short"),
    **dict.fromkeys(("CY", "PP"), "publisher-place"),
    "ST": "title-short",
    "T3": "collection-title",
    "VL": "volume",
    "NV": "number-of-volumes",
    "IS": "issue",
    "PB": "publisher",
    "LA": "language",
    "DB": "archive",
    "DP": "source",
    "AN": "archive_location",
    "CN": "call-number",
}
VARIABLES_OF_TYPE = {
    "article-journal": {**VARIABLES, "C7": "number", "C2": "PMCID"},
    "book": {**VARIABLES, "T2": "collection-title", "BT": "title", "ET": "edition", "SP": "number-of-pages"},
    "chapter": {**VARIABLES, "ET": "edition"},
    "paper-conference": {"C3": "container-title", **VARIABLES},
    "thesis": {**VARIABLES, "M3": "genre", "SP": "number-of-pages"},
    "report": {**VARIABLES, "M3": "genre", "T2": "collection-title", "SN": "number", "M1": "number"},
    "software": {**VARIABLES, "ET": "version"},
    "patent": {**VARIABLES, "SN": "number"},
}
ROLES = {"AU": "author", "A1": "author", "A2": "editor", "ED": "editor", "A3": "collection-editor", "A4": "translator"}
ROLES_OF_TYPE = {
    "BOOK": {**ROLES, "A2": "collection-editor", "A3": "editor"},
    "EDBOOK": {**ROLES, "AU": "editor", "A2": "collection-editor"},
    "THES": {**ROLES, "A3": "contributor"},
}
