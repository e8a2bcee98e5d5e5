"""The types of argument that operations share. Each accepts the forms in which people and models send it.

The functions here that raise `ValueError` are validators: the registry turns that into a message about the argument.
"""

import base64
import json
import os
import re
import unicodedata
from collections.abc import Mapping
from datetime import date
from typing import Annotated, Any, Literal, TypeAlias

from pydantic import AfterValidator, BeforeValidator, Field, ValidationInfo, WithJsonSchema

from lorewell.core.errors import InputError, quote, suggest
from lorewell.core.types import KINDS, MAX_ID_LENGTH, NOW, Kind, fold
from lorewell.registry.validation import from_json_text
from lorewell.text import times

VERSIONED = re.compile(r"(.+)@V\{(-?\d{1,9})\}")
"""The id of an earlier version. Its groups are the item's id and the version's offset."""

_CONTROL = re.compile(r"[\x00-\x1f\x7f]")
_TAG_SPEC_KEY = re.compile(r"^\.tag/[^/]+?(?=/|@V\{|$)")
_UPPER_CASE_PART_MARK = re.compile(r"@P(?=\d+$)")
_LONGEST_KEY = 128
_LONGEST_LINE = 2000
_LONGEST_CITATION = 4000
_MOST_CITATIONS = 100
_MOST_FILE_FILTERS = 50
_MOST_SOURCE_GROUPS = 50
_LONGEST_GLOB = 500
_LARGEST_INTEGER = 2**31


def about(text: str) -> Any:
    """Give an argument its help, as in `Annotated[str, about("...")]`."""
    return Field(description=text)


def listed(value: object) -> object:
    """Wrap a single value in a list, where a list is expected. Anything else is left for pydantic to judge."""
    value = from_json_text(value)
    if isinstance(value, str | int | os.PathLike | Mapping):
        return [value]
    return value


def item_id(text: str) -> str:
    """Return an id in its canonical spelling, or raise `ValueError` if the text cannot be an id."""
    text = unicodedata.normalize("NFC", text.strip())
    if not 0 < len(text) <= MAX_ID_LENGTH or _CONTROL.search(text):
        raise ValueError(f"expected an id of 1 to {MAX_ID_LENGTH:,} characters on one line")
    text = _TAG_SPEC_KEY.sub(lambda match: fold(match[0]), text)  # keys have no case
    return _UPPER_CASE_PART_MARK.sub("@p", text)


def writable_id(id: str) -> str:
    """Return an id, unless it names an earlier version, which is refused."""
    if VERSIONED.fullmatch(id):
        raise InputError(f"{quote(id)} names an earlier version, which cannot be changed. Leave out the @V{{...}}.")
    return id


def tag_key(key: object) -> str:
    """Return a tag's key with its case folded, or raise `ValueError` if it cannot be a key."""
    folded = fold(_tag_text(key))
    if not 0 < len(folded) <= _LONGEST_KEY or _CONTROL.search(folded):
        raise ValueError(f"expected tag keys of 1 to {_LONGEST_KEY} characters on one line")
    return folded


def tag_values(key: str, values: object) -> list[str]:
    """Return one value or several as a list of texts, without blanks and without those that differ only in case.

    A bare tag, whose key is `tag`, loses its leading `#`.
    """
    given = values if isinstance(values, list | tuple | set) else [values]
    texts = [_tag_text(value) for value in given]
    first_spellings: dict[str, str] = {}
    for text in texts:
        if len(text) > MAX_ID_LENGTH:
            raise ValueError(
                f"expected tag values of at most {MAX_ID_LENGTH:,} characters; longer text belongs in metadata"
            )
        if key == "tag":
            text = text.removeprefix("#")
        if text:
            first_spellings.setdefault(fold(text), text)
    return list(first_spellings.values())


def kind_named(text: str) -> Kind:
    """Return the kind of item that a text names in any case, or raise `ValueError`."""
    for kind in KINDS:
        if kind == fold(text):
            return kind
    raise ValueError(f"{quote(text)} is not a kind. {suggest(text, KINDS).rstrip('.')}")


def _callers_own_now(id: str, info: ValidationInfo) -> str:
    """Point the id `now`, and those of its versions and parts, at the caller's own such item."""
    context = info.context
    means_now = id == NOW or id.startswith((f"{NOW}@V{{", f"{NOW}@p"))
    if means_now and context:
        return str(context.caller.now) + id.removeprefix(NOW)
    return id


def _id_of_file(name: str, info: ValidationInfo) -> str:
    """Turn a file's path, or any other of its names, into its id."""
    if info.context is None:
        return name
    return str(info.context.item_id(name))


