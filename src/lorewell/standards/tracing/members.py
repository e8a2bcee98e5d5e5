"""Taking a part of a value: a field, a key, or what a getter returns. This is where a request's input is recognised."""

import re
from dataclasses import dataclass, field, replace

from lorewell.standards.tracing.values import HARMLESS, Trace, TracedValue
from lorewell.standards.tracing.vocabulary import LibraryNames

_LONGEST_ORIGIN = 160
_GETTER_PREFIX = re.compile(r"^get(?=[A-Z])")
_ENUM = re.compile(r"\benum (\w+)|\bclass (\w+)\([^)]*(?:Enum|Choices)\)|\b(\w+) = Literal\[")


@dataclass(kw_only=True)
class MemberReader:
    """Works out the parts of values, in one file."""

    names: LibraryNames
    enums: frozenset[str]
    number_fields: set[str] = field(default_factory=set)
    """The fields that the file declares as numbers or the like, in lower case."""

    @classmethod
    def for_file(cls, source: str, names: LibraryNames) -> "MemberReader":
        """Make a reader that knows a file's enums, and the fields that its schemas constrain."""
        enums = frozenset("".join(groups) for groups in _ENUM.findall(source))
        constrained = {"".join(match.groups("")).lower() for match in names.constrained_fields.finditer(source)}
        return cls(names=names, enums=enums, number_fields=constrained)

    def is_number_type(self, type: str) -> bool:
        """Say whether a type holds no free text: it is a number or the like, or an enum of this file."""
        if not type:
            return False
        return bool(self.names.number_types.search(type)) or not self.enums.isdisjoint(re.findall(r"\w+", type))

    def take(self, owner: TracedValue, name: str, written: str) -> TracedValue:
        """Return the part of a value that is called `name`, and is `written` as `.name`, `["name"]` or the like."""
        plain_name = _GETTER_PREFIX.sub("", name)
        if not owner.traces or self.names.harmless.search(written):
            return HARMLESS
        traces = []
        for trace in owner.traces:
            if trace.key and trace.key == name:
                traces.append(replace(trace, key=""))
            elif not trace.key or not name:
                traces.append(self._part_of(trace, plain_name, written))
        if not traces:
            return TracedValue.unknown(written, "local", name=name)
        part = TracedValue(traces=tuple(traces))
        return part.as_number() if plain_name.lower() in self.number_fields else part

    def _part_of(self, trace: Trace, name: str, written: str) -> Trace:
        """Return the trace of a part. It has its own origin, unless a test of it vouches for the whole."""
        if not trace.steps:
            return replace(self.extended(trace, written), name=name or trace.name, key="")
        if not self.names.views.search(written):
            trace = self.extended(trace, written)
        return replace(trace.after(written), name=name, key="")

    def extended(self, trace: Trace, written: str) -> Trace:
        """Lengthen a trace's origin, and see whether it now names a request's input, or no longer does."""
        origin = (trace.origin + written)[:_LONGEST_ORIGIN]
        typed_origin = (trace.typed_origin + written)[:_LONGEST_ORIGIN] if trace.typed_origin else ""
        provenance = trace.provenance
        if trace.is_untrusted:
            if self.names.not_request.search(origin):
                provenance = "local"
        elif self.is_request(origin) or self.is_request(typed_origin):
            provenance = "request"
        return replace(trace, origin=origin, typed_origin=typed_origin, provenance=provenance)

    def opens_request(self, owner: TracedValue, written: str) -> bool:
        """Say whether taking a part of a value, which is not itself a request's input, gives some."""
        return any(self.extended(trace, written).is_untrusted for trace in owner.traces if not trace.is_untrusted)

    def is_request(self, origin: str) -> bool:
        return bool(self.names.request.search(origin)) and not self.names.not_request.search(origin)
