"""What the process imports from which `processes.py` forks commands."""

import gc
import importlib
import os

from lorewell.operations import MODULES
from lorewell.sources.decoding import decode

SLOW_TO_IMPORT = [
    "lorewell.cli",
    "lorewell.cli.web_server",
    "lorewell.server.app",
    "lorewell.server.mcp",
    "lorewell.hooks.program",
    "lorewell.hooks.with_store",
    "lorewell.hooks.capturing",
    "lorewell.runtime.worker",
    "lorewell.store.backends.postgres",
    "lorewell.agents.running",
    "lorewell.sources.reading",
    "pydantic_ai.models.anthropic",
    "pydantic_ai.models.openai",
    "cel",
]

variables_before = set(os.environ)
for name in [*MODULES, *SLOW_TO_IMPORT]:
    importlib.import_module(name)
VARIABLES_SET_BY_IMPORTS = {name: value for name, value in os.environ.items() if name not in variables_before}
decode(b"chardet loads its models at first use")
gc.freeze()
