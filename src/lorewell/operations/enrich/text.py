"""Processing actions that read an item's text, with a language model if there is one."""

import hashlib
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Annotated, Literal

from lorewell.core.errors import InputError, ProviderError
from lorewell.core.types import MAX_ID_LENGTH, Data, Item, Tag, TagMap, fold
from lorewell.enrich import mutations, outline
from lorewell.enrich.mutations import Processed, SkippedAction
from lorewell.prompting import model_calls
from lorewell.providers.llm import HOW_TO_CONFIGURE, LanguageModel
from lorewell.registry import Context, Effect, operation
from lorewell.registry.arguments import Limit, TargetId, about, tag_key, tag_values
from lorewell.text import shortening
from lorewell.write import tag_specs
from lorewell.write.tagging import with_derived

_MOST_READ = 24_000  # characters of an item that go to the model
_LONGEST_SUMMARY = 1_000
_MOST_FREE_VALUES = 3


@dataclass(frozen=True)
class ItemSummary(Processed):
    summary: str


@dataclass(frozen=True)
class Classification(Processed):
    tags: TagMap


@dataclass(frozen=True)
class Part:
    id: str
    part_num: int
    summary: str
    content: str
    tags: TagMap
    start_line: int
    end_line: int


@dataclass(frozen=True)
class Analysis(Processed):
    parts: list[Part]
    warnings: list[str]


@dataclass(frozen=True)
class _Vocabulary:
    spec: tag_specs.TagSpec
    about: str
    values: dict[str, str]


@operation(Effect.WRITE, slow=True)
def summarize(context: Context, item_id: TargetId) -> ItemSummary | SkippedAction:
    """Write an item's summary. Without a language model, pick its most telling sentences."""
    item = mutations.target(context, item_id)
    if not item.content.strip() or item.parent_key:
        return SkippedAction("It is a part." if item.parent_key else "It has no text.")
    if context.background and item.summary_method == "given":
        return SkippedAction("Its writer gave it a summary.")
    if model := model_calls.model_for(context):
        reply = model_calls.complete(context, model, model_calls.prompt(context, "summarize"), _shown(item), 1024)
        summary, method = shortening.shorten(reply.text, _LONGEST_SUMMARY), "llm"
    else:
        summary, method = outline.key_sentences(item.content, item.content_type), "extractive"
    applied = mutations.apply(context, item, lambda item: replace(item, summary=summary, summary_method=method))
    return ItemSummary(summary, method=method, mutations=[{"op": "set_summary", "summary": summary}], applied=applied)


@operation(Effect.WRITE, slow=True)
def auto_tag(context: Context, item_id: TargetId) -> Classification | SkippedAction:
    """Have the language model classify an item by the `.tag/` specs. Keys that someone has set are left alone."""
    item = mutations.target(context, item_id)
    if (model := model_calls.model_for(context)) is None:
        return SkippedAction(f"auto_tag needs a language model. {HOW_TO_CONFIGURE}")
    offered = _vocabularies(context)
    system = "\n".join([model_calls.prompt(context, "auto_tag"), *map(_described, offered.values())])
    mark = hashlib.sha256(f"{model}\n{system}".encode()).hexdigest()[:16]
    if not offered or not (item.content.strip() or item.title):
        return SkippedAction("It has no text." if offered else "No tag spec offers anything to assign.")
    if mutations.done_before(context, item, "auto_tag", mark):
        return SkippedAction("This text has been classified by these specs.")

    properties = {key: _values_schema(offer) for key, offer in offered.items()}
    answer = model_calls.json_in(
        model_calls.complete(context, model, system, _shown(item), 1024, model_calls.object_schema(properties))
    )
    if not isinstance(answer, dict):
        raise ProviderError(f"The model {model} did not reply with an object of tags. Try another model.")
    if isinstance(answer.get("tags"), dict):
        answer = answer["tags"]
    taken = {tag.key for tag in item.tags if tag.origin != "auto_tag"}
    chosen = {key: values for key, values in _accepted(answer, offered).items() if key not in taken}
    tags = [Tag(key, value, "auto_tag") for key, values in chosen.items() for value in values]
    applied = mutations.apply(context, item, lambda item: with_derived(item, "auto_tag", tags), mark=("auto_tag", mark))
    shown: TagMap = {key: values[0] if len(values) == 1 else values for key, values in chosen.items()}
    return Classification(shown, method="llm", mutations=[{"op": "set_tags", "tags": shown}], applied=applied)


@operation(Effect.WRITE, slow=True)
def analyze(context: Context, item_id: TargetId) -> Analysis | SkippedAction:
    """Cut an item into parts, ID@p1 and so on, in place of its earlier ones. Without a model, cut by its structure."""
    item = mutations.target(context, item_id)
    if item.parent_key or len(item.id) > MAX_ID_LENGTH - 5:
        return SkippedAction("It is a part." if item.parent_key else "Its id is too long to number parts after.")
    model = model_calls.model_for(context)
    if mutations.done_before(context, item, "analyze", str(model) if model else None):
        return SkippedAction("This text has been cut into parts.")
    spans, method, warnings = outline.by_structure(item.content, item.content_type), "structure", []
    if model and len(blocks := outline.blocks(item.content)) > 1:
        if grouped := _grouped(context, model, item, blocks):
            spans, method = grouped, "llm"
        else:
            warnings.append(f"The reply of the model {model} named no parts, so the text was cut by its structure.")

    tags = {key: value for key, value in item.tag_map().items() if key in ("kind", "project")}
    parts = [
        Part(f"{item.id}@p{number}", number, span.summary, span.text, tags, span.start_line, span.end_line)
        for number, span in enumerate(spans if len(spans) > 1 else [], start=1)
    ]
    for other in context.store.items.headers([part.id for part in parts]).values():
        if other.parent_key is None:
            return SkippedAction(f"Another item has the id {other.id}.")
    items = [
        Item(
            id=part.id,
            title=span.title,
            summary=part.summary,
            summary_method=method,
            content=part.content,
            content_type=item.content_type,
            metadata={"part_num": part.part_num, "start_line": part.start_line, "end_line": part.end_line},
        )
        for part, span in zip(parts, spans, strict=False)
    ]
    applied = mutations.apply(context, item, parts=items, mark=("analyze", str(model or "structure")))
    changes: list[Data] = [{"op": "put_item", **vars(part)} for part in parts]
    return Analysis(parts, warnings, method=method, mutations=changes, applied=applied)


