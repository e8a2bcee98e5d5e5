"""Print the server's OpenAPI schema, from which the workspace's types are made."""

import json

from lorewell.core.settings import Settings
from lorewell.runtime.process import Runtime
from lorewell.server.door import Door
from lorewell.server.http import build

if __name__ == "__main__":
    print(json.dumps(build(Door(Runtime(Settings(store="unused.db"), None), "")).openapi()))
