"""The conditions of rules, in the Common Expression Language (CEL)."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from lorewell.core import pasting
from lorewell.core.errors import InputError, one_line, quote, suggest
from lorewell.core.types import Data
from lorewell.flows.templates import Lookup, gave_no_output

_LONGEST = 2_000  # the parser recurses, and a longer condition could exhaust its stack
_ERROR_WIDTH = 100
_MOST_REMEMBERED_RESULTS = 1_000
_LONGEST_REMEMBERED_TEXT = 40
_TYPES = {"bool", "bytes", "double", "int", "list", "map", "null_type", "string", "type", "uint", "optional"}
_FUNCTIONS = _TYPES | {
    "size",
    "contains",
    "startsWith",
    "endsWith",
    "matches",
    "timestamp",
    "duration",
    "dyn",
    "max",
    "min",
    "getFullYear",
    "getMonth",
    "getDate",
    "getDayOfMonth",
    "getDayOfWeek",
    "getDayOfYear",
    "getHours",
    "getMinutes",
    "getSeconds",
    "getMilliseconds",
    "hasValue",
    "value",
    "or",
    "orValue",
    "of",
    "none",
}
_WITH_OPTIONAL_KEYS = ("params", "tags", "tag_lists", "metadata")

_STRING = re.compile(r"""'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*\"""")
_STRING_OR_COMMENT = re.compile(rf"(?P<string>{_STRING.pattern})|//.*")
_STRING_OR_PASTED = re.compile(
    rf"(?P<kept>{_STRING.pattern})"
    rf"|[{pasting.CURLY_SINGLE}](?P<single>[^'{pasting.CURLY_SINGLE}]*)[{pasting.CURLY_SINGLE}]"
    rf'|[{pasting.CURLY_DOUBLE}](?P<double>[^"{pasting.CURLY_DOUBLE}]*)[{pasting.CURLY_DOUBLE}]'
    rf"|[{pasting.ODD_SPACES}{pasting.INVISIBLE}]"
)
_LOOP_VARIABLE = re.compile(r"\.(?:all|exists|exists_one|existsOne|map|filter)\(\s*(\w+)\s*,")
_NAME_AND_FIELD = re.compile(r"(?<![\w.])(\w+)\.(\w+)\b(?!\s*\()")


class ConditionResult(NamedTuple):
    """Whether a condition holds, and the reason that a trace gives."""

    holds: bool
    why: str


