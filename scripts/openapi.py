"""Print the server's OpenAPI schema, from which the workspace's types are made."""

import json

from lorewell.core.settings import Settings
from lorewell.runtime.process import Runtime
from lorewell.server.app import build
from lorewell.server.door import Door

if __name__ == "__main__":
    print(json.dumps(build(Door(Runtime(Settings(store="unused.db"), None), "")).openapi()))
