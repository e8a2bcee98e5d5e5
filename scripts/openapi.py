"""Print the server's OpenAPI schema, from which the workspace's types are made."""

import json

from lorewell.core.settings import Settings
from lorewell.runtime.process import Runtime
from lorewell.server.access import ServerAccess
from lorewell.server.app import build

if __name__ == "__main__":
    print(json.dumps(build(ServerAccess(Runtime(Settings(store="unused.db"), None), "")).openapi()))
