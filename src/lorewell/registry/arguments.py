"""The kinds of argument that operations share. Each accepts the forms in which people and models send it."""

import json
import os
import re
import unicodedata
from collections.abc import Mapping
from datetime import date
from typing import Annotated, Any, TypeAlias

from pydantic import AfterValidator, BeforeValidator, Field, ValidationInfo, WithJsonSchema

from lorewell.core.errors import InputError, quote, suggest
from lorewell.core.types import KINDS, MAX_ID_LENGTH, NOW, Kind, fold
from lorewell.registry import unwrapped
from lorewell.text import times

_CONTROL = re.compile(r"[\x00-\x1f\x7f]")
VERSIONED = re.compile(r"(.+)@V\{(-?\d{1,9})\}")
_LONGEST_KEY = 128
_LARGEST_INTEGER = 2**31


def listed(value: object) -> object:
    """One value, where a list of them is expected."""
    value = unwrapped(value)
    return [value] if isinstance(value, str | int | os.PathLike | Mapping) else value


def item_id(text: str) -> str:
    text = unicodedata.normalize("NFC", text.strip())
    if not 0 < len(text) <= MAX_ID_LENGTH or _CONTROL.search(text):
        raise ValueError(f"expected an id of 1 to {MAX_ID_LENGTH:,} characters on one line")
    text = re.sub(r"^\.tag/[^/]+?(?=/|@V\{|$)", lambda match: fold(match[0]), text)  # keys have no case
    return re.sub(r"@P(?=\d+$)", "@p", text)


def writable_id(id: str) -> str:
    if VERSIONED.fullmatch(id):
        raise InputError(f"{quote(id)} names an earlier version, which cannot be changed. Leave out the @V{{...}}.")
    return id


def tag_key(key: object) -> str:
    folded = fold(_tag_text(key))
    if not 0 < len(folded) <= _LONGEST_KEY or _CONTROL.search(folded):
        raise ValueError(f"expected tag keys of 1 to {_LONGEST_KEY} characters on one line")
    return folded


def tag_values(key: str, values: object) -> list[str]:
    """Without blanks, and without values that differ only in case."""
    texts = [_tag_text(value) for value in (values if isinstance(values, list | tuple | set) else [values])]
    if any(len(text) > MAX_ID_LENGTH for text in texts):
        raise ValueError(
            f"expected tag values of at most {MAX_ID_LENGTH:,} characters; longer text belongs in metadata"
        )
    if key == "tag":
        texts = [text.removeprefix("#") for text in texts]
    unique: dict[str, str] = {}
    for text in filter(None, texts):
        unique.setdefault(fold(text), text)
    return list(unique.values())


def kind_named(text: str) -> Kind:
    for kind in KINDS:
        if kind == fold(text):
            return kind
    raise ValueError(f"{quote(text)} is not a kind. {suggest(text, KINDS).rstrip('.')}")


def _own_now(id: str, info: ValidationInfo) -> str:
    """The context is the caller."""
    is_now = id == NOW or id.startswith((f"{NOW}@V{{", f"{NOW}@p"))
    return str(info.context.now) + id.removeprefix(NOW) if is_now and info.context else id


def _tag_text(value: object) -> str:
    if value is None or isinstance(value, bool):
        return {None: "", True: "true", False: "false"}[value]
    if isinstance(value, str | int | float | date):
        return unicodedata.normalize("NFC", str(value).strip())
    raise ValueError("expected each tag to be text or a list of texts")


def _tags(value: object) -> dict[str, list[str]]:
    value = unwrapped(value)
    if isinstance(value, str):
        value = value.split(",")
    if isinstance(value, list | tuple | set):
        value = {"tag": value} if tag_values("tag", value) else {}
    if not isinstance(value, Mapping):
        raise ValueError('expected an object such as {"topic": "api"}, or a list of bare tags')
    tags: dict[str, list[str]] = {}
    for name, values in value.items():
        key = tag_key(name)
        tags[key] = tag_values(key, tags.get(key, []) + tag_values(key, values))
    if "kind" in tags:
        tags["kind"] = [kind_named(text) for text in tags["kind"]]
    return tags


