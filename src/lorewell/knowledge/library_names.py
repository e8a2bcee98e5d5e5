"""Names that a language, a database or a well-known library gives. An error about one has its own cause and fix."""

import re
import sys

_BUILT_IN = re.compile(
    r"(?:std|core|alloc|java|javax|builtins)(?:\.|::).*|[iuf](?:8|16|32|64|128|size)|u?int\d*(?:_t)?|float\d*|size_t"
    r"|(?i:none(?:type)?|null|nil|undefined|true|false|self|this|void|any|unknown|never|object|bool(?:ean)?|str(?:ing)?"
    r"|char|bytes?|integer|long|double|number|list|dict|tuple|set|map|hashmap|array(?:list)?|vec|option|result|promise)"
    r"|window|document|navigator|localStorage|process|require|module|exports|__dirname|fetch|Buffer|global|React"
    r"|describe|it|test|expect|jest|main|printf|malloc"
)
_IMPORTED = (
    "np pd plt sns tf torch numpy pandas requests pytest yaml"  # Python's best-known packages
    " Path Optional Union Callable Decimal Enum dataclass defaultdict timedelta partial xrange unicode raw_input"
    " fs path url util crypto child_process axios express useState useEffect"  # JavaScript
    " fmt strings strconv errors context log sync sort bufio filepath ioutil regexp slices maps rand atomic"  # Go
    " PATH_MAX INT_MAX EOF errno stdin stdout stderr cout cin endl"  # C and C++
)
_CLASSES = re.compile(r"'(?:DataFrame|Series|numpy\.\w+|Tensor|Engine|Flask|PosixPath|WindowsPath)' object")
_DATABASE_OBJECTS = re.compile(r"(?i)pg_\w+|vector|halfvec|citext|hstore|ltree|geometry|geography|g(?:in|ist)_trgm_ops")
_DATABASE_FUNCTIONS = re.compile(
    r"(?i)(?:uuid|gen_random|pgp|st|jsonb?|array|regexp|to|date)_\w+|uuidv\d|crypt|gen_salt|digest|hmac"
    r"|(?:word_)?similarity|unaccent|levenshtein|soundex|crosstab|dblink|create_hypertable|time_bucket"
    r"|round|sum|avg|min|max|lower|upper|length|ifnull|nvl|group_concat|datediff|getdate|strftime|year|month"
)


def is_built_in(name: str) -> bool:
    """Say whether a name is a language's or its runtime's own, such as `NoneType`, `window` or `i32`."""
    return bool(_BUILT_IN.fullmatch(name))


def has_library_object(line: str) -> bool:
    """Say whether an error is about an object of a well-known library, whose attributes are then the library's too."""
    return bool(_CLASSES.search(line))


def needs_import(name: str) -> bool:
    """Say whether an undefined name only lacks its import, as a standard module's does: `os`, `np`, `fmt`."""
    first = name.partition(".")[0]
    return first in sys.stdlib_module_names or first in _IMPORTED.split()


def is_from_database(name: str, *, is_function: bool) -> bool:
    """Say whether a name is a database's or a well-known extension's, such as `uuid_generate_v4` or `citext`."""
    without_schema = name.rpartition(".")[2]
    if is_function and _DATABASE_FUNCTIONS.fullmatch(without_schema):
        return True
    return bool(_DATABASE_OBJECTS.fullmatch(without_schema))
