"""The name that is recorded with a model's vectors. It changes whenever the vectors of passages would.

A local model's name reads `MODEL (SIZE bytes) [DIFFERENCES] after 'PROMPT'`, where all but the model is optional.
"""

import ast
import re
from typing import NamedTuple

from lorewell.providers.embedders.model_files import ModelFiles
from lorewell.providers.embedders.recipe import Recipe

_NAME = re.compile(r"""(?P<model>.+?)(?: \(\d+ bytes\))?(?: \[[^][]*\])?(?: after (?P<prompt>'.*'|".*"))?""")


class NameParts(NamedTuple):
    """What a recorded name tells of the settings that its vectors were made with."""

    model: str
    passage_prompt: str


def name_of_files(files: ModelFiles) -> str:
    """Name a model by its files. A folder's name has its model's size, so that a model swapped there is noticed."""
    if files.own_folder is None:
        return files.model
    model_file = files.find_graph() or files.find_weights()
    if model_file is None:
        return str(files.own_folder)
    return f"{files.own_folder} ({model_file.stat().st_size} bytes)"


def differences(recipe: Recipe, first: Recipe) -> str:
    """Say how a recipe's vectors of passages differ from those of the first release, whose names say nothing of it."""
    found = []
    if recipe.pooling != first.pooling:
        found.append(f"{' and '.join(recipe.pooling)} pooling")
    if recipe.passage_prompt and not recipe.pools_prompt:
        found.append("prompt not pooled")
    if recipe.length != first.length:
        found.append(f"{recipe.length} tokens")
    if recipe.lowers_case:
        found.append("lower case")
    if recipe.dimensions:
        found.append(f"{recipe.dimensions} dimensions")
    found.extend(recipe.other_steps)
    return f" [{', '.join(found)}]" if found else ""


def parse_name(name: str) -> NameParts | None:
    """Take a recorded name apart, if it has the form of one."""
    parts = _NAME.fullmatch(name)
    if parts is None:
        return None
    try:
        prompt = ast.literal_eval(parts["prompt"] or "''")
    except (ValueError, SyntaxError):
        return None
    return NameParts(model=parts["model"], passage_prompt=str(prompt))
