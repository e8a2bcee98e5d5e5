"""Processing actions that read an item's text, with a language model if there is one."""

from typing import Annotated, Literal

from lorewell.core.types import Data
from lorewell.enrich import auto_tagging, parts, summaries
from lorewell.enrich.auto_tagging import Classification
from lorewell.enrich.mutations import SkippedAction
from lorewell.enrich.parts import Analysis
from lorewell.enrich.summaries import ItemSummary
from lorewell.prompting import generation
from lorewell.registry import Context, Effect, operation
from lorewell.registry.arguments import Limit, TargetId, about


@operation(Effect.WRITE, slow=True)
def summarize(context: Context, item_id: TargetId) -> ItemSummary | SkippedAction:
    """Write an item's summary. Without a language model, pick its most telling sentences."""
    return summaries.summarize(context, item_id)


@operation(Effect.WRITE, slow=True)
def auto_tag(context: Context, item_id: TargetId) -> Classification | SkippedAction:
    """Have the language model classify an item by the `.tag/` specs. Keys that someone has set are left alone."""
    return auto_tagging.auto_tag(context, item_id)


@operation(Effect.WRITE, slow=True)
def analyze(context: Context, item_id: TargetId) -> Analysis | SkippedAction:
    """Cut an item into parts, ID@p1 and so on, in place of its earlier ones. Without a model, cut by its structure."""
    return parts.analyze(context, item_id)


@operation(Effect.READ, slow=True)
def generate(
    context: Context,
    system: Annotated[str, about("The system prompt.")] = "",
    user: Annotated[str, about("The user prompt.")] = "",
    max_tokens: Annotated[Limit, about("The most tokens in the reply.")] = 4096,
    format: Annotated[Literal["json", "text"] | None, about("With json, the reply's fields join the output.")] = None,
) -> Data:
    """Send a prompt to the language model, and return its reply as `text`."""
    return generation.generate(context, system, user, max_tokens, as_json=format == "json")
