"""All that another package needs to add an operation, a reader for a file format or an embedder.

These names are kept for good, and every other module's are private. A package names what it adds in an entry point:

| Group                 | The entry point names        |
|-----------------------|------------------------------|
| `lorewell.operations` | a function with `@operation` |
| `lorewell.readers`    | a `Reader`                   |
| `lorewell.embedders`  | an `EmbeddingModel` subclass |

Of the `Context` that an operation is given, only `context.call(name, arguments)` is public. It runs any other
operation, with the same caller's rights.
"""

from lorewell.core.errors import InputError
from lorewell.providers.embedders.plugin import EmbeddingModel
from lorewell.registry import Context, Effect, operation
from lorewell.sources.decoding import decode
from lorewell.sources.document import Document, Reader

__all__ = ["Context", "Document", "Effect", "EmbeddingModel", "InputError", "Reader", "decode", "operation"]