def _id_of_whole_file(name: str, info: ValidationInfo) -> str:
    """Turn a file's whole path into its id."""
    if info.context is None:
        return name
    return str(info.context.item_id(name, whole_path=True))


def _tag_text(value: object) -> str:
    """Spell a scalar as the text of a tag. None is the empty text."""
    if value is None:
        return ""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, str | int | float | date):
        return unicodedata.normalize("NFC", str(value).strip())
    raise ValueError("expected each tag to be text or a list of texts")


def _tag_map(value: object) -> dict[str, list[str]]:
    """Read tags from an object, a list of bare tags, or bare tags with commas between them."""
    value = from_json_text(value)
    if isinstance(value, str):
        value = value.split(",")
    if isinstance(value, list | tuple | set):
        if not tag_values("tag", value):
            return {}
        value = {"tag": value}
    if not isinstance(value, Mapping):
        raise ValueError('expected an object such as {"topic": "api"}, or a list of bare tags')

    tags: dict[str, list[str]] = {}
    for name, values in value.items():
        key = tag_key(name)
        earlier = tags.get(key, [])  # two spellings of a key are one key
        tags[key] = tag_values(key, earlier + tag_values(key, values))
    if "kind" in tags:
        tags["kind"] = [kind_named(text) for text in tags["kind"]]
    return tags


def _bare_tags(value: object) -> list[str]:
    """Read a list of bare tags from any form that `Tags` accepts."""
    return _tag_map(value).get("tag", [])


def _not_blank(text: str) -> str:
    if not text.strip():
        raise ValueError("expected some text")
    return text


def _one_line(text: str) -> str:
    """Turn each stretch of white space into one space, and normalise the Unicode."""
    return unicodedata.normalize("NFC", " ".join(text.split()))


def _date_as_text(value: object) -> object:
    if isinstance(value, date):
        return value.isoformat()
    return value


def _id_list(values: object) -> object:
    """Accept one id for a list of them, and a search's hit in place of its id."""
    values = listed(values)
    if not isinstance(values, list | tuple):
        return values
    ids = []
    for value in values:
        if isinstance(value, Mapping):
            ids.append(value.get("id"))
        else:
            ids.append(value)
    return ids


def _kind_list(values: object) -> object:
    """Read kinds from a list, or from a text with commas between them."""
    values = from_json_text(values)
    if isinstance(values, str):
        values = values.split(",")
    if not isinstance(values, list | tuple):
        return values
    return [kind_named(str(value)) for value in values]


def word_list(values: object) -> object:
    """Read words from a list, or from a text with commas between them."""
    values = from_json_text(values)
    if isinstance(values, str):
        return [word.strip() for word in values.split(",") if word.strip()]
    return values


def _path_list(values: object) -> object:
    """Accept one path for a list of them, and a `Path` in place of its text."""
    values = listed(values)
    if not isinstance(values, list | tuple):
        return values
    return [_path_as_text(value) for value in values]


def _path_as_text(value: object) -> object:
    """Accept a `Path` in place of its text."""
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    return value


def _json_object(value: dict[str, Any]) -> dict[str, Any]:
    """Return a copy of an object as JSON would give it back, or raise `ValueError` if JSON cannot carry it."""
    try:
        return dict(json.loads(json.dumps(value)))
    except (TypeError, RecursionError):
        raise ValueError("expected an object that JSON can carry") from None


def _from_base64(value: object) -> bytes:
    """Decode base64 text, which may be broken into lines."""
    problem = "expected bytes written in base64"
    if not isinstance(value, str):
        raise ValueError(problem)
    try:
        return base64.b64decode("".join(value.split()), validate=True)
    except ValueError:
        raise ValueError(problem) from None


