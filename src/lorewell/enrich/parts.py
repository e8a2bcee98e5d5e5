"""Cutting an item into parts: where the language model says, or without one, by the text's structure."""

from dataclasses import asdict, dataclass, field
from typing import Annotated

from pydantic import Field

from lorewell.core.errors import ProviderError
from lorewell.core.types import MAX_ID_LENGTH, Data, Item, TagMap
from lorewell.enrich import mutations, outline
from lorewell.enrich.mutations import Mark, Mutation, Processed, SkippedAction
from lorewell.enrich.outline import OutlinePart
from lorewell.enrich.summaries import LONGEST_MODEL_SUMMARY, MOST_SENT_TO_MODEL
from lorewell.prompting import model_calls
from lorewell.prompting.outputs import OBJECTS_ONLY, LenientPosition, LenientText, ListOutput, ModelOutput
from lorewell.providers.llm import LanguageModel
from lorewell.registry import Context
from lorewell.text import shortening

_LONGEST_SUFFIX = len("@p100")


@dataclass(frozen=True, kw_only=True)
class Part:
    """One of the parts that an item was cut into."""

    id: str
    part_num: int
    summary: str
    content: str
    tags: TagMap
    start_line: int
    end_line: int


@dataclass(frozen=True, kw_only=True)
class Analysis(Processed):
    """An item's new parts. It has none if its text could not be cut in two."""

    parts: list[Part]
    warnings: list[str]


@dataclass(frozen=True, kw_only=True)
class PutPart(Mutation):
    """The item gets this part. In the JSON form, the part's fields stand beside `op`."""

    op: str = field(default="put_item", init=False)
    part: Part

    def to_data(self) -> Data:
        return {"op": self.op, **asdict(self.part)}


class _PartStart(ModelOutput):
    """The number of the block at which the model starts a part, and its summary of that part."""

    start: LenientPosition
    summary: LenientText


def analyze(context: Context, item_id: str) -> Analysis | SkippedAction:
    """Cut an item into parts, and save them in place of its earlier ones."""
    item = mutations.target(context, item_id)
    if item.parent_key:
        return SkippedAction("It is a part.")
    if len(item.id) > MAX_ID_LENGTH - _LONGEST_SUFFIX:
        return SkippedAction("Its id is too long to number parts after.")
    model = model_calls.model_for(context)
    mark = Mark(action="analyze", how=str(model or "structure"))
    if mutations.done_before(context, item, mark, in_any_way=model is None):
        return SkippedAction("This text has been cut into parts.")

    spans = outline.by_structure(item.content, item.content_type)
    method = "structure"
    warnings = []
    blocks = outline.blocks(item.content) if model else []
    if model and len(blocks) > 1:
        chosen = _chosen_by_model(context, model, item, blocks)
        if chosen:
            spans = chosen
            method = "llm"
        else:
            warnings.append(f"The reply of the model {model} named no parts, so the text was cut by its structure.")
    if len(spans) < 2:
        spans = []

    parts = [_part(item, number, span) for number, span in enumerate(spans, start=1)]
    for other in context.store.items.headers([part.id for part in parts]).values():
        if other.parent_key is None:
            return SkippedAction(f"Another item has the id {other.id}.")
    part_items = [_as_item(item, part, span.title, method) for part, span in zip(parts, spans, strict=True)]
    applied = mutations.apply(context, item, parts=part_items, mark=mark)
    changes = [PutPart(part=part).to_data() for part in parts]
    return Analysis(parts=parts, warnings=warnings, method=method, mutations=changes, applied=applied)


def _part(item: Item, number: int, span: OutlinePart) -> Part:
    """Describe a span of an item's text as its part with this number. A part shares its item's kind and project."""
    item_tags = item.tag_map()
    tags: TagMap = {"kind": item_tags["kind"]}
    if "project" in item_tags:
        tags["project"] = item_tags["project"]
    return Part(
        id=f"{item.id}@p{number}",
        part_num=number,
        summary=span.summary,
        content=span.text,
        tags=tags,
        start_line=span.start_line,
        end_line=span.end_line,
    )


def _as_item(parent: Item, part: Part, title: str, method: str) -> Item:
    """Make the item as which a part is stored. `method` says how its summary was made."""
    return Item(
        id=part.id,
        title=title,
        summary=part.summary,
        summary_method=method,
        content=part.content,
        content_type=parent.content_type,
        metadata={"part_num": part.part_num, "start_line": part.start_line, "end_line": part.end_line},
    )


def _chosen_by_model(
    context: Context, model: LanguageModel, item: Item, blocks: list[OutlinePart]
) -> list[OutlinePart]:
    """Have the model say at which blocks the parts start, and describe them. Their text is always the item's own.

    Returns no parts if the reply names none that can be used.
    """
    width = MOST_SENT_TO_MODEL // len(blocks)
    listing = [f"[{number}] {shortening.opening(block.text, width)}" for number, block in enumerate(blocks, start=1)]
    system = model_calls.prompt(context, "analyze")

    class PartStarts(ListOutput):
        """The model's choice of parts. The limit on their number is asked for, but a longer reply is still read."""

        parts: Annotated[list[_PartStart], OBJECTS_ONLY, Field(json_schema_extra={"maxItems": len(blocks)})]

    reply = model_calls.complete(context, model, system, "\n\n".join(listing), output_type=PartStarts)
    try:
        answer = PartStarts.read(reply)
    except ProviderError:
        return []
    if answer is None:
        return []

    summaries = {}
    for part in answer.parts:
        if 1 <= part.start <= len(blocks):
            summaries[part.start - 1] = shortening.shorten(part.summary.strip(), LONGEST_MODEL_SUMMARY)
    if not summaries:
        return []
    return outline.join_blocks(item.content, blocks, summaries)