class Condition:
    """A rule's `when`, compiled. One that does not parse, or calls an unknown function, is refused at once."""

    def __init__(self, source: str) -> None:
        self.source = _on_one_line(_as_typed(source))
        if len(self.source) > _LONGEST:
            raise InputError(f"The condition is longer than {_LONGEST:,} characters. Split it between rules.")
        code = _STRING.sub("''", self.source)  # so that no pattern below matches inside a string
        import cel  # which brings in its own command line, and would slow every operation that is listed after flows

        try:
            self._program = cel.compile(self.source)
        except ValueError as error:
            raise _syntax_error(self.source, code, error) from error
        for function in self._program.functions():
            if function.isalnum() and function not in _FUNCTIONS:
                raise InputError(f"The condition calls {function}(), which CEL lacks. {suggest(function, _FUNCTIONS)}")

        self._names = set(self._program.variables()) - set(_LOOP_VARIABLE.findall(code))
        """What it reads, and any names of types."""
        self._fields_read = [(name, field) for name, field in _NAME_AND_FIELD.findall(code) if name in self._names]
        self._names_read_whole = set(re.findall(r"\w+", _NAME_AND_FIELD.sub("", code)))
        self._remembered_result = lru_cache(_MOST_REMEMBERED_RESULTS, typed=True)(self._result_for)
        self._holds = ConditionResult(holds=True, why=f"true: {self.source}")
        self._does_not_hold = ConditionResult(holds=False, why=f"false: {self.source}")

    def paths(self) -> list[str]:
        """List the names that it reads, and then each `name.field`."""
        paths = list(self._names - _TYPES)
        for name, field in self._fields_read:
            paths.append(f"{name}.{field}")
        return paths

    def evaluate(self, lookup: Lookup, in_scope: set[str]) -> ConditionResult:
        """Work out whether it holds, with `lookup` giving the value of each name that is in scope.

        It does not hold when it reads an absent param or tag, or a rule that gave nothing.
        """
        values = {name: lookup(name) for name in self._names & in_scope}
        try:
            result = self._execute(values)
        except KeyError as error:
            key = str(error.args[0])
            if self._may_be_absent(key, values):
                return ConditionResult(holds=False, why=f"{key} is absent in: {self.source}")
            raise self._unknown_key_error(key, values) from error
        except (ArithmeticError, IndexError, RuntimeError, TypeError, ValueError) as error:
            raise self._evaluation_error(error) from error
        if not isinstance(result, bool):
            raise InputError(f"The condition {quote(self.source)} gives {quote(result)}. Make it true or false.")
        return self._holds if result else self._does_not_hold

    def _execute(self, values: Data) -> object:
        """Have CEL work out the condition. If it reads only a few short fields, an earlier result may serve."""
        fields = self._short_fields(values)
        if fields is not None:
            return self._remembered_result(*fields)
        variables = {name: self._part_read(name, value) for name, value in values.items()}
        return self._program.execute(variables)

    def _short_fields(self, values: Data) -> list[object] | None:
        """List the value of each field that it reads. Returns None if one is absent or large, or it reads more."""
        if not self._names_read_whole.isdisjoint(values):
            return None
        fields: list[object] = []
        for name, field in self._fields_read:
            owner = values.get(name)
            value = owner.get(field) if isinstance(owner, dict) else None
            is_short = isinstance(value, int) or (isinstance(value, str) and len(value) <= _LONGEST_REMEMBERED_TEXT)
            if not is_short:
                return None
            fields.append(value)
        return fields

    def _result_for(self, *fields: object) -> object:
        """Have CEL work out the condition from what `_short_fields` listed."""
        variables: dict[str, Data] = {}
        for (name, field), value in zip(self._fields_read, fields, strict=True):
            variables.setdefault(name, {})[field] = value
        return self._program.execute(variables)

    def _part_read(self, name: str, value: object) -> object:
        """Return a name's value, with only the fields that the condition reads if it reads nothing else of it.

        Handing a value to CEL copies it, which is slow for a large one.
        """
        if name in self._names_read_whole or not isinstance(value, Mapping):
            return value
        part = {}
        for owner, field in self._fields_read:
            if owner == name and field in value:
                part[field] = value[field]
        return part

    def _may_be_absent(self, key: str, values: Data) -> bool:
        """Say whether the condition reads a key from params, tags or metadata, or from a rule that gave no output."""
        owners = list(_WITH_OPTIONAL_KEYS)
        for name, value in values.items():
            if gave_no_output(value):
                owners.append(name)
        owner_then_key = rf"\b(?:{'|'.join(owners)})(?:\.|\[['\"]){re.escape(key)}(?!\w)"
        return re.search(owner_then_key, self.source) is not None

    def _unknown_key_error(self, key: str, values: Data) -> InputError:
        """Make the error for a key that should be there, which suggests the closest field of the values read."""
        fields: list[str] = []
        for value in values.values():
            if isinstance(value, Mapping):
                fields += value.keys()
        return InputError(f"The condition {quote(self.source)} finds no {key!r}. {suggest(key, fields)}")

    def _evaluation_error(self, error: Exception) -> InputError:
        """Make the error for a failure inside CEL, which is most often a mix of types."""
        hint = "Check its types: text is not true or false, null is not a number, and 2 * 0.5 needs 2.0."
        if re.search(r"(?i)regex|index|zero|overflow", str(error)):
            hint = "Correct it."
        cause = one_line(error, _ERROR_WIDTH)
        return InputError(f"The condition {quote(self.source)} cannot be worked out: {cause}. {hint}")


def _as_typed(source: str) -> str:
    """Make the spaces between a pasted condition's words plain, and the quotes around its strings straight."""
    return _STRING_OR_PASTED.sub(pasting.as_typed, source)


def _on_one_line(source: str) -> str:
    """Drop a condition's comments, and join its lines."""
    without_comments = _STRING_OR_COMMENT.sub(lambda match: match["string"] or "", source)
    return " ".join(line.strip() for line in without_comments.strip().splitlines())


def _syntax_error(source: str, code: str, error: ValueError) -> InputError:
    """Make the error for a condition that does not parse. `code` is its source with the strings emptied."""
    column = re.search(r"<input>:\d+:(\d+)", str(error))
    where = f" at character {column[1]}" if column else ""
    return InputError(f"The condition {quote(source)} does not parse{where}. {_syntax_hint(code)}")


def _syntax_hint(code: str) -> str:
    """Guess which habit from another language keeps a condition from parsing."""
    odd = pasting.odd_character(code)
    if odd:
        return f"It has {odd}, as text from a page or a chat may. Type it again."
    if re.search(r"\b(and|or|not)\b", code):
        return "Write && for and, || for or, and ! for not."
    if re.search(r"(?<![=!<>])=(?!=)", code):
        return "Compare with ==."
    if re.search(r"\.\d", code):
        return "In a condition, index a list as results[0]."
    return "Write it in CEL, such as: search.count > 0 && params.mode == 'deep'."
