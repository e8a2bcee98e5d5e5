"""Operations, and the one `call` that validates, authorises and runs them for every door.

- `declaring`: the `@operation` decorator and the `Operation` that it makes.
- `lookup`: the `Registry`, which finds an operation by its name.
- `plugin_operations`: loading and checking the operations of other packages.
- `context`: the `Context` that an operation works with, and its `call`.
- `validation`: checking the arguments of a call.
- `schemas`: an operation's signature as a pydantic model and as JSON Schema.
- `arguments`: the types of argument that operations share.

The operations themselves are in `lorewell.operations`.
"""

from lorewell.registry.context import Background, Context, Definitions, Nesting
from lorewell.registry.declaring import Effect, Operation, operation
from lorewell.registry.lookup import Registry

__all__ = ["Background", "Context", "Definitions", "Effect", "Nesting", "Operation", "Registry", "operation"]
