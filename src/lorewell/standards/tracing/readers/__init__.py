"""Reducing a syntax tree to forms. There is one module to a language."""

from lorewell.standards.tracing.readers.base import FormReader
from lorewell.standards.tracing.readers.go import GoForms
from lorewell.standards.tracing.readers.java import JavaForms
from lorewell.standards.tracing.readers.python import PythonForms
from lorewell.standards.tracing.readers.rust import RustForms
from lorewell.standards.tracing.readers.typescript import TypeScriptForms

READERS: dict[str, type[FormReader]] = {
    "go": GoForms,
    "java": JavaForms,
    "python": PythonForms,
    "rust": RustForms,
    "typescript": TypeScriptForms,
}
"""By the family of languages that each reads."""
