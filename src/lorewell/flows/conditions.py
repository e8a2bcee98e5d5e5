"""Conditions, in the Common Expression Language."""

import re
from collections.abc import Mapping

import cel

from lorewell.core.errors import InputError, one_line, quote, suggest
from lorewell.flows.templates import Lookup

_LONGEST = 2_000  # the parser recurses, and a longer one could exhaust its stack
_TYPES = {"bool", "bytes", "double", "int", "list", "map", "null_type", "string", "type", "uint", "optional"}
_FUNCTIONS = _TYPES | {
    *("size", "contains", "startsWith", "endsWith", "matches", "timestamp", "duration", "dyn", "max", "min"),
    *("getFullYear", "getMonth", "getDate", "getDayOfMonth", "getDayOfWeek", "getDayOfYear", "getHours"),
    *("getMinutes", "getSeconds", "getMilliseconds", "hasValue", "value", "or", "orValue", "of", "none"),
}
_STRING = re.compile(r"""'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*\"""")
_STRING_OR_COMMENT = re.compile(rf"({_STRING.pattern})|//.*")
_BOUND = re.compile(r"\.(?:all|exists|exists_one|existsOne|map|filter)\(\s*(\w+)\s*,")
_FIELD = re.compile(r"(?<![\w.])(\w+)\.(\w+)\b(?!\s*\()")


class Condition:
    def __init__(self, source: str) -> None:
        source = _STRING_OR_COMMENT.sub(lambda match: match[1] or "", source)
        self.source = source = " ".join(line.strip() for line in source.strip().splitlines())
        if len(source) > _LONGEST:
            raise InputError(f"The condition is longer than {_LONGEST:,} characters. Split it between rules.")
        code = _STRING.sub("''", source)
        try:
            self._program = cel.compile(source)
        except ValueError as error:
            column = re.search(r"<input>:\d+:(\d+)", str(error))
            where = f" at character {column[1]}" if column else ""
            raise InputError(f"The condition {quote(source)} does not parse{where}. {_syntax_hint(code)}") from error
        for function in self._program.functions():
            if function.isalnum() and function not in _FUNCTIONS:
                raise InputError(f"The condition calls {function}(), which CEL lacks. {suggest(function, _FUNCTIONS)}")
        self.names = set(self._program.variables()) - set(_BOUND.findall(code))
        """What it reads, and any names of types."""
        self._fields = [pair for pair in _FIELD.findall(code) if pair[0] in self.names]
        # Handing a value to CEL copies it, so a name that is only used for some of its fields brings only those.
        self._whole = set(re.findall(r"\w+", _FIELD.sub("", code)))

    def paths(self) -> list[str]:
        return [*(self.names - _TYPES), *map(".".join, self._fields)]

    def evaluate(self, lookup: Lookup, known: set[str]) -> tuple[bool, str]:
        """Whether it holds, and why. It does not when it reads an absent param or tag, or a rule that gave nothing."""
        values = {name: lookup(name) for name in self.names & known}
        try:
            result = self._program.execute({name: self._needed(name, value) for name, value in values.items()})
        except KeyError as error:
            key = str(error.args[0])
            silent = [
                name for name, value in values.items() if isinstance(value, Mapping) and value.keys() <= {"error"}
            ]
            owners = "|".join(["params", "tags", "tag_lists", "metadata", *silent])
            if re.search(rf"\b(?:{owners})(?:\.|\[['\"]){re.escape(key)}(?!\w)", self.source):
                return False, f"{key} is absent in: {self.source}"
            fields = [field for value in values.values() if isinstance(value, Mapping) for field in value]
            raise InputError(f"The condition {quote(self.source)} finds no {key!r}. {suggest(key, fields)}") from error
        except (ArithmeticError, IndexError, RuntimeError, TypeError, ValueError) as error:
            about_types = not re.search(r"(?i)regex|index|zero|overflow", str(error))
            hint = "Check its types: text is not true or false, null is not a number, and 2 * 0.5 needs 2.0."
            raise InputError(
                f"The condition {quote(self.source)} cannot be worked out: {one_line(error, 100)}. "
                f"{hint if about_types else 'Correct it.'}"
            ) from error
        if not isinstance(result, bool):
            raise InputError(f"The condition {quote(self.source)} gives {quote(result)}. Make it true or false.")
        return result, f"{str(result).lower()}: {self.source}"

    def _needed(self, name: str, value: object) -> object:
        if name in self._whole or not isinstance(value, Mapping):
            return value
        return {field: value[field] for root, field in self._fields if root == name and field in value}


def _syntax_hint(code: str) -> str:
    if re.search(r"\b(and|or|not)\b", code):
        return "Write && for and, || for or, and ! for not."
    if re.search(r"(?<![=!<>])=(?!=)", code):
        return "Compare with ==."
    if re.search(r"\.\d", code):
        return "In a condition, index a list as results[0]."
    return "Write it in CEL, such as: search.count > 0 && params.mode == 'deep'."