LiteralId: TypeAlias = Annotated[str, AfterValidator(item_id), AfterValidator(_callers_own_now), about("An item's id.")]
"""An id that is taken as it is spelt, since it may be one for a new item."""
ItemId: TypeAlias = Annotated[LiteralId, AfterValidator(_id_of_file), about("An item's id, or a file's path.")]
WholeId: TypeAlias = Annotated[LiteralId, AfterValidator(_id_of_whole_file), about("An id, or a file's whole path.")]
"""For what cannot be undone, where a near miss must not hit a file."""
PlaceId: TypeAlias = LiteralId
"""A name that may end in a place, such as `::refresh`. The operation resolves it with `Context.item_and_place`."""
PlaceIds: TypeAlias = Annotated[list[PlaceId], BeforeValidator(_id_list)]
ItemIds: TypeAlias = Annotated[list[ItemId], BeforeValidator(_id_list), about("Ids, or the results of a search.")]
Words: TypeAlias = Annotated[str, AfterValidator(_not_blank)]
Line: TypeAlias = Annotated[str, Field(max_length=_LONGEST_LINE), AfterValidator(_one_line)]
Name: TypeAlias = Annotated[Line, AfterValidator(_not_blank)]
Limit: TypeAlias = Annotated[int, Field(ge=1, le=_LARGEST_INTEGER), about("The most results to return.")]
Count: TypeAlias = Annotated[int, Field(ge=0, le=_LARGEST_INTEGER)]
Moment: TypeAlias = Annotated[str, BeforeValidator(_date_as_text), AfterValidator(times.parse_moment)]
Bound: TypeAlias = Annotated[str, BeforeValidator(_date_as_text), AfterValidator(times.parse_bound)]
Kinds: TypeAlias = Annotated[list[Kind], BeforeValidator(_kind_list), about("Only these kinds.")]
_CitedPlace: TypeAlias = Annotated[
    str, Field(max_length=_LONGEST_CITATION), AfterValidator(_one_line), AfterValidator(_not_blank)
]
Cites: TypeAlias = Annotated[
    Annotated[list[_CitedPlace], Field(max_length=_MOST_CITATIONS)] | None,
    BeforeValidator(listed),
    about('What it rests on: ID, PATH::symbol, PATH:10-20, ID#Heading or ID#"quote".'),
]
Sources: TypeAlias = Annotated[list[Words], BeforeValidator(_path_list), Field(min_length=1)]
PathText: TypeAlias = Annotated[Words, BeforeValidator(_path_as_text)]
Project: TypeAlias = Annotated[Line, about('"*" for all, "" for none.')]
IntoProject: TypeAlias = Annotated[Line | None, about('Where it goes; "" for none.')]
Tags: TypeAlias = Annotated[
    dict[str, list[str]],
    BeforeValidator(_tag_map),
    WithJsonSchema({"type": "object"}),
    about('Such as {"topic": "api"}; a value may be a list.'),
]
TagFilters: TypeAlias = Annotated[Tags, about('Such as {"topic": "api", "year": ">=2003"}.')]
SourceIds: TypeAlias = Annotated[ItemIds, about("Only these: ids, paths or @keys.")]
_SOME_GROUPS = Field(min_length=1, max_length=_MOST_SOURCE_GROUPS)
Folders: TypeAlias = Annotated[list[PathText], _SOME_GROUPS, BeforeValidator(_path_list), about("Only their files.")]
CollectionNames: TypeAlias = Annotated[list[Name], _SOME_GROUPS, BeforeValidator(listed), about("Only their works.")]
Dimensions: TypeAlias = Annotated[list[str], BeforeValidator(_bare_tags), about("Values for the tag dimension.")]
Bias: TypeAlias = Annotated[
    dict[ItemId, Annotated[float, Field(ge=0, allow_inf_nan=False)]],
    BeforeValidator(from_json_text),
    about("A factor for the score of each id; 0 leaves the item out."),
]
JsonObject: TypeAlias = Annotated[dict[str, Any], BeforeValidator(from_json_text), AfterValidator(_json_object)]

TargetId: TypeAlias = Annotated[ItemId, about("The item; in a flow, its target by default.")]

Question: TypeAlias = Annotated[Words, about("Any words. Put a phrase in double quotes.")]
Since: TypeAlias = Annotated[Bound | None, about("Updated since this date, or within a duration like P7D.")]
Until: TypeAlias = Annotated[Bound | None, about("Updated before this date, or before a duration ago.")]
_FileFilter: TypeAlias = Annotated[
    list[Annotated[Words, Field(max_length=_LONGEST_GLOB)]], Field(max_length=_MOST_FILE_FILTERS)
]
Paths: TypeAlias = Annotated[_FileFilter, BeforeValidator(_path_list), about("Globs: src/**/*.py, !tests.")]
CodeLanguages: TypeAlias = Annotated[_FileFilter, BeforeValidator(word_list), about("Such as python.")]
FileTypes: TypeAlias = Annotated[_FileFilter, BeforeValidator(word_list), about("Such as pdf.")]
MatchMode: TypeAlias = Annotated[Literal["words", "exact", "regex"], about("exact and regex give lines, as grep does.")]
Outline: TypeAlias = Annotated[bool, about("Only list its symbols or headings.")]
RunId: TypeAlias = Annotated[Words, about("A run's id.")]
Base64: TypeAlias = Annotated[
    bytes, BeforeValidator(_from_base64), WithJsonSchema({"type": "string", "contentEncoding": "base64"})
]