@operation(Effect.READ, slow=True)
def generate(
    context: Context,
    system: Annotated[str, about("The system prompt.")] = "",
    user: Annotated[str, about("The user prompt.")] = "",
    max_tokens: Annotated[Limit, about("The most tokens in the reply.")] = 4096,
    format: Annotated[Literal["json", "text"] | None, about("With json, the reply's fields join the output.")] = None,
) -> Data:
    """Send a prompt to the language model, and return its reply as `text`."""
    if not (system.strip() or user.strip()):
        raise InputError("generate has no prompt. Give user, system or both.")
    if (model := model_calls.model_for(context)) is None:
        raise model_calls.no_model(context, "generate")
    if not user.strip():
        system, user = "", system
    if format == "json":
        system = f"{system}\n\n{model_calls.prompt(context, 'json')}".strip()
    reply = model_calls.complete(context, model, system, user, max_tokens)
    output: Data = {"text": reply.text, "method": "llm"} | ({"cut_short": True} if reply.cut_short else {})
    if format != "json":
        return output
    parsed = model_calls.json_in(reply)
    return output | (parsed if isinstance(parsed, dict) else {"value": parsed})


def _shown(item: Item) -> str:
    return f"{item.title}\n\n{shortening.shorten(item.content, _MOST_READ)}".strip()


def _vocabularies(context: Context) -> dict[str, _Vocabulary]:
    items = context.store.items.system(tag_specs.SPECS)
    values: dict[str, dict[str, str]] = {}
    for id, item in items.items():
        key, _, value = id.removeprefix(tag_specs.SPECS).partition("/")
        wanted = item.flag("active") is not False and (key != "dimension" or item.flag("priority"))
        values.setdefault(key, {}).update({value: item.content} if value and wanted else {})
    offered = {}
    for key, known in values.items():
        own = items.get(tag_specs.SPECS + key)
        spec = tag_specs.TagSpec.of(key, own)
        closed = key in tag_specs.NEVER_DERIVED or key[:1] in ("", "_") or (own and own.flag("active") is False)
        if not (closed or spec.inverse) and (known or (own and not spec.constrained)):
            offered[key] = _Vocabulary(spec, own.content if own else "", known)
    return offered


def _described(offer: _Vocabulary) -> str:
    amount = "At most one value" if offer.spec.singular else "Any values" if offer.values else "A few short values"
    choices = [f"  - {value}: {shortening.opening(text)}" for value, text in offer.values.items()]
    head = f"- {offer.spec.key}: {shortening.opening(offer.about, 1000)} {amount}{' of:' if choices else '.'}"
    return "\n".join([head, *choices])


def _values_schema(offer: _Vocabulary) -> Data:
    return {
        "type": "array",
        "items": {"type": "string"} | ({"enum": list(offer.values)} if offer.values else {}),
        "maxItems": 1 if offer.spec.singular else 5,
    }


def _accepted(answer: Data, offered: dict[str, _Vocabulary]) -> dict[str, list[str]]:
    """Whatever the model says, only the offered keys and their listed values get through."""
    accepted = {}
    for name, given in answer.items():
        with suppress(ValueError):
            if offer := offered.get(key := tag_key(name)):
                values, spelling = tag_values(key, given), {fold(value): value for value in offer.values}
                if spelling:
                    values = [spelling[fold(value)] for value in values if fold(value) in spelling]
                else:
                    values = [value for value in values if len(value) <= 60][:_MOST_FREE_VALUES]
                accepted[key] = values[:1] if offer.spec.singular else values
    return {key: values for key, values in accepted.items() if values}


def _grouped(
    context: Context, model: LanguageModel, item: Item, blocks: list[outline.OutlinePart]
) -> list[outline.OutlinePart]:
    """The model chooses where parts start and describes them. Their text is always the item's own."""
    width = _MOST_READ // len(blocks)
    listing = "\n\n".join(f"[{n}] {shortening.opening(block.text, width)}" for n, block in enumerate(blocks, start=1))
    part = model_calls.object_schema({"start": {"type": "integer"}, "summary": {"type": "string"}})
    schema = model_calls.object_schema({"parts": {"type": "array", "items": part, "maxItems": len(blocks)}})
    reply = model_calls.complete(context, model, model_calls.prompt(context, "analyze"), listing, 4096, schema)
    try:
        answer = model_calls.json_in(reply)
    except ProviderError:
        return []
    entries = answer.get("parts") if isinstance(answer, dict) else answer
    starts = {
        entry["start"] - 1: shortening.shorten(str(entry.get("summary") or "").strip(), _LONGEST_SUMMARY)
        for entry in (entries if isinstance(entries, list) else [])
        if isinstance(entry, dict) and isinstance(entry.get("start"), int) and 1 <= entry["start"] <= len(blocks)
    }
    return outline.joined(item.content, blocks, starts) if starts else []
