"""Turning a symbol's name, as its own language writes it, into the `Type.member` of an outline."""

import re

_PARAMETERS = re.compile(r"(?<=[\w?!>])\([^()]*\)$")
_GO_RECEIVER = re.compile(r"^(?:[\w./-]*\.)?\((?:\w+ )?\*?(\w+)\)(?=\.)")
_RUST_TRAIT = re.compile(r"^<(\w+) as [\w:]+>")
_INNERMOST_TYPE_ARGUMENTS = re.compile(r"(?<=\w)(?:(?:::)?<[^<>]+>|\[[^\[\]]+\])")
_SEPARATOR = re.compile(r"\.prototype\.|::|(?<=\w)(?:->|#|\\)(?=[\w$])")
_DEEPEST_TYPE_ARGUMENTS = 4


def outline_spelling(name: str) -> str:
    """Respell a name such as `Pool::close()`, `Pool#close`, `(*Pool).Close` or `Pool<T>::close` with dots alone."""
    name = _PARAMETERS.sub("", name.strip())
    for _ in range(_DEEPEST_TYPE_ARGUMENTS):
        name = _INNERMOST_TYPE_ARGUMENTS.sub("", name)
    name = _GO_RECEIVER.sub(r"\1", name)
    name = _RUST_TRAIT.sub(r"\1", name)
    return _SEPARATOR.sub(".", name)
