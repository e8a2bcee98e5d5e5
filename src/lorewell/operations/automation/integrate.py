"""The integrate workflow's one operation."""

from lorewell.agents import integration
from lorewell.agents.workers import WorkSummary
from lorewell.operations.automation.delegation import Guidance
from lorewell.registry import Context, Effect, operation
from lorewell.registry.arguments import TargetId


@operation(Effect.WRITE, slow=True)
def integrate(caller: Context, item_id: TargetId, context: Guidance = "") -> WorkSummary:
    """Have the agent wise find an item's connections, and append them. Without a model, use search alone."""
    return integration.integrate(caller, item_id, guidance=context)