def _words(text: str) -> str:
    if not text.strip():
        raise ValueError("expected some text")
    return text


def _iso(value: object) -> object:
    return value.isoformat() if isinstance(value, date) else value


def _ids(values: object) -> object:
    values = listed(values)
    if not isinstance(values, list | tuple):
        return values
    return [value.get("id") if isinstance(value, Mapping) else value for value in values]


def _kinds(values: object) -> object:
    values = unwrapped(values)
    values = values.split(",") if isinstance(values, str) else values
    return [kind_named(str(value)) for value in values] if isinstance(values, list | tuple) else values


def _paths(values: object) -> object:
    values = listed(values)
    if not isinstance(values, list | tuple):
        return values
    return [os.fspath(value) if isinstance(value, os.PathLike) else value for value in values]


def _one_line(text: str) -> str:
    return unicodedata.normalize("NFC", " ".join(text.split()))


def about(text: str) -> Any:
    """An argument's help."""
    return Field(description=text)


ItemId: TypeAlias = Annotated[str, AfterValidator(item_id), AfterValidator(_own_now), about("An item's id.")]
ItemIds: TypeAlias = Annotated[list[ItemId], BeforeValidator(_ids), about("Ids, or the results of a search.")]
Words: TypeAlias = Annotated[str, AfterValidator(_words)]
Line: TypeAlias = Annotated[str, Field(max_length=2000), AfterValidator(_one_line)]
Name: TypeAlias = Annotated[Line, AfterValidator(_words)]
Limit: TypeAlias = Annotated[int, Field(ge=1, le=_LARGEST_INTEGER), about("The most results to return.")]
Count: TypeAlias = Annotated[int, Field(ge=0, le=_LARGEST_INTEGER)]
Moment: TypeAlias = Annotated[str, BeforeValidator(_iso), AfterValidator(times.parse_moment)]
Bound: TypeAlias = Annotated[str, BeforeValidator(_iso), AfterValidator(times.parse_bound)]
Kinds: TypeAlias = Annotated[list[Kind], BeforeValidator(_kinds), about("Only items of these kinds.")]
Cites: TypeAlias = Annotated[
    Annotated[list[Annotated[Name, Field(max_length=1200)]], Field(max_length=100)] | None,
    BeforeValidator(listed),
    about(
        "What it rests on: src/auth.py::refresh, src/auth.py:10-20, ID#Heading or an id. If that changes, it is stale."
    ),
]
Sources: TypeAlias = Annotated[list[Words], BeforeValidator(_paths), Field(min_length=1)]
Project: TypeAlias = Annotated[Line, about('A project; "*" for all of them, "" for none.')]
IntoProject: TypeAlias = Annotated[Line | None, about('The project to file under; "" for none.')]
Tags: TypeAlias = Annotated[
    dict[str, list[str]],
    BeforeValidator(_tags),
    WithJsonSchema({"type": "object"}),
    about('Keys with a value or a list of values, such as {"topic": "api"}.'),
]
Dimensions: TypeAlias = Annotated[
    list[str], BeforeValidator(lambda value: _tags(value).get("tag", [])), about("Values for the tag dimension.")
]
Bias: TypeAlias = Annotated[
    dict[ItemId, Annotated[float, Field(ge=0, allow_inf_nan=False)]],
    BeforeValidator(unwrapped),
    about("A factor for the score of each id; 0 leaves the item out."),
]


def _json_object(value: dict[str, Any]) -> dict[str, Any]:
    try:
        return dict(json.loads(json.dumps(value)))
    except (TypeError, RecursionError):
        raise ValueError("expected an object that JSON can carry") from None


JsonObject: TypeAlias = Annotated[dict[str, Any], BeforeValidator(unwrapped), AfterValidator(_json_object)]

TargetId: TypeAlias = Annotated[ItemId, about("The item; in a flow, its target by default.")]

Question: TypeAlias = Annotated[Words, about("What to look for, in any words. Put exact text in double quotes.")]
Since: TypeAlias = Annotated[Bound | None, about("Only items updated since this date, or within a duration like P7D.")]
Until: TypeAlias = Annotated[Bound | None, about("Only items updated before this date, or before a duration ago.")]

RunId = Annotated[Words, about("A run's id.")]
