"""Print the server's OpenAPI schema, from which the workspace's types are made."""

import json
import threading

from lorewell.config import Settings
from lorewell.runtime import Runtime
from lorewell.server.http import build

if __name__ == "__main__":
    print(json.dumps(build(Runtime(Settings(store="unused.db"), None), "", threading.Event()).openapi()))
