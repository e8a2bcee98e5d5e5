"""The types in `lorewell.results` say what the operations really return."""

from dataclasses import is_dataclass
from enum import Enum
from types import UnionType
from typing import Literal, Union, get_args, get_origin, get_type_hints, is_typeddict

import pytest

from lorewell import Lorewell, results

OPERATION_OF_METHOD = {"put": "put", "add": "add", "get": "get", "find": "find", "ask": "rag_query"}


def json_shape(annotation):
    """Describe a type so that a dataclass and a TypedDict are equal if they give the same JSON."""
    origin = get_origin(annotation)
    if is_dataclass(annotation) or is_typeddict(annotation):
        return {name: json_shape(inner) for name, inner in get_type_hints(annotation).items()}
    if origin is Literal:
        return set(get_args(annotation))
    if origin in (Union, UnionType):
        return [json_shape(choice) for choice in get_args(annotation)]
    if origin:
        return origin, [json_shape(inner) for inner in get_args(annotation)]
    if issubclass(annotation, Enum):
        return {member.value for member in annotation}
    return annotation


@pytest.mark.parametrize("method", OPERATION_OF_METHOD)
def test_a_method_is_typed_as_its_operation_is(method, kb, inside):
    declared = get_type_hints(getattr(Lorewell, method))["return"]
    operation = inside(kb).registry[OPERATION_OF_METHOD[method]]
    assert declared.__name__ in results.__all__
    assert json_shape(declared) == json_shape(operation.results[0])


def test_results_are_plain_dictionaries_with_the_declared_keys(kb, write):
    replies = {
        results.PutResult: kb.put("Quinces keep until March.", id="quinces"),
        results.AddResult: kb.add(write({"pears.md": "Pears do not."})),
        results.GetResult: kb.get("quinces"),
        results.FindResult: kb.find("quinces"),
        results.AskResult: kb.ask("Do quinces keep?"),
        results.WaitResult: kb.wait(),
    }
    for declared, reply in replies.items():
        assert type(reply) is dict
        assert reply.keys() == get_type_hints(declared).keys()
    assert kb.get("absent") == {}
