"""Reading a file without a store."""

import json

from lorewell.core.settings import Settings
from lorewell.sources import reading
from lorewell.sources.document import Original


def document(name, content, **settings):
    """Read a text, or a value that is saved as JSON."""
    text = content if isinstance(content, str) else json.dumps(content)
    return reading.read(Original(data=text.encode(), name=name, settings=Settings(**settings)))
