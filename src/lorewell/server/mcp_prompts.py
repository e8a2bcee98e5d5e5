"""The MCP server's prompts, which clients offer as slash commands. Their texts are in `builtin/mcp_prompts/`."""

import json
from collections.abc import Mapping
from string import Template

import mcp_types as types

from lorewell.core import builtin
from lorewell.core.errors import InputError, quote, suggest
from lorewell.core.types import Data
from lorewell.server import mcp_tools


def offered_to(role: str) -> list[types.Prompt]:
    """List the prompts that a role has the tools for."""
    prompts = []
    for name, definition in _definitions(role).items():
        arguments = [
            types.PromptArgument(name=argument, description=about, required=False)
            for argument, about in definition["arguments"].items()
        ]
        prompt = types.Prompt(
            name=name, title=definition["title"], description=definition["description"], arguments=arguments
        )
        prompts.append(prompt)
    return prompts


def filled_in(name: str, arguments: Mapping[str, str], role: str) -> types.GetPromptResult:
    """Return a prompt with its arguments in their places. A paragraph for one that is not given is left out."""
    definitions = _definitions(role)
    if name not in definitions:
        raise InputError(f"There is no prompt {quote(name)} for the role {role}. {suggest(name, definitions)}")
    known = definitions[name]["arguments"]
    for argument in arguments:
        if argument not in known:
            raise InputError(f"The prompt {name} has no argument {quote(argument)}. {suggest(argument, known)}")

    given = {argument: value.strip() for argument, value in arguments.items() if value.strip()}
    paragraphs = []
    for paragraph in builtin.read(f"mcp_prompts/{name}.md").strip().split("\n\n"):
        template = Template(paragraph)
        if all(argument in given for argument in template.get_identifiers()):
            paragraphs.append(template.substitute(given))
    message = types.PromptMessage(role="user", content=types.TextContent(text="\n\n".join(paragraphs)))
    return types.GetPromptResult(description=definitions[name]["description"], messages=[message])


def _definitions(role: str) -> dict[str, Data]:
    tools = {tool["name"] for tool in mcp_tools.offered_to(role)}
    definitions = json.loads(builtin.read("mcp_prompts/prompts.json"))
    return {name: definition for name, definition in definitions.items() if definition["needs"] in tools}
